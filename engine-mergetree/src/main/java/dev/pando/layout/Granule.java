package dev.pando.layout;

import dev.pando.core.column.Column;

/**
 * A run of rows to write, whose columns are computed when they are asked for. Different threads may ask for different
 * columns at once. It costs least memory to take one column from every granule, in order, before the next column.
 */
public interface Granule {
    /** Returns the number of rows, which is at least one. */
    int rows();

    /** Returns the values of a column, in any of the forms that a {@link Column} has. Ask once for each column. */
    Column column(StoredColumn column);
}
