package dev.pando.replicated.internal.log;

/** The encoded state that a log's entries up to a position lead to. */
@SuppressWarnings("ArrayRecordComponent") // A carrier of bytes that is never compared.
public record Checkpoint(LogPosition position, byte[] state) {}
