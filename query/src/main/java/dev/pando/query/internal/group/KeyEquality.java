package dev.pando.query.internal.group;

import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Block;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.DictionaryColumn;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.internal.binary.ByteRuns;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Checks rows against the stored keys that they were taken for. */
final class KeyEquality {
    private static final int[] NO_ROWS = new int[0];

    private KeyEquality() {}

    /** Returns the rows that differ from the stored row of their number. Those whose number is -1 are passed over. */
    static int[] differingRows(Block keys, Block stored, int[] numbers) {
        boolean allAreEqual = true;
        for (int i = 0; i < keys.columnCount() && allAreEqual; i++) {
            allAreEqual = allAreEqual(keys.column(i), stored.column(i), numbers);
        }
        if (allAreEqual) {
            return NO_ROWS;
        }
        Column given = TupleColumn.of(keys.columns(), keys.rowCount());
        Column known = TupleColumn.of(stored.columns(), stored.rowCount());
        return IntStream.range(0, keys.rowCount())
                .filter(row -> numbers[row] >= 0 && !areEqual(given, row, known, numbers[row]))
                .toArray();
    }

    private static boolean allAreEqual(Column column, Column stored, int[] numbers) {
        if (column instanceof LongColumn longs) {
            return allAreEqual(longs.values(), column.size(), ((LongColumn) stored).values(), numbers);
        }
        if (column instanceof BytesColumn strings) {
            return allAreEqual(strings, null, column.size(), (BytesColumn) stored, numbers);
        }
        if (column instanceof DictionaryColumn dictionary) {
            return allAreEqual(dictionary.entries(), dictionary.codes(), column.size(), (BytesColumn) stored, numbers);
        }
        Column flat = column.flat();
        for (int row = 0; row < flat.size(); row++) {
            if (numbers[row] >= 0 && !areEqual(flat, row, stored, numbers[row])) {
                return false;
            }
        }
        return true;
    }

    private static boolean allAreEqual(long[] values, int rows, long[] stored, int[] numbers) {
        long difference = 0;
        for (int row = 0; row < rows; row++) {
            if (numbers[row] >= 0) {
                difference |= values[row] ^ stored[numbers[row]];
            }
        }
        return difference == 0;
    }

    private static boolean allAreEqual(
            BytesColumn strings, int @Nullable [] codes, int rows, BytesColumn stored, int[] numbers) {
        int[] offsets = strings.offsets();
        int[] storedOffsets = stored.offsets();
        for (int row = 0; row < rows; row++) {
            int number = numbers[row];
            if (number >= 0) {
                int entry = codes == null ? row : codes[row];
                int length = offsets[entry + 1] - offsets[entry];
                if (length != storedOffsets[number + 1] - storedOffsets[number]
                        || !ByteRuns.areEqual(
                                strings.bytes(), offsets[entry], stored.bytes(), storedOffsets[number], length)) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Takes flat columns. Unlike {@link Column#compare}, it tells zero from negative zero. */
    private static boolean areEqual(Column left, int row, Column right, int otherRow) {
        if (left instanceof DoubleColumn doubles) {
            return Double.compare(doubles.values()[row], ((DoubleColumn) right).values()[otherRow]) == 0;
        }
        if (left instanceof NullableColumn nullable) {
            return (left.isNull(row) || right.isNull(otherRow))
                    ? left.isNull(row) == right.isNull(otherRow)
                    : areEqual(nullable.values(), row, ((NullableColumn) right).values(), otherRow);
        }
        if (left instanceof ArrayColumn arrays) {
            ArrayColumn others = (ArrayColumn) right;
            boolean isEqual = arrays.length(row) == others.length(otherRow);
            for (int i = 0; isEqual && i < arrays.length(row); i++) {
                isEqual = areEqual(
                        arrays.elements(),
                        arrays.offsets()[row] + i,
                        others.elements(),
                        others.offsets()[otherRow] + i);
            }
            return isEqual;
        }
        if (left instanceof TupleColumn tuples) {
            boolean isEqual = true;
            for (int i = 0; isEqual && i < tuples.elements().size(); i++) {
                isEqual = areEqual(
                        tuples.elements().get(i),
                        row,
                        ((TupleColumn) right).elements().get(i),
                        otherRow);
            }
            return isEqual;
        }
        return left.compare(row, right, otherRow) == 0;
    }
}
