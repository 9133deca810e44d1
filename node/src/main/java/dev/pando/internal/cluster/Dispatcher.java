package dev.pando.internal.cluster;

import dev.pando.core.internal.execution.QueryControl;
import java.time.Duration;
import java.util.List;

/** A way of getting a task to its hosts. */
interface Dispatcher extends AutoCloseable {
    /** How long the initiator waits, and for whom. A timeout of zero asks for no reports. */
    record Patience(Duration timeout, boolean waitsForAbsentHosts, QueryControl control) {}

    /** Starts taking tasks. */
    void start();

    /** Returns a report of each host, in the task's order. */
    List<HostReport> dispatch(ClusterTask task, Patience patience);

    /** Returns the tasks that are remembered, oldest first. */
    default List<QueuedTask> queue() {
        return List.of();
    }

    /** Returns what an operator should know of, since the node was opened. */
    default List<String> warnings() {
        return List.of();
    }

    @Override
    void close();
}
