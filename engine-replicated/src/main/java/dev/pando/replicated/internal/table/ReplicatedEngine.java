package dev.pando.replicated.internal.table;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.background.BackgroundPool;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.seam.Keeper;
import dev.pando.core.internal.seam.Seams;
import dev.pando.core.internal.storage.TableEnvironment;
import dev.pando.mergetree.internal.data.PartOperations;
import dev.pando.mergetree.internal.log.TableRuntime;
import dev.pando.mergetree.internal.state.TableState;
import dev.pando.mergetree.internal.store.PartStore;
import dev.pando.mergetree.internal.table.MergeTreeEngine;
import dev.pando.replicated.internal.exchange.Peers;
import dev.pando.replicated.internal.log.LogPath;
import dev.pando.replicated.internal.replica.Enrollment;
import dev.pando.replicated.internal.replica.LogVisitor;
import dev.pando.replicated.internal.replica.ReplicaLog;
import dev.pando.replicated.internal.replica.SharedServices;
import java.time.Duration;
import java.time.Instant;

/** Creates and opens the ReplicatedMergeTree tables of one node, which share its threads and its routes. */
public final class ReplicatedEngine implements AutoCloseable {
    private static final int LOG_THREADS = 8;
    private static final int FETCH_THREADS = 8;
    private static final int LONGEST_REPLICA_NAME = 200;
    private static final int JOIN_ATTEMPTS = 3;
    private static final Duration PRESENCE_TIMEOUT = Duration.ofSeconds(10);

    private final Seams seams;
    private final MergeTreeEngine mergeTree;
    private final Peers peers;
    private final BackgroundPool logPool;
    private final BackgroundPool fetchPool;

    public ReplicatedEngine(Seams seams, MergeTreeEngine mergeTree) {
        this.seams = seams;
        this.mergeTree = mergeTree;
        this.peers = new Peers(seams.transport());
        this.logPool = new BackgroundPool("log", LOG_THREADS, seams.scheduler(), seams.clock());
        this.fetchPool = new BackgroundPool("fetch", FETCH_THREADS, seams.scheduler(), seams.clock());
    }

    /**
     * Creates a replica in an empty directory, and the table itself if it is the first. The replica fetches the parts
     * that exist in the background.
     *
     * @param path where the table is in ZooKeeper, with macros expanded; likewise {@code replicaName}
     * @param issuedAt when the statement was given; a table that was altered since is joined as it is now
     */
    public ReplicatedTable create(
            TableEnvironment environment,
            TableDefinition definition,
            String path,
            String replicaName,
            Instant issuedAt) {
        String checkedPath = LogPath.check(path);
        if (replicaName.isEmpty() || replicaName.length() > LONGEST_REPLICA_NAME) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS, "A replica's name has 1 to %d characters".formatted(LONGEST_REPLICA_NAME));
        }
        Enrollment enrollment = new Enrollment(environment, services());
        TableState empty = mergeTree.prepare(environment, definition, true);
        for (int attempt = 1; ; attempt++) {
            try {
                enrollment.enroll(checkedPath, replicaName, empty, issuedAt);
                return join(environment);
            } catch (PandoException e) {
                // The table's last replica left between our look at the log and our joining it.
                if (e.code() != ErrorCode.TABLE_IS_DROPPED || attempt == JOIN_ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    /**
     * Opens a replica, which serves reads at once and takes writes when it is connected. It waits for ZooKeeper only if
     * its journal is missing or damaged, and needs the path and the name only then.
     */
    public ReplicatedTable open(TableEnvironment environment, String path, String replicaName) {
        try {
            return open(environment);
        } catch (PandoException damage) {
            if (!PartOperations.isDamage(damage)) {
                throw damage;
            }
            try {
                new Enrollment(environment, services())
                        .recover(LogPath.check(path), replicaName, PartStore.idsOnDisk(environment));
            } catch (PandoException e) {
                throw new PandoException(
                        damage.code(),
                        "%s. SYSTEM RESTART REPLICA tries again to recover it, which failed: %s"
                                .formatted(damage.reason(), e.reason()),
                        e);
            }
            return open(environment);
        }
    }

    /** Runs SYSTEM DROP REPLICA on the table at a path. Returns false if there is no such table or replica. */
    public boolean dropReplica(String path, String replicaName) {
        SharedServices services = services();
        return new LogPath(services.keeper(), LogPath.check(path))
                .find()
                .filter(log -> new LogVisitor(services, log).dropReplica(replicaName))
                .isPresent();
    }

    /** Ends the background threads. The tables are closed first. */
    @Override
    public void close() {
        peers.close();
        logPool.close();
        fetchPool.close();
    }

    private ReplicatedTable open(TableEnvironment environment) {
        TableRuntime runtime = mergeTree.newRuntime(environment);
        ReplicaLog log = new ReplicaLog(runtime, services());
        var unused = log.start();
        return ReplicatedTable.started(runtime, log);
    }

    private ReplicatedTable join(TableEnvironment environment) {
        TableRuntime runtime = mergeTree.newRuntime(environment);
        ReplicaLog log = new ReplicaLog(runtime, services());
        ReplicatedTable table = ReplicatedTable.started(runtime, log);
        try {
            var unused = log.start().get();
            log.awaitPresence(seams.clock().deadline(PRESENCE_TIMEOUT));
            return table;
        } catch (RuntimeException e) {
            table.close();
            throw e;
        }
    }

    private SharedServices services() {
        Keeper keeper = seams.keeper()
                .orElseThrow(() -> new PandoException(
                        ErrorCode.NO_ZOOKEEPER,
                        "A replicated table needs ZooKeeper, and this node's configuration names none"));
        return new SharedServices(seams, keeper, peers, logPool, fetchPool);
    }
}
