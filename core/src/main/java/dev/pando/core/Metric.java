package dev.pando.core;

/** One figure of a node, which any thread may read. */
public interface Metric {
    /** Returns ClickHouse's name for it, such as {@code PartsActive}. */
    String name();

    String description();

    /** Returns whether it counts events since the node opened, and so only grows. */
    boolean isCounter();

    /** Returns the current value. */
    long value();
}
