package dev.pando.distributed.internal.read;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.internal.definition.ColumnExpressions;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.expression.AllowedValues;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.internal.storage.ShardedRelation;
import dev.pando.core.type.Field;
import dev.pando.core.type.IntegerType;
import dev.pando.distributed.internal.sharding.ShardSelector;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the shards that can have the rows which a query's filter lets pass. */
record ShardPruning(ClusterReader.Source source, ShardedRelation.Scatter request) {
    /** Returns their positions, in order. */
    List<Integer> shards() {
        QueryContext context = request.context();
        List<Integer> all =
                IntStream.range(0, source.cluster().shards().size()).boxed().toList();
        if (!context.get(ReadSettings.SKIP_UNUSED_SHARDS) || all.size() == 1) {
            return all;
        }
        Optional<Column> keys =
                source.shardingKey().flatMap(key -> request.filter().flatMap(filter -> keys(key, filter)));
        if (keys.isPresent()) {
            List<int[]> rows =
                    new ShardSelector(source.cluster()).split(keys.get().flat());
            return all.stream().filter(shard -> rows.get(shard).length > 0).toList();
        }
        if (context.get(ReadSettings.FORCE_SKIP_UNUSED_SHARDS)
                > (source.shardingKey().isPresent() ? 0 : 1)) {
            throw new PandoException(
                    ErrorCode.UNABLE_TO_SKIP_UNUSED_SHARDS,
                    source.shardingKey()
                            .map("The filter does not list the values of the sharding key %s"::formatted)
                            .orElse("The table has no sharding key"));
        }
        return all;
    }

    private Optional<Column> keys(String sql, Expression filter) {
        ExpressionCompiler compiler = request.compiler()
                .at(source.definition().zone(), request.context().now());
        Expression key = new ColumnExpressions(source.definition(), compiler).compile(sql);
        if (!compiler.isDeterministic(key)
                || key.inputs().isEmpty()
                || !(key.type().plain() instanceof IntegerType)) {
            return Optional.empty();
        }
        List<Field> inputs = key.inputs().stream().map(Expression.Input::field).toList();
        try {
            return AllowedValues.of(filter, key, request.compiler())
                    .or(() -> combinations(inputs, filter)
                            .map(rows -> compiler.evaluator(List.of(key), inputs)
                                    .evaluate(rows)
                                    .column(0)));
        } catch (PandoException keyFailsForOneOfThem) {
            return Optional.empty();
        }
    }

    /** Returns every way to give the columns values that the filter lists, unless there are too many. */
    private Optional<Block> combinations(List<Field> inputs, Expression filter) {
        Block rows = new Block(List.of(), 1);
        for (Field input : inputs) {
            Column values = AllowedValues.of(filter, Expression.Input.of(input), request.compiler())
                    .orElse(null);
            if (values == null
                    || (long) rows.rowCount() * values.size()
                            > request.context().get(ReadSettings.MOST_KEYS_TO_TRY)) {
                return Optional.empty();
            }
            int count = rows.rowCount() * values.size();
            List<Column> columns = new ArrayList<>(rows.take(
                            IntStream.range(0, count)
                                    .map(row -> row / values.size())
                                    .toArray(),
                            count)
                    .columns());
            Column taken = values.take(
                    IntStream.range(0, count).map(row -> row % values.size()).toArray(), count);
            columns.add(input.type().isNullable() ? new NullableColumn(taken, new boolean[count]) : taken);
            rows = new Block(columns, count);
        }
        return Optional.of(rows);
    }
}
