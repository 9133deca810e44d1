package dev.pando.internal.process;

import java.time.Duration;

/** What a statement has taken and given so far. */
public record Usage(
        Duration elapsed,
        long readRows,
        long readBytes,
        long expectedRows,
        long writtenRows,
        long writtenBytes,
        long resultRows,
        long peakMemory) {}
