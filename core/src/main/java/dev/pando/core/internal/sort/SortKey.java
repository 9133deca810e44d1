package dev.pando.core.internal.sort;

import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.ConstantColumn;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.column.TupleColumn;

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
        boolean isMissing =
                order > 0 ? isMissing(column, row, other, otherRow) : isMissing(other, otherRow, column, row);
        return (isMissing ? nullsFirst : descending) ? -order : order;
    }

    /** Returns whether the greater of two values is NULL or NaN where they first differ. */
    private static boolean isMissing(Column greater, int row, Column less, int lessRow) {
        if (greater instanceof ArrayColumn left && less instanceof ArrayColumn right) {
            for (int i = 0; i < Math.min(left.length(row), right.length(lessRow)); i++) {
                int at = left.offsets()[row] + i;
                int otherAt = right.offsets()[lessRow] + i;
                if (left.elements().compare(at, right.elements(), otherAt) != 0) {
                    return isMissing(left.elements(), at, right.elements(), otherAt);
                }
            }
        } else if (greater instanceof TupleColumn left && less instanceof TupleColumn right) {
            for (int i = 0; i < left.elements().size(); i++) {
                if (left.elements().get(i).compare(row, right.elements().get(i), lessRow) != 0) {
                    return isMissing(
                            left.elements().get(i), row, right.elements().get(i), lessRow);
                }
            }
        }
        return isNullOrNaN(greater, row);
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
