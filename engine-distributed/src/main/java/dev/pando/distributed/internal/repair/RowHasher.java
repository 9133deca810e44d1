package dev.pando.distributed.internal.repair;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.expression.AggregateFunction;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.type.AggregateFunctionType;
import dev.pando.core.type.Field;
import dev.pando.core.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Hashes rows as the text of a tuple, which tells NULL and every nesting apart.
 *
 * <p>The bytes of an aggregate state and the last bits of a sum depend on the order in which parts were merged. So a
 * state counts by its result, and a Float64 in a table that adds rows up counts as a Float32.
 */
final class RowHasher {
    private final List<Optional<AggregateFunction>> aggregates = new ArrayList<>();
    private final ExpressionCompiler.Evaluator hashes;

    RowHasher(TableDefinition definition, ExpressionCompiler compiler) {
        boolean addsUp = definition.engine().matches(".*(Summing|Aggregating)MergeTree");
        List<Field> fields = new ArrayList<>();
        List<Expression> values = new ArrayList<>();
        for (Field stored : definition.storedFields()) {
            Optional<AggregateFunction> aggregate = stored.type() instanceof AggregateFunctionType state
                    ? Optional.of(compiler.aggregate(state.function(), state.arguments()))
                    : Optional.empty();
            Field field = new Field(
                    stored.name(), aggregate.map(AggregateFunction::resultType).orElse(stored.type()));
            Expression value = Expression.Input.of(field);
            aggregates.add(aggregate);
            fields.add(field);
            values.add(
                    addsUp && field.type().plain().nonNull().equals(Types.FLOAT64)
                            ? compiler.call("toFloat32", List.of(value))
                            : value);
        }
        Expression text = compiler.call("toString", List.of(compiler.call("tuple", values)));
        this.hashes = compiler.evaluator(List.of(compiler.call("cityHash64", List.of(text))), fields);
    }

    /** Returns an array that starts with a hash for each row. */
    long[] hash(Block rows) {
        List<Column> columns = IntStream.range(0, rows.columnCount())
                .mapToObj(i -> aggregates
                        .get(i)
                        .map(function -> function.finish(rows.column(i)))
                        .orElse(rows.column(i)))
                .toList();
        return ((LongColumn) hashes.evaluate(new Block(columns, rows.rowCount()))
                        .column(0)
                        .flat())
                .values();
    }
}
