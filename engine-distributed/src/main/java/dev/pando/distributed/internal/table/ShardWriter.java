package dev.pando.distributed.internal.table;

import dev.pando.core.Cluster;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.background.BackgroundPool;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.storage.Insert;
import dev.pando.core.internal.storage.TableEnvironment;
import dev.pando.core.table.TableName;
import dev.pando.distributed.internal.outbox.Destination;
import dev.pando.distributed.internal.outbox.Outbox;
import dev.pando.distributed.internal.outbox.Route;
import dev.pando.distributed.internal.wire.BlockFrames;
import dev.pando.distributed.internal.wire.Deliveries;
import dev.pando.distributed.internal.wire.InsertHeader;
import java.nio.file.Path;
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
                new Outbox(
                        outboxIn(environment.directory()),
                        new Route(cluster, target.table(), peers),
                        environment.seams(),
                        pool));
    }

    static Path outboxIn(Path tableDirectory) {
        return tableDirectory.resolve("outbox");
    }

    Insert.Staged stage(Insert insert) {
        TableName name = environment.name().get();
        if (insert.delivery().isPresent()) {
            throw new PandoException(
                    ErrorCode.NOT_IMPLEMENTED,
                    "Writing through one Distributed table into another, %s, is not implemented".formatted(name));
        }
        new BackPressure(outbox, environment.seams(), name, insert.definition().settings()).apply(insert.context());
        Cluster current = cluster.get();
        List<int[]> rowsByShard = new RowRouter(environment, target.shardingKey(), current).split(insert);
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
                                Destination.of(current, shard),
                                BlockFrames.encode(insert.rows(), rowsByShard.get(shard))));
        return enqueue(insert, encoded);
    }

    /** Rows that a view sends back to where their source is being delivered would wait for that delivery, and it for them. */
    private Insert.Staged enqueue(Insert insert, List<Outbox.ShardRows> shards) {
        String passed = insert.context().get(InsertSettings.TARGETS_PASSED);
        String own = Hash128.ofEncoded(out -> {
                    out.writeString(target.cluster());
                    out.writeString(target.table().toSql());
                })
                + " ";
        boolean comesBack = passed.contains(own);
        InsertHeader header = new InsertHeader(
                target.table(),
                insert.definition().storedFields(),
                insert.blockIndex(),
                insert.context().settings().with(InsertSettings.TARGETS_PASSED, comesBack ? passed : passed + own));
        Outbox.Wait usual = insert.context().get(DistributedSettings.FOREGROUND_INSERT)
                ? Outbox.Wait.FOR_ALL
                : Outbox.Wait.FOR_THIS_NODE;
        return outbox.stage(header, shards, comesBack ? Outbox.Wait.FOR_NONE : usual);
    }

    /** Delivers all that waits, or fails. Shards match columns by name, so they would leave out one that is renamed. */
    void flushBeforeRename() {
        try {
            outbox.flush();
        } catch (PandoException e) {
            throw e.withContext("The column is not renamed, since rows wait in the outbox under its old name");
        }
    }

    /** Delivers all that waits and takes no more, or fails. */
    void drain() {
        try {
            outbox.drain();
        } catch (PandoException e) {
            throw e.withContext("Dropping %s would lose acknowledged rows; TRUNCATE it first to give them up"
                    .formatted(environment.name().get()));
        }
    }

    void close() {
        outbox.close();
    }
}
