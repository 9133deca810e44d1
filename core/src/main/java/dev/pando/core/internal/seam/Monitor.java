package dev.pando.core.internal.seam;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** A reentrant lock with one condition: the seams' stand-in for {@code synchronized}, {@code wait} and {@code notify}. */
public interface Monitor {
    void lock();

    void unlock();

    /**
     * Gives up the lock, which the caller holds, until a signal or the timeout; it may also wake for no reason. An
     * interrupt ends the wait with QUERY_WAS_CANCELLED, and stays set.
     */
    void await(Duration timeout);

    /** Wakes every waiter. The caller holds the lock. */
    void signalAll();

    /** Wakes at least one waiter, where any one can do what is waited for. The caller holds the lock. */
    default void signalOne() {
        signalAll();
    }

    /** Runs {@code action} under the lock. */
    default void run(Runnable action) {
        lock();
        try {
            action.run();
        } finally {
            unlock();
        }
    }

    /** Computes a value under the lock. */
    default <T> T call(Supplier<T> action) {
        lock();
        try {
            return action.get();
        } finally {
            unlock();
        }
    }

    /** Runs {@code change} under the lock, then wakes every waiter. */
    default void update(Runnable change) {
        run(() -> {
            change.run();
            signalAll();
        });
    }

    /** Waits until {@code condition}, which is tested under the lock, holds. Returns false if the deadline came first. */
    default boolean awaitUntil(BooleanSupplier condition, Deadline deadline) {
        return call(() -> {
            while (!condition.getAsBoolean()) {
                if (deadline.hasPassed()) {
                    return false;
                }
                await(deadline.remaining());
            }
            return true;
        });
    }

    /** Waits with no time limit, for a condition that another thread of this node is certain to bring about. */
    default void awaitUntil(BooleanSupplier condition) {
        run(() -> {
            while (!condition.getAsBoolean()) {
                await(Duration.ofDays(1));
            }
        });
    }
}
