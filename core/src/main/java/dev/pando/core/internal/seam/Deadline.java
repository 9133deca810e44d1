package dev.pando.core.internal.seam;

import java.time.Duration;

/** A moment on the monotonic clock, shared by the steps of one bounded wait. */
public final class Deadline {
    /** Longer timeouts are cut to this, so that nanoseconds cannot overflow. */
    private static final Duration LONGEST = Duration.ofDays(36_500);

    private final Clock clock;
    private final long endNanos;

    Deadline(Clock clock, Duration timeout) {
        this.clock = clock;
        this.endNanos = clock.nanoTime() + (timeout.compareTo(LONGEST) > 0 ? LONGEST : timeout).toNanos();
    }

    /** Returns the time left, or zero. */
    public Duration remaining() {
        return Duration.ofNanos(Math.max(0, endNanos - clock.nanoTime()));
    }

    public boolean hasPassed() {
        return remaining().isZero();
    }
}
