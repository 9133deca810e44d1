package dev.pando.distributed.internal.table;

import dev.pando.core.Cluster;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Column;
import dev.pando.core.internal.background.BackgroundPool;
import dev.pando.core.internal.definition.ColumnExpressions;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.internal.storage.Insert;
import dev.pando.core.internal.storage.TableEnvironment;
import dev.pando.distributed.internal.outbox.Destination;
import dev.pando.distributed.internal.outbox.Outbox;
import dev.pando.distributed.internal.wire.BlockFrames;
import dev.pando.distributed.internal.wire.Deliveries;
import dev.pando.distributed.internal.wire.InsertHeader;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The write side of a Distributed table: splits blocks among the shards, and hands them to the outbox. */
record ShardWriter(
        TableEnvironment environment,
        DistributedTarget target,
        Supplier<Cluster> cluster,
        Deliveries peers,
        Outbox outbox) {
    ShardWriter(
            TableEnvironment environment,
            DistributedTarget target,
            Supplier<Cluster> cluster,
            Deliveries peers,
            BackgroundPool pool) {
        this(
                environment,
                target,
                cluster,
                peers,
                new Outbox(environment.directory().resolve("outbox"), cluster, peers, environment.seams(), pool));
    }

    /** Delivers all that waits, or fails. */
    void drain() {
        try {
            outbox.flush();
            if (outbox.brokenCount() > 0) {
                throw new PandoException(
                        ErrorCode.UNFINISHED,
                        "%d deliveries were set aside; see system.distribution_queue".formatted(outbox.brokenCount()));
            }
        } catch (PandoException e) {
            throw e.withContext("Dropping %s would lose acknowledged rows; TRUNCATE it first to give them up"
                    .formatted(environment.name().get()));
        }
    }

    void close() {
        outbox.close();
    }

    Insert.Staged stage(Insert insert) {

        if (insert.delivery().isPresent()) {
            throw new PandoException(
                    ErrorCode.NOT_IMPLEMENTED,
                    "Writing through one Distributed table into another, %s, is not implemented"
                            .formatted(environment.name().get()));
        }
        Cluster current = cluster.get();
        List<int[]> rowsByShard = split(insert, current);
        List<Integer> shards = IntStream.range(0, rowsByShard.size())
                .filter(shard -> rowsByShard.get(shard).length > 0)
                .boxed()
                .toList();
        for (int shard : shards) {
            // A missing local table is a mistake that can be reported before anything is stored.
            current.shards().get(shard).replicas().stream()
                    .filter(peers::isLocal)
                    .forEach(self -> peers.sharedLog(self, target.table()));
        }
        List<Outbox.ShardRows> encoded = insert.context()
                .workers()
                .limitedTo(insert.rows().rowCount() / 10_000)
                .map(
                        shards,
                        shard -> new Outbox.ShardRows(
                                Destination.of(shard, current.shards().get(shard)),
                                BlockFrames.encode(insert.rows(), rowsByShard.get(shard))));
        InsertHeader header = new InsertHeader(
                target.table(),
                insert.definition().storedFields(),
                insert.blockIndex(),
                insert.context().settings());
        return outbox.stage(header, encoded, insert.context().get(DistributedSettings.FOREGROUND_INSERT));
    }

    private List<int[]> split(Insert insert, Cluster current) {
        if (current.shards().size() == 1) {
            return List.of(IntStream.range(0, insert.rows().rowCount()).toArray());
        }
        String key = target.shardingKey()
                .orElseThrow(() -> new PandoException(
                        ErrorCode.STORAGE_REQUIRES_PARAMETER,
                        "Table %s has %d shards and no sharding key, so it cannot be written"
                                .formatted(
                                        environment.name().get(),
                                        current.shards().size())));
        ExpressionCompiler compiler = environment
                .compiler()
                .at(insert.definition().zone(), insert.context().now());
        Expression expression = new ColumnExpressions(insert.definition(), compiler).compile(key);
        Column keys = compiler.evaluator(
                        List.of(expression), insert.definition().storedFields())
                .evaluate(insert.rows())
                .column(0);
        return new ShardSelector(current).split(expression instanceof Expression.Constant ? keys : keys.flat());
    }
}
