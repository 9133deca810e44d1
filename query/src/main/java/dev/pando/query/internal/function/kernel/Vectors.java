package dev.pando.query.internal.function.kernel;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.ConstantColumn;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.DataType;
import dev.pando.core.type.IntegerType;
import java.util.Arrays;
import java.util.List;

/** Operations on whole columns that kernels and the evaluator share. */
public final class Vectors {
    private static final int MOST_RESERVED_BYTES = 1 << 26;

    private Vectors() {}

    /** Writes one row's string. */
    public interface RowWriter {
        void write(int row, ByteWriter out);
    }

    public static BytesColumn strings(DataType type, int rows, RowWriter writer) {
        return strings(type, rows, Math.min(rows, 1 << 20) * 8L, writer);
    }

    /** For a caller that can tell about how many bytes it will write. */
    public static BytesColumn strings(DataType type, int rows, long expectedBytes, RowWriter writer) {
        ByteWriter out = new ByteWriter((int) Math.min(expectedBytes, MOST_RESERVED_BYTES));
        int[] offsets = new int[rows + 1];
        for (int row = 0; row < rows; row++) {
            writer.write(row, out);
            Limits.checkBytes(out.size());
            offsets[row + 1] = out.size();
        }
        return new BytesColumn(type, out.array(), offsets, rows);
    }

    /** Appends one row's elements. */
    public interface ElementWriter {
        void write(int row, ColumnBuilder elements);
    }

    public static ArrayColumn arrays(DataType type, int rows, ElementWriter writer) {
        ArrayColumn.Builder results = new ArrayColumn.Builder(type, rows);
        for (int row = 0; row < rows; row++) {
            writer.write(row, results.elements());
            Limits.checkElements(results.elements().size());
            results.endValue();
        }
        return results.build();
    }

    /** Returns arrays of tuples, given the arrays of each of their elements. */
    public static ArrayColumn zip(DataType type, List<Column> columns) {
        List<ArrayColumn> arrays =
                columns.stream().map(column -> (ArrayColumn) column.flat()).toList();
        int rows = arrays.get(0).size();
        int[] offsets = arrays.get(0).offsets();
        if (!arrays.stream().allMatch(array -> Arrays.equals(offsets, 0, rows + 1, array.offsets(), 0, rows + 1))) {
            throw new PandoException(
                    ErrorCode.SIZES_OF_ARRAYS_DONT_MATCH, "Arrays of different sizes cannot be paired");
        }
        return new ArrayColumn(
                type,
                TupleColumn.of(arrays.stream().map(ArrayColumn::elements).toList(), offsets[rows]),
                offsets,
                rows);
    }

    public static Column empty(DataType type) {
        return ColumnBuilder.of(type, 0).build();
    }

    public static long firstLong(Column flat) {
        return ((LongColumn) flat).values()[0];
    }

    /** Returns the values under a column's NULL mask, or the column if it has none. */
    public static Column withoutNulls(Column column) {
        if (column instanceof ConstantColumn constant && constant.value() instanceof NullableColumn nullable) {
            return new ConstantColumn(nullable.values(), column.size());
        }
        return column instanceof NullableColumn nullable ? nullable.values() : column;
    }

    /** Makes a column Nullable, and NULL where the mask says so or it already is. */
    public static NullableColumn withNulls(Column column, boolean[] nulls) {
        Column values = column instanceof ConstantColumn ? column.flat() : column;
        return values instanceof NullableColumn nullable
                ? new NullableColumn(nullable.values(), either(nullable.nulls(), nulls, column.size()))
                : new NullableColumn(values, nulls);
    }

    public static boolean[] either(boolean[] left, boolean[] right, int size) {
        boolean[] union = Arrays.copyOf(left, size);
        for (int row = 0; row < size; row++) {
            union[row] |= right[row];
        }
        return union;
    }

    /** Writes the rows at which the mask has the wanted value to {@code rows}, and returns their number. */
    public static int rowsWhere(boolean[] mask, boolean wanted, int size, int[] rows) {
        int count = 0;
        for (int row = 0; row < size; row++) {
            rows[count] = row;
            count += (mask[row] ? 1 : 0) ^ (wanted ? 0 : 1);
        }
        return count;
    }

    /** Undoes {@link Column#take}: puts the values at {@code rows}, among defaults. */
    public static Column scatter(Column values, int[] rows, int size) {
        int[] sources = new int[size];
        Arrays.fill(sources, values.size());
        for (int i = 0; i < values.size(); i++) {
            sources[rows[i]] = i;
        }
        return takeOrDefault(values, sources);
    }

