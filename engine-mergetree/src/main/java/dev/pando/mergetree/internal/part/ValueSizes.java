package dev.pando.mergetree.internal.part;

import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Block;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.ConstantColumn;
import dev.pando.core.column.DictionaryColumn;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.column.WideColumn;
import java.util.Arrays;

/**
 * Measures values as they would be in flat columns. Unlike {@link Column#byteSize}, the result depends on the values
 * alone, so it may decide where granules end.
 */
public final class ValueSizes {
    private ValueSizes() {}

    /** Returns the bytes of the rows from {@code from} up to, and without, {@code to}. */
    public static long of(Column column, int from, int to) {
        long rows = (long) to - from;
        if (column instanceof ConstantColumn constant) {
            return rows * of(constant.value(), 0, 1);
        }
        if (column instanceof BytesColumn strings) {
            return rows * Integer.BYTES + strings.offsets()[to] - strings.offsets()[from];
        }
        if (column instanceof DictionaryColumn dictionary) {
            long total = rows * Integer.BYTES;
            for (int row = from; row < to; row++) {
                total += dictionary.entries().length(dictionary.codes()[row]);
            }
            return total;
        }
        if (column instanceof NullableColumn nullable) {
            return rows
                    + (isFixed(nullable.values()) ? of(nullable.values(), from, to) : ofPresent(nullable, from, to));
        }
        if (column instanceof ArrayColumn arrays) {
            return rows * Integer.BYTES + of(arrays.elements(), arrays.offsets()[from], arrays.offsets()[to]);
        }
        if (column instanceof TupleColumn tuples) {
            long total = 0;
            for (int i = 0; i < tuples.elements().size(); i++) {
                total += of(tuples.elements().get(i), from, to);
            }
            return total;
        }
        return rows * (column instanceof WideColumn ? 2 * Long.BYTES : Long.BYTES);
    }

    /** Returns the bytes of each row of a block. */
    public static long[] ofRows(Block block) {
        long[] sizes = new long[block.rowCount()];
        Arrays.fill(
                sizes,
                block.columns().stream()
                        .filter(ValueSizes::isFixed)
                        .mapToLong(column -> of(column, 0, 1))
                        .sum());
        for (Column column : block.columns()) {
            if (column instanceof BytesColumn strings) {
                for (int row = 0; row < sizes.length; row++) {
                    sizes[row] += Integer.BYTES + (long) strings.length(row);
                }
            } else if (column instanceof DictionaryColumn dictionary) {
                for (int row = 0; row < sizes.length; row++) {
                    sizes[row] += Integer.BYTES
                            + (long) dictionary.entries().length(dictionary.codes()[row]);
                }
            } else if (!isFixed(column)) {
                for (int row = 0; row < sizes.length; row++) {
                    sizes[row] += of(column, row, row + 1);
                }
            }
        }
        return sizes;
    }

    private static boolean isFixed(Column column) {
        return column instanceof LongColumn
                || column instanceof DoubleColumn
                || column instanceof WideColumn
                || column instanceof ConstantColumn
                || (column instanceof NullableColumn nullable && isFixed(nullable.values()));
    }

    private static long ofPresent(NullableColumn column, int from, int to) {
        long total = 0;
        for (int row = from; row < to; row++) {
            total += column.isNull(row) ? 0 : of(column.values(), row, row + 1);
        }
        return total;
    }
}
