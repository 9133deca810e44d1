package dev.pando.layout;

import dev.pando.core.column.Column;
import java.util.Optional;

/**
 * The values from one to another, in the order of {@link Column#compare}. Each end is a column of one row, of the stored
 * column's type, and is included. An end that is absent is open.
 */
public record ValueRange(Optional<Column> least, Optional<Column> greatest) {
    /** Returns whether some value from one row to another of a column lies within this range. */
    public boolean overlaps(Column values, int lowRow, int highRow) {
        return (least.isEmpty() || values.compare(highRow, least.get(), 0) >= 0)
                && (greatest.isEmpty() || values.compare(lowRow, greatest.get(), 0) <= 0);
    }
}
