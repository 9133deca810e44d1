package dev.pando.replicated.internal.exchange;

import dev.pando.core.internal.seam.Seams;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/** Keeps the transfers that share it below a number of bytes a second. Any thread may use it. */
public final class Throttle {
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    private final Seams seams;
    private final LongSupplier bytesPerSecond;

    /** When the bytes that have passed so far are paid for. */
    private final AtomicLong freeAtNanos;

    /** Takes the current limit, which is 0 for none. */
    public Throttle(Seams seams, LongSupplier bytesPerSecond) {
        this.seams = seams;
        this.bytesPerSecond = bytesPerSecond;
        this.freeAtNanos = new AtomicLong(seams.clock().nanoTime());
    }

    /** Returns how many of {@code wanted} bytes may pass, after waiting for them. A wait is short, so that the peer hears something. */
    int admit(int wanted) {
        long limit = bytesPerSecond.getAsLong();
        if (limit == 0) {
            return wanted;
        }
        int admitted = (int) Math.max(1, Math.min(wanted, limit / 10));
        long now = seams.clock().nanoTime();
        long cost = admitted * NANOS_PER_SECOND / limit;
        long end = freeAtNanos.updateAndGet(freeAt -> (freeAt - now > 0 ? freeAt : now) + cost);
        seams.scheduler().sleep(Duration.ofNanos(end - now));
        return admitted;
    }
}
