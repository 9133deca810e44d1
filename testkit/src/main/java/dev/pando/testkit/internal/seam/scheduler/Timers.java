package dev.pando.testkit.internal.seam.scheduler;

import dev.pando.core.internal.seam.Registration;
import java.time.Duration;
import java.util.Comparator;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Virtual time, and the actions that wait for it. Those that are due together run in the order they were set. */
final class Timers {
    private final NavigableMap<Due, Runnable> actions =
            new TreeMap<>(Comparator.comparingLong(Due::nanos).thenComparingLong(Due::sequence));
    private long nowNanos;
    private long sequence;

    private record Due(long nanos, long sequence) {}

    long nowNanos() {
        return nowNanos;
    }

    Registration after(Duration delay, Runnable action) {
        Due due = new Due(Math.addExact(nowNanos, Math.max(0, delay.toNanos())), sequence++);
        actions.put(due, action);
        return () -> actions.remove(due);
    }

    void advance(long nanos) {
        nowNanos += nanos;
        while (!actions.isEmpty() && actions.firstKey().nanos() <= nowNanos) {
            actions.pollFirstEntry().getValue().run();
        }
    }

    /** Jumps to the next action and runs it, or returns false if there is none. */
    boolean jump() {
        if (actions.isEmpty()) {
            return false;
        }
        advance(Math.max(0, actions.firstKey().nanos() - nowNanos));
        return true;
    }
}
