package dev.pando.internal.cluster;

import java.time.Duration;
import java.util.List;

/** A way of getting a task to its hosts. */
interface Dispatcher extends AutoCloseable {
    /** Starts taking tasks. */
    void start();

    /** Returns the results of the hosts that have finished within the timeout. */
    List<HostResult> dispatch(ClusterTask task, Duration timeout);

    @Override
    void close();
}
