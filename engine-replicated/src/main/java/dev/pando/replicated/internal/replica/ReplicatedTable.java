package dev.pando.replicated.internal.replica;

import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.mergetree.internal.log.TableRuntime;
import dev.pando.mergetree.internal.table.MergeTreeTable;

/** One replica of a ReplicatedMergeTree table: a MergeTree table whose log is in ZooKeeper. */
public final class ReplicatedTable extends MergeTreeTable {
    private final ReplicaLog log;

    private ReplicatedTable(TableRuntime runtime, ReplicaLog log) {
        super(runtime, log);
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
        log.catchUp(context);
    }

    /** Identifies the log that this replica shares with the others. */
    public Hash128 incarnation() {
        return log.identity().incarnation();
    }

    /** Waits until this replica knows of every change that was committed before the call; parts may still be missing. */
    public void pullLog() {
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
