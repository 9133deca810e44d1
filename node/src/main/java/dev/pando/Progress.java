package dev.pando;

import java.time.Duration;

/**
 * How far a statement has come, on this node.
 *
 * @param readRows the rows read from tables, or from the data of an INSERT
 * @param readBytes their size in memory
 * @param totalRows the rows that are known to be read in all, which may grow, and is at least {@code readRows}
 */
public record Progress(long readRows, long readBytes, long totalRows, Duration elapsed) {}
