package dev.pando.layout;

/**
 * How one column of a part is stored.
 *
 * @param encoding for people, such as {@code delta (12), packed (3)}
 */
public record ColumnStorage(long bytes, String encoding) {}
