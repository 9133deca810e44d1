package dev.pando.mergetree.internal.lifecycle;

import static java.util.Objects.requireNonNull;

import dev.pando.core.internal.seam.Disk;
import dev.pando.core.table.TableName;
import dev.pando.mergetree.internal.activity.Activity;
import dev.pando.mergetree.internal.log.TableLog;
import dev.pando.mergetree.internal.log.TableRuntime;
import dev.pando.mergetree.internal.state.Change;
import dev.pando.mergetree.internal.state.TableState;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** One table, as the commands on whole parts need it. */
record OpenTable(TableRuntime runtime, TableLog log, Activity activity) {
    /** Returns what identifies the table on this node, whatever it is renamed to: the name of its directory. */
    String id() {
        return requireNonNull(directory().getFileName()).toString();
    }

    Path directory() {
        return runtime.environment().directory();
    }

    Disk disk() {
        return runtime.seams().disk();
    }

    TableName name() {
        return runtime.name();
    }

    TableState state() {
        return runtime.store().view().state();
    }

    void commit(Change change) {
        activity.record(runtime.commit(log, change));
    }

    /** Ends any doubt about earlier changes: once a later one is in the log, they are in the state or never will be. */
    void resolveDoubts() {
        // It changes nothing, and a removal is let through even when the disk is full.
        commit(new Change.RemoveParts(List.of(), Optional.empty(), Optional.empty()));
    }
}
