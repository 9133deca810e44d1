package dev.pando.replicated.internal.table;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.mergetree.internal.lifecycle.PartSelection;
import dev.pando.mergetree.internal.log.TableRuntime;
import dev.pando.mergetree.internal.state.PartName;
import dev.pando.mergetree.internal.table.MergeTreeTable;
import dev.pando.replicated.internal.inventory.Inventory;
import dev.pando.replicated.internal.replica.ReplicaActivity;
import dev.pando.replicated.internal.replica.ReplicaLog;
import dev.pando.replicated.internal.replica.ReplicaStatus;
import dev.pando.replicated.internal.replica.Restoration;
import dev.pando.replicated.internal.state.LogItem;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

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

    /** Identifies the log that this replica shares with the others. */
    public Hash128 incarnation() {
        return log.identity().incarnation();
    }

    /** Waits until this replica serves every change that was committed before the call, with or without the merges. */
    public void sync(boolean withMerges, QueryContext context) {
        log.catchUp(
                withMerges ? Inventory.Standing::servedThrough : Inventory.Standing::rowsThrough,
                ErrorCode.TIMEOUT_EXCEEDED,
                context);
    }

    /** Waits until this replica knows of every change that was committed before the call; parts may still be missing. */
    public void pullLog() {
        log.refreshState();
    }

    /** Stops or starts some work, until the table is opened again. */
    public void setStopped(ReplicaActivity activity, boolean stopped) {
        log.setStopped(activity, stopped);
    }

    /** While pulling is stopped, lets the replica apply one more entry of the log, in the background. */
    public void pullOneEntry() {
        log.pullOneEntry();
    }

    /** Returns the items that the log has not trimmed, oldest first. */
    public List<LogItem> readLog() {
        return log.readLog();
    }

    /** Returns how far behind its rows may be, without asking ZooKeeper. */
    public Duration delay() {
        return log.delay();
    }

    public ReplicaStatus status() {
        return log.status();
    }

    /**
     * Runs SYSTEM RESTORE REPLICA.
     *
     * @param reopen closes this table, runs its argument, and opens the table again
     */
    public void restore(Function<Runnable, ReplicatedTable> reopen, QueryContext context) {
        Restoration restoration = log.planRestore().orElse(null);
        if (restoration == null) {
            return;
        }
        List<PartName> aside = restoration.partsToSetAside();
        lifecycle().copyToDetached(aside);
        ReplicatedTable restored = reopen.apply(restoration::rewriteJournal);
        restored.pullLog();
        List<PartName> left = new ArrayList<>();
        for (PartName part : aside) {
            if (restoration.isAhead() && restored.log.reclaim(part)) {
                restored.lifecycle().attach(PartSelection.ofPart(part.toString()), context);
            } else {
                left.add(part);
            }
        }
        if (!left.isEmpty()) {
            throw new PandoException(
                    ErrorCode.UNFINISHED,
                    "%s takes writes again, but its parts %s are detached, since the table may have some of their rows already. ATTACH PART adds one"
                            .formatted(name(), left));
        }
    }
}
