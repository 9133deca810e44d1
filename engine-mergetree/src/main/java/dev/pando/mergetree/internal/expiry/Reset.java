package dev.pando.mergetree.internal.expiry;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.column.Column;
import dev.pando.core.internal.column.Columns;
import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.definition.ColumnExpressions;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.Field;
import dev.pando.mergetree.internal.combine.Groups;
import dev.pando.mergetree.internal.combine.RowStream;
import dev.pando.mergetree.internal.schema.TableSchema;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gives the expired values of a column its default. */
record Reset(DueTime due, Field column, Expression value, ExpressionCompiler compiler) implements Rule {
    static Reset of(ColumnDefinition column, TableSchema schema, Instant now) {
        if (!column.isStored()
                || schema.isKeyColumn(column.name())
                || schema.mergeMode().isDecisive(column.name())) {
            throw new PandoException(
                    ErrorCode.ILLEGAL_COLUMN,
                    "Column %s cannot have a TTL, because it is %s"
                            .formatted(
                                    Quoting.identifier(column.name()),
                                    column.isStored() ? "part of a key" : "an ALIAS"));
        }
        ExpressionCompiler compiler = schema.compiler().at(schema.definition().zone(), now);
        Expression value =
                new ColumnExpressions(schema.definition(), compiler).defaultOf(column, ColumnDefinition::isStored);
        if (!compiler.isDeterministic(value)) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "Column %s has a TTL, so its default must be deterministic"
                            .formatted(Quoting.identifier(column.name())));
        }
        return new Reset(
                new DueTime(column.ttl().orElseThrow(), Optional.empty(), schema), column.field(), value, compiler);
    }

    @Override
    public List<Field> inputs() {
        return Stream.concat(Stream.of(column), value.inputs().stream().map(Expression.Input::field))
                .toList();
    }

    @Override
    public BlockStream apply(BlockStream rows, double now) {
        Function<Block, double[]> times = due.over(rows.fields());
        ExpressionCompiler.Evaluator defaults = compiler.evaluator(List.of(value), rows.fields());
        int position = rows.fields().indexOf(column);
        return RowStream.map(rows, block -> {
            int[] expired = Rule.expired(times.apply(block), block.rowCount(), now);
            if (expired.length == 0) {
                return block;
            }
            List<Column> columns = new ArrayList<>(block.columns());
            Column values = defaults.evaluate(Groups.pick(block, expired, expired.length))
                    .column(0);
            columns.set(position, Columns.overwrite(columns.get(position), expired, values));
            return new Block(columns, block.rowCount());
        });
    }

    @Override
    public boolean changes(List<Field> fields, Block rows, int[] expired) {
        Block old = Groups.pick(rows, expired, expired.length);
        Column defaults =
                compiler.evaluator(List.of(value), fields).evaluate(old).column(0);
        Column values = old.column(fields.indexOf(column));
        return IntStream.range(0, expired.length).anyMatch(row -> values.compare(row, defaults, row) != 0);
    }
}
