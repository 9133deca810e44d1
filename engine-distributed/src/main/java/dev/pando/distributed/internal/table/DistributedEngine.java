package dev.pando.distributed.internal.table;

import dev.pando.core.Cluster;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.background.BackgroundPool;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.seam.Disk;
import dev.pando.core.internal.seam.Seams;
import dev.pando.core.internal.storage.TableEnvironment;
import dev.pando.distributed.internal.outbox.Outbox;
import dev.pando.distributed.internal.read.ClusterReader;
import dev.pando.distributed.internal.repair.ReplicaHost;
import dev.pando.distributed.internal.repair.Visitors;
import dev.pando.distributed.internal.wire.Deliveries;
import dev.pando.distributed.internal.wire.DeliveryHost;
import dev.pando.distributed.internal.wire.Peers;
import dev.pando.distributed.internal.wire.ShardHost;
import java.nio.file.Path;
import java.util.function.Function;

/** Creates and opens the Distributed tables of one node, and answers those of other nodes. */
public final class DistributedEngine implements AutoCloseable {
    private static final int SEND_THREADS = 16;

    private final Function<String, Cluster> clusters;
    private final Peers peers;
    private final ClusterReader reader;
    private final Deliveries deliveries;
    private final BackgroundPool pool;
    private final Visitors visitors;

    /** Takes the way to look a cluster up by name, which fails with CLUSTER_DOESNT_EXIST. */
    public DistributedEngine(
            Seams seams,
            Function<String, Cluster> clusters,
            ShardHost host,
            DeliveryHost receiver,
            ReplicaHost replica) {
        this.clusters = clusters;
        this.peers = new Peers(seams, host);
        this.reader = new ClusterReader(seams, peers);
        this.deliveries = new Deliveries(seams, receiver);
        this.pool = new BackgroundPool("send", SEND_THREADS, seams.scheduler(), seams.clock());
        this.visitors = new Visitors(seams, replica, deliveries.gate(), pool);
    }

    /** Creates a table in an empty directory. The tables on the shards need not exist yet. */
    public DistributedTable create(TableEnvironment environment, TableDefinition definition, DistributedTarget target) {
        boolean includesThisNode =
                clusters.apply(target.cluster()).nodes().stream().anyMatch(peers::isLocal);
        if (includesThisNode && target.table().equals(environment.name().get())) {
            throw new PandoException(
                    ErrorCode.INFINITE_LOOP, "Distributed table %s would look at itself".formatted(target.table()));
        }
        DistributedTable.store(environment, definition, target);
        return open(environment);
    }

    /** Fails if deleting the directory of a table that could not be opened would lose acknowledged rows. */
    public static void requireNothingWaits(Disk disk, Path directory) {
        Path outbox = ShardWriter.outboxIn(directory);
        if (Outbox.holdsRows(disk, outbox)) {
            throw new PandoException(
                    ErrorCode.UNFINISHED,
                    "The table cannot be opened, and %s holds acknowledged rows; move that away to give them up"
                            .formatted(outbox));
        }
    }

    public DistributedTable open(TableEnvironment environment) {
        return new DistributedTable(environment, clusters, reader, deliveries, pool);
    }

    public ClusterReader reader() {
        return reader;
    }

    /** Ends the background threads. The tables are closed first. */
    @Override
    public void close() {
        peers.close();
        deliveries.close();
        visitors.close();
        pool.close();
    }
}
