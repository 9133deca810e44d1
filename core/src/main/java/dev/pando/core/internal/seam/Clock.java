package dev.pando.core.internal.seam;

import java.time.Duration;
import java.time.Instant;

/** The seam to time. */
public interface Clock {
    /** Returns the wall-clock time, which may jump and may differ between nodes. */
    Instant now();

    /** Returns a count of nanoseconds that never goes back. Only differences mean anything. */
    long nanoTime();

    /** Returns the moment that lies {@code timeout} ahead. */
    default Deadline deadline(Duration timeout) {
        return new Deadline(this, timeout);
    }
}
