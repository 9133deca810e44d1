package dev.pando.internal.zookeeper;

import static java.util.Objects.requireNonNull;

import dev.pando.core.internal.failure.Failures;
import dev.pando.core.internal.jdk.DaemonThreads;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/**
 * Keeps track of the threads of a library that takes no thread factory. A thread inherits its group and its daemon
 * status from the thread that makes it, so the library is called on a daemon thread of this group.
 */
final class DaemonGroup {
    private final ThreadGroup group;

    DaemonGroup(String name) {
        this.group = new ThreadGroup(name);
    }

    /** Runs {@code work} in the group, and waits for it through interrupts. */
    <T> T call(Supplier<T> work) {
        try {
            return CompletableFuture.supplyAsync(work, this::start).join();
        } catch (CompletionException failure) {
            throw Failures.asError(requireNonNull(failure.getCause()));
        }
    }

    private void start(Runnable work) {
        Thread thread = new Thread(group, work, group.getName());
        thread.setDaemon(true);
        thread.start();
    }

    /** Runs {@code shutdown} in the group, out of the reach of interrupts, and waits for every thread to end. */
    void stop(Runnable shutdown) {
        call(() -> {
            shutdown.run();
            return true;
        });
        Thread[] alive = new Thread[2 * group.activeCount() + 1];
        DaemonThreads.awaitEnd(Arrays.asList(alive).subList(0, group.enumerate(alive)));
    }
}
