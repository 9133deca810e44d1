package dev.pando.core.internal.jdk;

import dev.pando.core.internal.seam.Deadline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes daemon threads and remembers them, so that their owner can wait until the last one is gone. */
public final class DaemonThreads implements ThreadFactory {
    private static final Logger LOG = LoggerFactory.getLogger(DaemonThreads.class);
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final String prefix;
    private final List<Thread> threads = new ArrayList<>();
    private long made;

    public DaemonThreads(String prefix) {
        this.prefix = prefix;
    }

    @Override
    public synchronized Thread newThread(Runnable work) {
        threads.removeIf(thread -> thread.getState() == Thread.State.TERMINATED);
        made++;
        Thread thread = new Thread(null, work, prefix + "-" + made, 0, /* inheritThreadLocals= */ false);
        thread.setDaemon(true);
        threads.add(thread);
        return thread;
    }

    /** Waits for the threads that were made here, which have been told to end. */
    public void awaitEnd() {
        awaitEnd(others());
    }

    /** Waits, through interrupts, for threads that were told to end. Any that is alive after ten seconds is logged. */
    public static void awaitEnd(List<Thread> ending) {
        Deadline deadline = new JdkClock().deadline(PATIENCE);
        boolean interrupted = false;
        for (Thread thread : ending) {
            while (thread.isAlive() && !deadline.hasPassed()) {
                try {
                    TimeUnit.NANOSECONDS.timedJoin(thread, deadline.remaining().toNanos());
                } catch (InterruptedException interrupt) {
                    interrupted = true;
                }
            }
            if (thread.isAlive()) {
                LOG.warn("Thread {} is still running {} s after it was told to end", thread, PATIENCE.toSeconds());
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized List<Thread> others() {
        List<Thread> others = new ArrayList<>(threads);
        others.remove(Thread.currentThread());
        return others;
    }
}
