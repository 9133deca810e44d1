package dev.pando.distributed.internal.table;

import dev.pando.core.Cluster;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.definition.ColumnExpressions;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.internal.storage.Insert;
import dev.pando.core.internal.storage.TableEnvironment;
import dev.pando.core.type.Field;
import dev.pando.core.type.Types;
import dev.pando.distributed.internal.sharding.ShardSelector;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Decides which shard each row of an insert goes to. */
record RowRouter(TableEnvironment environment, Optional<String> shardingKey, Cluster cluster) {
    private static final Set<String> RANDOM_KEYS = Set.of("rand", "rand32", "rand64");

    /** Returns each shard's rows, in order. */
    List<int[]> split(Insert insert) {
        int shards = cluster.shards().size();
        long chosen = insert.context().get(InsertSettings.SHARD_ID);
        if (chosen > shards) {
            throw new PandoException(
                    ErrorCode.INVALID_SHARD_ID,
                    "insert_shard_id is %d, but cluster %s has %d shards".formatted(chosen, cluster.name(), shards));
        }
        if (chosen > 0 || shards == 1) {
            return allTo(Math.max(0, chosen - 1), insert);
        }
        if (shardingKey.isPresent()) {
            return new ShardSelector(cluster).split(keys(shardingKey.get(), insert));
        }
        if (!insert.context().get(InsertSettings.ONE_RANDOM_SHARD)) {
            throw new PandoException(
                    ErrorCode.STORAGE_REQUIRES_PARAMETER,
                    "Table %s has %d shards and no sharding key, so it cannot be written"
                            .formatted(environment.name().get(), shards));
        }
        return allTo(Math.floorMod(seedOf(insert).orElseGet(insert.context().scheduler()::randomLong), shards), insert);
    }

    private List<int[]> allTo(long chosen, Insert insert) {
        return IntStream.range(0, cluster.shards().size())
                .mapToObj(shard -> IntStream.range(
                                0, shard == chosen ? insert.rows().rowCount() : 0)
                        .toArray())
                .toList();
    }

    private Column keys(String key, Insert insert) {
        ExpressionCompiler compiler = environment
                .compiler()
                .at(insert.definition().zone(), insert.context().now());
        Expression expression = new ColumnExpressions(insert.definition(), compiler).compile(key);
        Optional<Long> seed = seedOf(insert);
        if (seed.isPresent() && expression instanceof Expression.Call call && RANDOM_KEYS.contains(call.function())) {
            long first = seed.get();
            Field counter = new Field("counter", Types.UINT64);
            Block counters = Block.of(new LongColumn(
                    Types.UINT64,
                    LongStream.range(0, insert.rows().rowCount())
                            .map(row -> first + row)
                            .toArray()));
            return compiler.evaluator(
                            List.of(compiler.call("intHash64", List.of(Expression.Input.of(counter)))),
                            List.of(counter))
                    .evaluate(counters)
                    .column(0);
        }
        Column keys = compiler.evaluator(
                        List.of(expression), insert.definition().storedFields())
                .evaluate(insert.rows())
                .column(0);
        return expression instanceof Expression.Constant ? keys : keys.flat();
    }

    /** Each shard deduplicates alone, so chance must fall the same way for every insert under one token. */
    private static Optional<Long> seedOf(Insert insert) {
        return Optional.of(insert.context().get(InsertSettings.DEDUPLICATION_TOKEN))
                .filter(token -> !token.isEmpty())
                .map(token -> Hash128.ofEncoded(out -> {
                            out.writeString(token);
                            out.writeVarLong(insert.blockIndex());
                        })
                        .low());
    }
}
