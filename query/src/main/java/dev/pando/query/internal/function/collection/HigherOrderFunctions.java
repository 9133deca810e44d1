package dev.pando.query.internal.function.collection;

import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.sort.RowSorter;
import dev.pando.core.internal.sort.SortKey;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Declaration;
import dev.pando.query.internal.function.kernel.Declaration.Trait;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Lists;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Vectors;
import java.util.Arrays;
import java.util.List;

/**
 * Functions that take a lambda. The evaluator has already run it, so the first operand holds its results, and the
 * second the first array. Without a lambda, the only operand serves as both.
 */
public final class HigherOrderFunctions {
    private HigherOrderFunctions() {}

    /** Sums up the conditions of one row's elements. */
    private interface Tally {
        long apply(boolean[] truth, int from, int to);
    }

    public static void declare(Registry registry) {
        define(registry, "arrayMap", 2, arguments -> Binding.total(arguments.type(0), operands -> operands.raw(0)));
        define(registry, "arrayFilter", 2, HigherOrderFunctions::filter);
        define(registry, "mapFilter", 2, HigherOrderFunctions::filter);
        define(registry, "arrayCount", 1, arguments -> tally(arguments, Types.UINT32, HigherOrderFunctions::count));
        define(
                registry,
                "arrayExists",
                1,
                arguments -> tally(arguments, Types.UINT8, (truth, from, to) -> Math.min(1, count(truth, from, to))));
        define(
                registry,
                "arrayAll",
                1,
                arguments -> tally(
                        arguments, Types.UINT8, (truth, from, to) -> count(truth, from, to) == to - from ? 1 : 0));
        define(
                registry,
                "arrayFirstIndex",
                2,
                arguments -> tally(arguments, Types.UINT32, HigherOrderFunctions::first));
        registry.rewrite("arrayFirst", 2, Registry.MANY, arguments -> elementOfFiltered(arguments, 1))
                .with(Trait.HIGHER_ORDER);
        registry.rewrite("arrayLast", 2, Registry.MANY, arguments -> elementOfFiltered(arguments, -1))
                .with(Trait.HIGHER_ORDER);
        define(registry, "arraySort", 1, arguments -> sort(arguments, false));
        define(registry, "arrayReverseSort", 1, arguments -> sort(arguments, true));
        define(registry, "arrayMin", 1, arguments -> extreme(arguments, -1));
        define(registry, "arrayMax", 1, arguments -> extreme(arguments, 1));
        define(registry, "arraySum", 1, ArraySums::sum);
        define(registry, "arrayCumSum", 1, ArraySums::cumulativeSum);
        define(registry, "arrayDifference", 1, ArraySums::difference);
        registry.rewrite(
                        "arrayAvg",
                        1,
                        Registry.MANY,
                        arguments -> arguments.call(
                                "divide",
                                arguments.call("toFloat64", arguments.resolver().call("arraySum", arguments.all())),
                                arguments.call(
                                        "greatest",
                                        arguments.call("length", arguments.get(arguments.count() - 1)),
                                        Expression.Constant.of(Types.UINT8, 1))))
                .with(Trait.HIGHER_ORDER);
        registry.define("arrayDistinct", 1, 1, HigherOrderFunctions::distinct);
        registry.rewrite(
                "arrayUniq",
                1,
                1,
                arguments -> arguments.call(
                        "toUInt32",
                        arguments.call(
                                "length",
                                arguments.call("arrayCompact", arguments.call("arraySort", arguments.get(0))))));
    }

    private static void define(Registry registry, String name, int leastArguments, Declaration.Binder binder) {
        registry.define(name, leastArguments, Registry.MANY, arguments -> {
                    if (arguments.count() > 1 && !(arguments.get(0) instanceof Expression.Lambda)) {
                        throw arguments.illegal(0, "a lambda");
                    }
                    arguments.requireArray(0);
                    return binder.bind(arguments);
                })
                .with(Trait.HIGHER_ORDER);
    }

    private static void requireConditions(Arguments arguments) {
        if (!Kinds.isCondition(arguments.requireArray(0))) {
            throw arguments.illegal(0, "conditions");
        }
    }

