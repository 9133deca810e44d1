package dev.pando.core;

import java.util.function.LongSupplier;

/**
 * One figure of a node, under ClickHouse's name for it. Any thread may read it.
 *
 * @param isCounter whether it counts events since the node opened, and so only grows
 */
public record Metric(String name, String description, boolean isCounter, LongSupplier source) {
    /** Returns the current value. */
    public long value() {
        return source.getAsLong();
    }
}
