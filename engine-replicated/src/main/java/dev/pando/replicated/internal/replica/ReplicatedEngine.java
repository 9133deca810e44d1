package dev.pando.replicated.internal.replica;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.background.BackgroundPool;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.seam.Keeper;
import dev.pando.core.internal.seam.Seams;
import dev.pando.core.internal.storage.TableEnvironment;
import dev.pando.mergetree.internal.log.TableRuntime;
import dev.pando.mergetree.internal.state.TableState;
import dev.pando.mergetree.internal.table.MergeTreeEngine;
import dev.pando.replicated.internal.exchange.PartExchange;
import dev.pando.replicated.internal.log.KeeperLog;
import java.time.Duration;
import java.util.Optional;

/** Creates and opens the ReplicatedMergeTree tables of one node, which share its threads and its part exchange. */
public final class ReplicatedEngine implements AutoCloseable {
    private static final int LOG_THREADS = 8;
    private static final int FETCH_THREADS = 8;
    private static final int LONGEST_REPLICA_NAME = 200;
    private static final int JOIN_ATTEMPTS = 3;
    private static final Duration PRESENCE_TIMEOUT = Duration.ofSeconds(10);

    private final Seams seams;
    private final MergeTreeEngine mergeTree;
    private final PartExchange exchange;
    private final BackgroundPool logPool;
    private final BackgroundPool fetchPool;

    public ReplicatedEngine(Seams seams, MergeTreeEngine mergeTree) {
        this.seams = seams;
        this.mergeTree = mergeTree;
        this.exchange = new PartExchange(seams);
        this.logPool = new BackgroundPool("log", LOG_THREADS, seams.scheduler(), seams.clock());
        this.fetchPool = new BackgroundPool("fetch", FETCH_THREADS, seams.scheduler(), seams.clock());
    }

    /**
     * Creates a replica in an empty directory, and the table itself if it is the first. The replica fetches the parts
     * that exist in the background.
     *
     * @param path where the table is in ZooKeeper, with macros expanded; likewise {@code replicaName}
     */
    public ReplicatedTable create(
            TableEnvironment environment, TableDefinition definition, String path, String replicaName) {
        String checkedPath = KeeperLog.checkPath(path);
        if (replicaName.isEmpty() || replicaName.length() > LONGEST_REPLICA_NAME) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS, "A replica's name has 1 to %d characters".formatted(LONGEST_REPLICA_NAME));
        }
        Enrollment enrollment = new Enrollment(environment, keeper(), exchange);
        TableState empty = mergeTree.prepare(environment, definition, true);
        for (int attempt = 1; ; attempt++) {
            try {
                return join(environment, enrollment.enroll(checkedPath, replicaName, empty));
            } catch (PandoException e) {
                // The table's last replica left between our look at the log and our joining it.
                if (e.code() != ErrorCode.TABLE_IS_DROPPED || attempt == JOIN_ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    /** Opens a replica without waiting for ZooKeeper. It serves reads at once, and takes writes when it is connected. */
    public ReplicatedTable open(TableEnvironment environment) {
        TableRuntime runtime = mergeTree.newRuntime(environment);
        ReplicaLog log = new ReplicaLog(runtime, keeper(), exchange, logPool, fetchPool);
        log.start(Optional.of(log.identity().instance()));
        return ReplicatedTable.started(runtime, log);
    }

    /** Ends the background threads. The tables are closed first. */
    @Override
    public void close() {
        exchange.close();
        logPool.close();
        fetchPool.close();
    }

    private ReplicatedTable join(TableEnvironment environment, Optional<Hash128> replacedInstance) {
        TableRuntime runtime = mergeTree.newRuntime(environment);
        ReplicaLog log = new ReplicaLog(runtime, keeper(), exchange, logPool, fetchPool);
        ReplicatedTable table = ReplicatedTable.started(runtime, log);
        try {
            log.start(replacedInstance).await().orThrow();
            log.awaitPresence(seams.clock().deadline(PRESENCE_TIMEOUT));
            return table;
        } catch (RuntimeException e) {
            table.close();
            throw e;
        }
    }

    private Keeper keeper() {
        return seams.keeper()
                .orElseThrow(() -> new PandoException(
                        ErrorCode.NO_ZOOKEEPER,
                        "A replicated table needs ZooKeeper, and this node's configuration names none"));
    }
}
