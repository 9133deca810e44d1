package dev.pando.mergetree.internal.index;

import dev.pando.core.column.Column;
import dev.pando.core.type.DataType;
import dev.pando.core.type.FloatType;
import org.jspecify.annotations.Nullable;

/**
 * What one element of a key may be in a run of rows.
 *
 * @param present the values other than NULL and NaN, or null if there are none
 * @param mayBeMissing whether NULL or NaN may occur
 */
record Span(@Nullable Range present, boolean mayBeMissing) {
    /** Returns the values that sort between two ends, which may be NULL or NaN; an end that is null is no limit. */
    static Span between(@Nullable Value low, @Nullable Value high, boolean inclusive, DataType type) {
        if (low != null && low.isMissing()) {
            return new Span(null, true);
        }
        if (high == null || high.isMissing()) {
            return new Span(
                    new Range(low, inclusive, null, false), type.isNullable() || type.nonNull() instanceof FloatType);
        }
        return new Span(new Range(low, inclusive, high, inclusive), false);
    }

    /** Returns the values from one row of a column to another, both included. */
    static Span ofRows(Column column, int lowRow, int highRow) {
        return between(Value.of(column, lowRow), Value.of(column, highRow), true, column.type());
    }
}