    /** Takes rows of a column, where the row after its last stands for the type's default. */
    public static Column takeOrDefault(Column values, int[] rows) {
        return Column.concatenate(List.of(values, Column.ofDefault(values.type(), 1)))
                .take(rows, rows.length);
    }

    /** Writes the rows in which a condition is neither zero nor NULL to {@code rows}, and returns their number. */
    public static int trueRows(Column condition, int[] rows) {
        int size = condition.size();
        if (!(condition instanceof LongColumn longs)) {
            return rowsWhere(truth(condition), true, size, rows);
        }
        long[] values = longs.values();
        int count = 0;
        for (int row = 0; row < size; row++) {
            rows[count] = row;
            count += isNotZero(values[row]);
        }
        return count;
    }

    public static long unionOfBits(LongColumn column) {
        long[] values = column.values();
        long bits = 0;
        for (int row = 0, rows = column.size(); row < rows; row++) {
            bits |= values[row];
        }
        return bits;
    }

    /** Returns a number of bits b such that no value lies further from zero than 2^b. */
    public static int magnitudeBits(LongColumn column) {
        if (column.type() instanceof IntegerType integer && integer.bits() <= Integer.SIZE) {
            return integer.bits();
        }
        long bits = unionOfBits(column);
        if (bits < 0 && !column.isUnsigned64()) {
            long[] values = column.values();
            bits = 0;
            for (int row = 0, rows = column.size(); row < rows; row++) {
                bits |= values[row] ^ values[row] >> 63;
            }
        }
        return Long.SIZE - Long.numberOfLeadingZeros(bits);
    }

    /** Returns 1 or 0 without a branch, which data would make hard to predict. */
    public static int isNotZero(long value) {
        return (int) ((value | -value) >>> 63);
    }

    /** Returns for each row of a condition whether it is neither zero nor NULL. */
    public static boolean[] truth(Column condition) {
        boolean[] truth = new boolean[condition.size()];
        if (condition instanceof ConstantColumn constant) {
            Arrays.fill(truth, truth(constant.value())[0]);
        } else if (condition instanceof NullableColumn nullable) {
            truth = truth(nullable.values());
            for (int row = 0; row < truth.length; row++) {
                truth[row] &= !nullable.nulls()[row];
            }
        } else if (condition instanceof DoubleColumn doubles) {
            for (int row = 0; row < truth.length; row++) {
                truth[row] = doubles.values()[row] != 0;
            }
        } else {
            long[] values = ((LongColumn) condition).values();
            for (int row = 0; row < truth.length; row++) {
                truth[row] = (isNotZero(values[row]) & 1) != 0;
            }
        }
        return truth;
    }

    /** Returns longs that are zero where a condition is zero or NULL. The array may be the column's own. */
    public static long[] truthAsLongs(Column condition) {
        if (condition instanceof LongColumn longs) {
            return longs.values();
        }
        boolean[] truth = truth(condition);
        long[] values = new long[truth.length];
        for (int row = 0; row < values.length; row++) {
            values[row] = truth[row] ? 1 : 0;
        }
        return values;
    }

    /** Returns the same values under another type that is held in the same way. */
    public static Column withType(Column column, DataType type) {
        if (column.type().equals(type.plain())) {
            return column;
        }
        if (column instanceof ConstantColumn constant) {
            return new ConstantColumn(withType(constant.value(), type), column.size());
        }
        if (column instanceof LongColumn longs) {
            return new LongColumn(type, longs.values(), longs.size());
        }
        if (column instanceof DoubleColumn doubles) {
            return new DoubleColumn(type, doubles.values(), doubles.size());
        }
        BytesColumn strings = (BytesColumn) column.flat();
        return new BytesColumn(type, strings.bytes(), strings.offsets(), strings.size());
    }

    /** Returns the numbers of a flat column as doubles. */
    public static double[] toDoubles(Column column) {
        if (column instanceof DoubleColumn doubles) {
            return doubles.values();
        }
        double[] doubles = new double[column.size()];
        if (column instanceof LongColumn longs && !longs.isUnsigned64() && Kinds.scale(column.type()) == 0) {
            long[] values = longs.values();
            for (int row = 0; row < doubles.length; row++) {
                doubles[row] = (double) values[row];
            }
        } else {
            Arrays.setAll(doubles, row -> Unscaled.toDouble(column, row));
        }
        return doubles;
    }
}
