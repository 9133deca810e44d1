package dev.pando.testkit.internal.seam.scheduler;

import java.time.Duration;
import java.util.SplittableRandom;

/** How long messages take: any time between two bounds. */
public record Latency(Duration least, Duration most) {
    /** That of a local network. */
    public static final Latency LOCAL = new Latency(Duration.ofNanos(100_000), Duration.ofMillis(2));

    public Latency {
        if (least.isNegative() || least.compareTo(most) > 0) {
            throw new IllegalArgumentException("No delay lies between %s and %s".formatted(least, most));
        }
    }

    public Duration draw(SplittableRandom random) {
        return Duration.ofNanos(random.nextLong(least.toNanos(), most.toNanos() + 1));
    }
}
