package dev.pando.internal.process;

import java.time.Instant;

/**
 * A statement that has ended.
 *
 * @param text its beginning, if it is long
 * @param error the message of the failure that {@code errorCode} names, or empty with 0
 */
public record FinishedQuery(
        String id,
        String text,
        QueryKind kind,
        String database,
        Instant startedAt,
        Usage usage,
        int errorCode,
        String error) {}
