package dev.pando.mergetree.internal.expiry;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.definition.ColumnAssignment;
import dev.pando.core.internal.definition.TtlRule;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.Field;
import dev.pando.mergetree.internal.combine.Groups;
import dev.pando.mergetree.internal.schema.TableSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Makes one row of neighbouring expired rows that agree in the first elements of the primary key.
 *
 * @param elements how many elements of the key a group shares
 */
record RollUp(DueTime due, TableSchema schema, int elements, List<Aggregate> aggregates) implements Rule {
    /** The new value of one column. */
    record Aggregate(Field column, ExpressionCompiler.AggregateCall call) {}

    static RollUp of(TtlRule rule, TableSchema schema) {
        List<Field> fields = schema.definition().storedFields();
        List<Expression> groupBy = rule.groupBy().stream()
                .map(sql -> schema.compiler().compile(sql, fields))
                .toList();
        if (groupBy.size() > schema.primaryKey().size()
                || !groupBy.equals(schema.primaryKey().subList(0, groupBy.size()))) {
            throw new PandoException(
                    ErrorCode.BAD_TTL_EXPRESSION,
                    "The GROUP BY %s of a TTL must be a prefix of the primary key %s"
                            .formatted(
                                    rule.groupBy(), schema.definition().keys().primary()));
        }
        List<Aggregate> aggregates = new ArrayList<>();
        for (ColumnAssignment assignment : rule.assignments()) {
            int position = Field.indexOf(fields, assignment.column());
            if (position < 0) {
                throw new PandoException(
                        ErrorCode.NO_SUCH_COLUMN_IN_TABLE,
                        "A TTL sets %s, which is no stored column".formatted(Quoting.identifier(assignment.column())));
            }
            aggregates.add(new Aggregate(
                    fields.get(position), schema.compiler().compileAggregate(assignment.value(), fields)));
            check(aggregates.get(aggregates.size() - 1), schema, groupBy.size());
        }
        return new RollUp(new DueTime(rule.expiry(), rule.condition(), schema), schema, groupBy.size(), aggregates);
    }

    /** A column of a key may only take one of its own values, and only if no other column orders the group. */
    private static void check(Aggregate aggregate, TableSchema schema, int elements) {
        Expression.Input column = Expression.Input.of(aggregate.column);
        ExpressionCompiler.AggregateCall call = aggregate.call;
        var unused = schema.compiler()
                .cast(new Expression.Input("result", call.function().resultType()), column.type());
        List<Expression> key = schema.sortingKey().elements();
        Stream<Expression> affected = Stream.concat(
                key.subList(elements, key.size()).stream(),
                Stream.concat(key.stream(), schema.partitionKey().elements().stream())
                        .filter(element -> element.inputs().contains(column)));
        boolean staysInPlace = call.function().stateType().function().matches("min|max|any|anyLast")
                && call.arguments().equals(List.of(column))
                && affected.allMatch(element -> List.copyOf(element.inputs()).equals(List.of(column)));
        if (schema.mergeMode().isDecisive(column.name()) || (schema.isKeyColumn(column.name()) && !staysInPlace)) {
            throw new PandoException(
                    ErrorCode.BAD_TTL_EXPRESSION,
                    "Setting the key column %s in this way could take a row out of order"
                            .formatted(Quoting.identifier(column.name())));
        }
        if (!call.arguments().stream().allMatch(schema.compiler()::isDeterministic)) {
            throw new PandoException(ErrorCode.BAD_ARGUMENTS, "What a TTL sets must be deterministic");
        }
    }

    @Override
    public List<Field> inputs() {
        return schema.sortingKey().inputs();
    }

    @Override
    public BlockStream apply(BlockStream rows, double now) {
        return new RollingStream(this, rows, now);
    }

    @Override
    public boolean changes(List<Field> fields, Block rows, int[] expired) {
        return groups(fields, rows, expired).count() < rows.rowCount();
    }

    /** Groups a block, with each row that has not expired on its own. */
    Groups groups(List<Field> fields, Block rows, int[] expired) {
        Block keys = schema.sortingKey().evaluate(fields, rows);
        boolean[] differs = Groups.boundaries(new Block(keys.columns().subList(0, elements), rows.rowCount()));
        boolean[] isStart = new boolean[rows.rowCount()];
        Arrays.fill(isStart, true);
        for (int i = 1; i < expired.length; i++) {
            isStart[expired[i]] = differs[expired[i]] || expired[i - 1] != expired[i] - 1;
        }
        return Groups.of(isStart);
    }
}
