package dev.pando.testkit.internal.seam.scheduler;

import dev.pando.core.internal.seam.Registration;
import java.time.Duration;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Virtual time, and the actions that wait for it. Those that are due together run in the order they were set. */
final class Timers {
    private final NavigableMap<Due, Runnable> actions = new TreeMap<>();
    private long nowNanos;
    private long sequence;

    /** No action is due before this, so most steps need not look. */
    private long quietUntilNanos;

    private record Due(long nanos, long sequence) implements Comparable<Due> {
        @Override
        public int compareTo(Due other) {
            return nanos != other.nanos ? Long.compare(nanos, other.nanos) : Long.compare(sequence, other.sequence);
        }
    }

    long nowNanos() {
        return nowNanos;
    }

    Registration after(Duration delay, Runnable action) {
        Due due = new Due(Math.addExact(nowNanos, Math.max(0, delay.toNanos())), sequence++);
        actions.put(due, action);
        quietUntilNanos = Math.min(quietUntilNanos, due.nanos());
        return () -> actions.remove(due);
    }

    void advance(long nanos) {
        nowNanos += nanos;
        if (nowNanos < quietUntilNanos) {
            return;
        }
        while (!actions.isEmpty() && actions.firstKey().nanos() <= nowNanos) {
            actions.pollFirstEntry().getValue().run();
        }
        quietUntilNanos =
                actions.isEmpty() ? Long.MAX_VALUE : actions.firstKey().nanos();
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
