package dev.pando.mergetree.internal.index;

import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.type.Field;
import dev.pando.mergetree.internal.schema.TableSchema;
import dev.pando.mergetree.internal.skip.SetKind;
import dev.pando.mergetree.internal.skip.SkipIndex;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Asks a {@code set} index by running conditions on its rows, so any deterministic function can use it. */
record SetProbes(SkipIndex index, Filter filter, TableSchema schema) {
    /** Demands a row that meets all those conditions that the set can compute, if there are {@code leastCount}. */
    SkipCondition over(List<Expression> conditions, int leastCount) {
        List<Field> fields = IntStream.range(0, index.elements().size())
                .mapToObj(position -> new Field(
                        "index element " + position,
                        index.elements().get(position).type()))
                .toList();
        List<Expression> computable = conditions.stream()
                .flatMap(condition -> restate(condition, fields).stream())
                .toList();
        if (computable.size() < leastCount) {
            return SkipCondition.useless();
        }
        ExpressionCompiler compiler = filter.compiler();
        ExpressionCompiler.RowFilter rows =
                compiler.filter(computable.size() == 1 ? computable.get(0) : compiler.call("and", computable), fields);
        return new SkipCondition.Probe(index, summary -> {
            Block set = SetKind.read(summary, index.types());
            try {
                return rows.select(set, new int[set.rowCount()]) > 0;
            } catch (PandoException failsOnAValue) {
                // The rest of the filter may keep the condition from ever seeing that value.
                return true;
            }
        });
    }

    private Optional<Expression> restate(Expression condition, List<Field> fields) {
        List<Expression> uncovered = new ArrayList<>();
        Expression restated = condition.replace(node -> {
            int position = index.elements().indexOf(node);
            if (position >= 0 && filter.agreesWith(schema, node)) {
                return Optional.of(Expression.Input.of(fields.get(position)));
            }
            if (node instanceof Expression.Input) {
                uncovered.add(node);
            }
            return Optional.empty();
        });
        return uncovered.isEmpty()
                        && !restated.inputs().isEmpty()
                        && filter.compiler().isDeterministic(restated)
                ? Optional.of(restated)
                : Optional.empty();
    }
}
