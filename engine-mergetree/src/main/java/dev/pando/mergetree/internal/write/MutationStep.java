package dev.pando.mergetree.internal.write;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.type.Field;
import dev.pando.mergetree.internal.index.Filter;
import dev.pando.mergetree.internal.scan.LazyRows;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** One command of a mutation, compiled. */
sealed interface MutationStep {
    /** Returns the rows that the command is for. */
    Selector selector();

    /** Carries the command out on {@code rows}, of which those at {@code matches} are selected. */
    void apply(LazyRows rows, int[] matches);

    /** A command's condition. */
    record Selector(Filter filter, List<Field> inputs, ExpressionCompiler.RowFilter rowFilter) {
        static Selector of(Filter filter) {
            List<Field> inputs = filter.condition().inputs().stream()
                    .map(Expression.Input::field)
                    .toList();
            return new Selector(filter, inputs, filter.compiler().filter(filter.condition(), inputs));
        }

        int[] select(LazyRows rows) {
            int[] selected = new int[rows.count()];
            return rows.count() == 0
                    ? selected
                    : Arrays.copyOf(selected, rowFilter.select(rows.block(inputs), selected));
        }
    }

    /** New values for some columns, all computed from the same rows. */
    record Assignments(List<Field> targets, List<Field> inputs, ExpressionCompiler.Evaluator values) {
        static Assignments of(Map<Field, Expression> values, ExpressionCompiler compiler) {
            List<Field> inputs = values.values().stream()
                    .flatMap(value -> value.inputs().stream())
                    .map(Expression.Input::field)
                    .distinct()
                    .toList();
            return new Assignments(
                    List.copyOf(values.keySet()), inputs, compiler.evaluator(List.copyOf(values.values()), inputs));
        }

        /** Computes values for the matching rows only, since the expressions may fail on the others. */
        void apply(LazyRows rows, int[] matches) {
            Block computed = values.evaluate(rows.block(inputs).take(matches, matches.length));
            int[] origins = new int[rows.count()];
            for (int row = 0; row < origins.length; row++) {
                origins[row] = row;
            }
            for (int i = 0; i < matches.length; i++) {
                origins[matches[i]] = rows.count() + i;
            }
            for (int position = 0; position < targets.size(); position++) {
                Field target = targets.get(position);
                Column changed = computed.column(position);
                rows.set(
                        target,
                        matches.length == rows.count()
                                ? changed
                                : Column.concatenate(List.of(rows.column(target), changed))
                                        .take(origins, origins.length));
            }
        }
    }

    /** Assigns to columns, then to the MATERIALIZED columns that depend on them. */
    record Update(Selector selector, List<Assignments> stages) implements MutationStep {
        @Override
        public void apply(LazyRows rows, int[] matches) {
            stages.forEach(stage -> stage.apply(rows, matches));
        }
    }

    record Delete(Selector selector) implements MutationStep {
        @Override
        public void apply(LazyRows rows, int[] matches) {
            int[] others = new int[rows.count() - matches.length];
            for (int row = 0, matched = 0; row < rows.count(); row++) {
                if (matched < matches.length && matches[matched] == row) {
                    matched++;
                } else {
                    others[row - matched] = row;
                }
            }
            rows.keep(others, others.length);
        }
    }
}
