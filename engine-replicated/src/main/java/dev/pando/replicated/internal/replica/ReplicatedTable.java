package dev.pando.replicated.internal.replica;

import dev.pando.core.internal.execution.QueryContext;
import dev.pando.mergetree.internal.log.TableRuntime;
import dev.pando.mergetree.internal.table.MergeTreeTable;

/** One replica of a ReplicatedMergeTree table: a MergeTree table whose log is in ZooKeeper. */
public final class ReplicatedTable extends MergeTreeTable {
    private final TableRuntime runtime;
    private final ReplicaLog log;

    private ReplicatedTable(TableRuntime runtime, ReplicaLog log) {
        super(runtime, log);
        this.runtime = runtime;
        this.log = log;
    }

    static ReplicatedTable started(TableRuntime runtime, ReplicaLog log) {
        ReplicatedTable table = new ReplicatedTable(runtime, log);
        table.start();
        return table;
    }

    public String zooKeeperPath() {
        return log.identity().path();
    }

    public String replicaName() {
        return log.identity().name();
    }

    /** Runs SYSTEM SYNC REPLICA: waits until this replica serves every change that was committed before the call. */
    public void sync(QueryContext context) {
        log.catchUp(runtime.deadline(context));
    }

    /** Waits until {@link #definition} reflects every ALTER that was committed before the call. */
    public void refreshDefinition() {
        log.refreshState();
    }

    /** Stops or starts fetching parts from other replicas, until the node restarts. */
    public void setFetchesStopped(boolean stopped) {
        log.setFetchesStopped(stopped);
    }

    public ReplicaStatus status() {
        return log.status();
    }
}
