package dev.pando.core.internal.sort;

import dev.pando.core.column.Column;
import dev.pando.core.column.ConstantColumn;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.NullableColumn;

/** A column to sort by. Whichever the direction, NaN lies between the numbers and NULL. */
public record SortKey(Column column, boolean descending, boolean nullsFirst) {
    public static SortKey ascending(Column column) {
        return new SortKey(column, false, false);
    }

    /** Compares a row of this key's column with a row of {@code other}, a column of the same type. */
    public int compare(int row, Column other, int otherRow) {
        int order = column.compare(row, other, otherRow);
        if (descending == nullsFirst || order == 0) {
            return descending ? -order : order;
        }
        // Column.compare puts NaN and NULL last, so the greater of the two rows is the one that may be either.
        boolean isMissing = order > 0 ? isNullOrNaN(column, row) : isNullOrNaN(other, otherRow);
        return (isMissing ? nullsFirst : descending) ? -order : order;
    }

    private static boolean isNullOrNaN(Column column, int row) {
        if (column instanceof ConstantColumn constant) {
            return isNullOrNaN(constant.value(), 0);
        }
        if (column instanceof NullableColumn nullable) {
            return nullable.isNull(row) || isNullOrNaN(nullable.values(), row);
        }
        return column instanceof DoubleColumn doubles && Double.isNaN(doubles.values()[row]);
    }
}
