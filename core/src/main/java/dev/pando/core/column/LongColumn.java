package dev.pando.core.column;

import dev.pando.core.type.DataType;
import dev.pando.core.type.EnumType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.Representation;
import java.util.Arrays;
import java.util.Objects;

/** Values held as longs. Each lies in its type's range; a UInt64 above 2<sup>63</sup> looks negative. */
public final class LongColumn extends Column {
    private final long[] values;

    public LongColumn(DataType type, long[] values, int size) {
        super(type, Representation.LONG, size);
        Objects.checkFromToIndex(0, size, values.length);
        this.values = values;
    }

    public LongColumn(DataType type, long[] values) {
        this(type, values, values.length);
    }

    public long[] values() {
        return values;
    }

    /** Returns whether the longs must be compared and divided as unsigned. */
    public boolean isUnsigned64() {
        return type() == IntegerType.UINT64;
    }

    @Override
    public long byteSize() {
        return (long) Long.BYTES * size();
    }

    @Override
    public LongColumn take(int[] rows, int count) {
        return new LongColumn(type(), take(values, rows, count));
    }

    static long[] take(long[] values, int[] rows, int count) {
        long[] taken = new long[count];
        take(values, rows, count, taken, 0);
        return taken;
    }

    private static void take(long[] values, int[] rows, int count, long[] target, int start) {
        for (int i = 0; i < count; i++) {
            target[start + i] = values[rows[i]];
        }
    }

    @Override
    int compareBase(int row, Column other, int otherRow) {
        long right = ((LongColumn) other).values[otherRow];
        return isUnsigned64() ? Long.compareUnsigned(values[row], right) : Long.compare(values[row], right);
    }

    /** Builds a {@link LongColumn}. */
    public static final class Builder extends ColumnBuilder {
        private long[] values;
        private int size;

        public Builder(DataType type, int expectedRows) {
            super(type);
            values = new long[expectedRows];
        }

        public void append(long value) {
            if (size == values.length) {
                values = Arrays.copyOf(values, grownLength(size, size + 1L));
            }
            values[size++] = value;
        }

        @Override
        public int size() {
            return size;
        }

        @Override
        public void appendDefault() {
            append(
                    type() instanceof EnumType enumType
                            ? enumType.elements().get(0).value()
                            : 0);
        }

        @Override
        void appendBase(Column source, int row) {
            append(((LongColumn) source).values[row]);
        }

        @Override
        public void appendRange(Column source, int from, int to) {
            if (!(source instanceof LongColumn longs)) {
                super.appendRange(source, from, to);
                return;
            }
            int count = to - from;
            reserve(count);
            System.arraycopy(longs.values, from, values, size, count);
            size += count;
        }

        @Override
        public void appendRows(Column source, int[] rows, int count) {
            if (!(source instanceof LongColumn longs)) {
                super.appendRows(source, rows, count);
                return;
            }
            reserve(count);
            take(longs.values, rows, count, values, size);
            size += count;
        }

        private void reserve(int count) {
            if (count > values.length - size) {
                values = Arrays.copyOf(values, grownLength(values.length, (long) size + count));
            }
        }

        @Override
        public void truncate(int rows) {
            size = Math.min(size, rows);
        }

        @Override
        public LongColumn build() {
            return new LongColumn(type(), values, size);
        }
    }
}
