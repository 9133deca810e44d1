package dev.pando.internal.http;

import dev.pando.core.internal.jdk.DaemonThreads;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.util.thread.ScheduledExecutorScheduler;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The daemon threads of one Jetty server or client. */
final class JettyThreads {
    private static final Logger LOG = LoggerFactory.getLogger(JettyThreads.class);

    /** High, because a handler may wait for a call that comes back to this node. */
    static final int MAX_THREADS = 1024;

    private static final int MIN_THREADS = 2;
    private static final int IDLE_MILLIS = 60_000;
    private static final int RESERVED_THREADS = 1;

    /** The pool interrupts the handlers that are still running after half of this time. */
    private static final int STOP_MILLIS = 200;

    private final DaemonThreads threads;
    private final QueuedThreadPool pool;
    private final ScheduledThreadPoolExecutor timer;

    JettyThreads(String prefix) {
        threads = new DaemonThreads(prefix);
        pool = new QueuedThreadPool(MAX_THREADS, MIN_THREADS, IDLE_MILLIS, RESERVED_THREADS, null, null, threads);
        pool.setStopTimeout(STOP_MILLIS);
        timer = new ScheduledThreadPoolExecutor(1, threads);
        timer.setRemoveOnCancelPolicy(true);
    }

    QueuedThreadPool pool() {
        return pool;
    }

    ScheduledExecutorScheduler newScheduler() {
        return new ScheduledExecutorScheduler(timer);
    }

    /** Stops the component that uses these threads, and waits for them to end. */
    void stop(LifeCycle component) {
        // Jetty gives up halfway when the stopping thread is interrupted.
        boolean interrupted = Thread.interrupted();
        try {
            component.stop();
        } catch (Exception failure) {
            LOG.warn("Cannot stop {}", component, failure);
        }
        timer.shutdownNow();
        threads.awaitEnd();
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
