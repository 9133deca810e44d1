package dev.pando.query.internal.function.kernel;

import dev.pando.core.column.Column;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.Expression.Constant;
import dev.pando.core.internal.sort.RowSorter;
import dev.pando.core.internal.sort.SortKey;
import dev.pando.core.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Lets a binder that needs constants take columns in their place, by binding it anew for each distinct value in a block.
 *
 * @param varying the positions of those columns
 */
record Rebinding(Declaration.Binder binder, Arguments arguments, List<Integer> varying) {
    Binding bind() {
        DataType type = bindTo(position -> Column.ofDefault(arguments.type(position), 1))
                .type();
        return Binding.fallible(type, this::apply);
    }

    private Binding bindTo(IntFunction<Column> values) {
        List<Expression> replaced = new ArrayList<>(arguments.all());
        varying.forEach(position -> replaced.set(position, new Constant(values.apply(position))));
        return binder.bind(arguments.with(replaced));
    }

    private Column apply(Operands operands) {
        List<SortKey> keys = varying.stream()
                .map(position -> SortKey.ascending(operands.flat(position)))
                .toList();
        int[] order = RowSorter.sort(keys, operands.rows());
        List<Column> pieces = new ArrayList<>();
        int start = 0;
        for (int end = 1; end <= order.length; end++) {
            if (end == order.length || differ(keys, order[start], order[end])) {
                int[] rows = Arrays.copyOfRange(order, start, end);
                List<Column> taken = operands.columns().stream()
                        .map(column -> column.take(rows, rows.length))
                        .toList();
                pieces.add(bindTo(position -> taken.get(position).slice(0, 1))
                        .kernel()
                        .apply(new Operands(taken, rows.length)));
                start = end;
            }
        }
        return Vectors.scatter(Column.concatenate(pieces), order, order.length);
    }

    private static boolean differ(List<SortKey> keys, int row, int other) {
        for (int i = 0; i < keys.size(); i++) {
            if (keys.get(i).compare(row, keys.get(i).column(), other) != 0) {
                return true;
            }
        }
        return false;
    }
}
