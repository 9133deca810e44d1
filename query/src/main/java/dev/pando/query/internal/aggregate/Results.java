package dev.pando.query.internal.aggregate;

import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.sort.RowSorter;
import dev.pando.core.internal.sort.SortKey;
import dev.pando.core.type.FloatType;
import java.util.List;

/** Appends the results that are arrays or tuples. */
final class Results {
    private Results() {}

    /** Appends the first {@code count} of some rows of a column as one array. */
    static void appendArray(Column values, int[] rows, int count, ColumnBuilder results) {
        appendArray(values.take(rows, count), results);
    }

    static void appendArray(Column elements, ColumnBuilder results) {
        ArrayColumn.Builder arrays = (ArrayColumn.Builder) results;
        arrays.elements().appendRange(elements, 0, elements.size());
        arrays.endValue();
    }

    static void appendDouble(double value, ColumnBuilder results) {
        ((DoubleColumn.Builder) results).append(results.type() == FloatType.FLOAT32 ? (double) (float) value : value);
    }

    static void appendLong(long value, ColumnBuilder results) {
        ((LongColumn.Builder) results).append(value);
    }

    static int[] ascending(Column values) {
        return RowSorter.sort(List.of(SortKey.ascending(values)), values.size());
    }
}
