package dev.pando.core.internal.seam;

import java.time.Duration;
import java.util.function.Supplier;

/** The seam to threads, locks and randomness. */
public interface Scheduler {
    /** Starts {@code work} at once on a thread of its own. Callers bound how many they start. */
    <T> Task<T> start(String name, Supplier<T> work);

    /** Starts work that has no result. */
    default Task<Boolean> run(String name, Runnable work) {
        return start(name, () -> {
            work.run();
            return true;
        });
    }

    Monitor newMonitor();

    /** Pauses the calling thread. An interrupt ends the pause with QUERY_WAS_CANCELLED, and stays set. */
    void sleep(Duration duration);

    /** Returns 64 random bits, good enough for identifiers that must not collide between nodes. */
    long randomLong();

    /** Returns how many threads can make progress at once. */
    int parallelism();

    /** Returns whether the application has interrupted the calling thread. */
    default boolean isInterrupted() {
        return false;
    }

    /** Returns the hook through which a test follows this node. */
    default Probe probe() {
        return Probe.NONE;
    }

    /** Work that was started on another thread. */
    interface Task<T> {
        /**
         * Waits for the work to end, through interrupts too, and returns its result or throws what it threw. Whatever
         * the work wrote is visible afterwards.
         */
        T join();
    }
}
