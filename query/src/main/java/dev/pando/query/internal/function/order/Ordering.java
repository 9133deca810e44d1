package dev.pando.query.internal.function.order;

import dev.pando.core.column.Column;
import dev.pando.core.type.DataType;
import java.time.ZoneId;
import java.util.Optional;

/** Compares values of two flat columns, whose types it was made for. */
public interface Ordering {
    /** The outcome when a value is NaN. */
    int UNORDERED = 2;

    /** Returns -1, 0, 1 or {@link #UNORDERED}. */
    int compare(Column left, int leftRow, Column right, int rightRow);

    /**
     * Returns the ordering between two plain types, if they have one. NULL equals NULL and follows all values, as does
     * NaN inside an array.
     */
    static Optional<Ordering> between(DataType left, DataType right, ZoneId zone) {
        return Optional.ofNullable(Orderings.between(left, right, zone));
    }
}
