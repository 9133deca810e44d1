package dev.pando.core.internal.jdk;

import dev.pando.core.internal.seam.Clock;
import java.time.Instant;

/** The system's clocks. */
public final class JdkClock implements Clock {
    @Override
    public Instant now() {
        return Instant.now();
    }

    @Override
    public long nanoTime() {
        return System.nanoTime();
    }
}