    private static Binding filter(Arguments arguments) {
        requireConditions(arguments);
        DataType type = arguments.type(1);
        return Binding.total(type, operands -> {
            boolean[] truth = Vectors.truth(((ArrayColumn) operands.flat(0)).elements());
            ArrayColumn source = (ArrayColumn) operands.flat(1);
            return Picks.of(type, source.elements(), source.size(), (row, picks) -> {
                for (int i = source.offsets()[row]; i < source.offsets()[row + 1]; i++) {
                    if (truth[i]) {
                        picks.add(i);
                    }
                }
            });
        });
    }

    private static Expression elementOfFiltered(Arguments arguments, int position) {
        return arguments.call(
                "arrayElement",
                arguments.resolver().call("arrayFilter", arguments.all()),
                Expression.Constant.of(Types.INT8, position));
    }

    private static Binding tally(Arguments arguments, DataType type, Tally tally) {
        requireConditions(arguments);
        return Binding.total(type, operands -> {
            Lists conditions = operands.lists(0);
            boolean[] truth = Vectors.truth(conditions.elements());
            return operands.mapRows(type, row -> tally.apply(truth, conditions.start(row), conditions.end(row)));
        });
    }

    private static long count(boolean[] truth, int from, int to) {
        long count = 0;
        for (int i = from; i < to; i++) {
            count += truth[i] ? 1 : 0;
        }
        return count;
    }

    private static long first(boolean[] truth, int from, int to) {
        for (int i = from; i < to; i++) {
            if (truth[i]) {
                return i + 1L - from;
            }
        }
        return 0;
    }

    private static Binding sort(Arguments arguments, boolean descending) {
        int sorted = Math.min(1, arguments.count() - 1);
        DataType type = arguments.type(sorted);
        return Binding.total(type, operands -> {
            int[] order = order((ArrayColumn) operands.flat(0), descending);
            ArrayColumn source = (ArrayColumn) operands.flat(sorted);
            return new ArrayColumn(type, source.elements().take(order, order.length), source.offsets(), source.size());
        });
    }

    /** Sorts all of a block's elements at once, by their row and then their value. Equal ones keep their order. */
    private static int[] order(ArrayColumn keys, boolean descending) {
        long[] owners = new long[keys.elements().size()];
        for (int row = 0; row < keys.size(); row++) {
            Arrays.fill(owners, keys.offsets()[row], keys.offsets()[row + 1], row);
        }
        return RowSorter.sort(
                List.of(
                        new SortKey(new LongColumn(Types.INT64, owners), false, false),
                        new SortKey(keys.elements(), descending, false)),
                owners.length);
    }

    /** Keeps the first of each value, and no NULL. */
    private static Binding distinct(Arguments arguments) {
        DataType type = Types.array(arguments.requireArray(0).nonNull());
        return Binding.total(type, operands -> {
            ArrayColumn source = (ArrayColumn) operands.flat(0);
            Column elements = source.elements();
            int[] order = order(source, false);
            boolean[] isFirst = new boolean[order.length];
            return Picks.of(type, Vectors.withoutNulls(elements), source.size(), (row, picks) -> {
                int start = source.offsets()[row];
                for (int i = start; i < source.offsets()[row + 1]; i++) {
                    isFirst[order[i]] = i == start || elements.compare(order[i], elements, order[i - 1]) != 0;
                }
                for (int i = start; i < source.offsets()[row + 1]; i++) {
                    if (isFirst[i] && !elements.isNull(i)) {
                        picks.add(i);
                    }
                }
            });
        });
    }

    private static Binding extreme(Arguments arguments, int direction) {
        return Binding.total(arguments.requireArray(0), operands -> {
            Lists arrays = operands.lists(0);
            Column elements = arrays.elements();
            int[] positions = new int[operands.rows()];
            Arrays.setAll(positions, row -> {
                int best = elements.size();
                for (int i = arrays.start(row); i < arrays.end(row); i++) {
                    if (!elements.isNull(i)
                            && (best == elements.size()
                                    || Integer.signum(elements.compare(i, elements, best)) == direction)) {
                        best = i;
                    }
                }
                return best;
            });
            return Vectors.takeOrDefault(elements, positions);
        });
    }
}
