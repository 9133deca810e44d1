package dev.pando.core.internal.jdk;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.failure.Failures;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.core.internal.seam.Scheduler;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Runs work on daemon threads, which are reused and end after a minute without work. */
public final class JdkScheduler implements Scheduler, AutoCloseable {
    private final String prefix;
    private final int parallelism;
    private final DaemonThreads threads;
    private final ExecutorService executor;
    private final SecureRandom random = new SecureRandom();

    public JdkScheduler(String threadNamePrefix) {
        this(threadNamePrefix, Runtime.getRuntime().availableProcessors());
    }

    public JdkScheduler(String threadNamePrefix, int parallelism) {
        this.prefix = threadNamePrefix;
        this.parallelism = parallelism;
        this.threads = new DaemonThreads(threadNamePrefix);
        this.executor = Executors.newCachedThreadPool(threads);
    }

    /** Fails with ABORTED once this scheduler is closed. */
    @Override
    public <T> Task<T> start(String name, Supplier<T> work) {
        CompletableFuture<Supplier<T>> outcome = new CompletableFuture<>();
        try {
            executor.execute(() -> outcome.complete(runNamed(name, work)));
        } catch (RejectedExecutionException closed) {
            throw new PandoException(ErrorCode.ABORTED, "Cannot start " + name + ": the node is closed", closed);
        }
        return () -> outcome.join().get();
    }

    /** Returns a supplier that repeats the outcome of the work: it returns the same value, or throws the same thing. */
    private <T> Supplier<T> runNamed(String name, Supplier<T> work) {
        Thread thread = Thread.currentThread();
        String idleName = thread.getName();
        try {
            thread.setName(prefix + "-" + name);
            T result = work.get();
            return () -> result;
        } catch (Throwable failure) {
            return () -> {
                if (failure instanceof Error error) {
                    throw error;
                }
                throw failure instanceof RuntimeException unchecked ? unchecked : Failures.asError(failure);
            };
        } finally {
            thread.setName(idleName);
        }
    }

    @Override
    public Monitor newMonitor() {
        return new JdkMonitor();
    }

    @Override
    public void sleep(Duration duration) {
        try {
            TimeUnit.NANOSECONDS.sleep(TimeUnit.NANOSECONDS.convert(duration));
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            throw new PandoException(ErrorCode.QUERY_WAS_CANCELLED, "Interrupted while sleeping", interrupt);
        }
    }

    @Override
    public long randomLong() {
        return random.nextLong();
    }

    @Override
    public int parallelism() {
        return parallelism;
    }

    @Override
    public boolean isInterrupted() {
        return Thread.currentThread().isInterrupted();
    }

    /** Interrupts the work that is still running, and waits a bounded time for every thread to end. */
    @Override
    public void close() {
        executor.shutdownNow();
        threads.awaitEnd();
    }
}
