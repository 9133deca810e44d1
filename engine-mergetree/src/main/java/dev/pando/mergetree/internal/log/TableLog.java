package dev.pando.mergetree.internal.log;

import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.seam.Deadline;
import dev.pando.mergetree.internal.state.Change;
import dev.pando.mergetree.internal.state.Transition;

/** Orders a table's changes durably, applies them, and publishes each new view to the table's part store. */
public interface TableLog extends AutoCloseable {
    /**
     * Commits a change. When this returns, the store's view includes it.
     *
     * @throws PandoException UNKNOWN_STATUS_OF_INSERT if the change may yet turn out to be committed; with any other
     *     code, it is not and never will be
     */
    Transition append(Change change);

    /** Waits until the view's state has every change that was committed before the call; parts may still be missing. */
    default void refreshState() {}

    /** Waits until every replica serves the outcome of every change that was committed before the call. */
    default void awaitAllReplicas(QueryContext context) {}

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
