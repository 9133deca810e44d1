package dev.pando.mergetree.internal.log;

import dev.pando.core.PandoException;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.seam.Deadline;
import dev.pando.mergetree.internal.state.Change;
import dev.pando.mergetree.internal.state.Transition;
import java.util.List;
import java.util.function.Supplier;

/** Orders a table's changes durably, applies them, and publishes each new view to the table's part store. */
public interface TableLog extends AutoCloseable {
    /**
     * Commits a change. When this returns, the store's view includes it.
     *
     * @throws PandoException UNKNOWN_STATUS_OF_INSERT if the change may yet turn out to be committed; with any other
     *     code, it is not and never will be
     */
    Transition append(Change change);

    /** Starts to commit changes, in one write if it can. Each result gives what {@link #append} would, and all must be asked. */
    default List<Supplier<Transition>> appendAll(List<Change> changes) {
        return changes.stream()
                .<Supplier<Transition>>map(change -> () -> append(change))
                .toList();
    }

    /** Waits, for a bounded time, until there is a point in writing an insert's parts, or fails. */
    default void beforeInsert(QueryContext context) {}

    /** Returns whether an insert must be on several replicas, or fails if too few are running for that. */
    default boolean needsQuorum(QueryContext context) {
        return false;
    }

    /** As {@link #append}, for an insert that {@linkplain #needsQuorum needs a quorum}. */
    default Transition appendWithQuorum(Change insert, QueryContext context) {
        return append(insert);
    }

    /** Waits, for a bounded time, for what a query should not run without. */
    default void beforeRead(QueryContext context) {}

    /** Waits until the view's state has every change that was committed before the call; parts may still be missing. */
    default void refreshState() {}

    /** Waits until every replica, or every one that is running, serves all that was committed before the call. */
    default void awaitReplicas(boolean onlyActive, QueryContext context) {}

    /** Returns whether it falls to this node to start merges and mutations. */
    default boolean choosesRewrites() {
        return true;
    }

    /** Tells the log that merges were stopped or started. */
    default void onMergesSwitched() {}

    /** Takes this node out of the table's replicas, before its files are deleted. */
    default void leave(Deadline deadline) {}

    @Override
    void close();
}
