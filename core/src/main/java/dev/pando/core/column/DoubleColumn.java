package dev.pando.core.column;

import dev.pando.core.type.DataType;
import dev.pando.core.type.Representation;
import java.util.Arrays;
import java.util.Objects;

/** Float32 or Float64 values, held as doubles. */
public final class DoubleColumn extends Column {
    private final double[] values;

    public DoubleColumn(DataType type, double[] values, int size) {
        super(type, Representation.DOUBLE, size);
        Objects.checkFromToIndex(0, size, values.length);
        this.values = values;
    }

    public DoubleColumn(DataType type, double[] values) {
        this(type, values, values.length);
    }

    public double[] values() {
        return values;
    }

    @Override
    public long byteSize() {
        return (long) Double.BYTES * size();
    }

    @Override
    public DoubleColumn take(int[] rows, int count) {
        double[] taken = new double[count];
        for (int i = 0; i < count; i++) {
            taken[i] = values[rows[i]];
        }
        return new DoubleColumn(type(), taken);
    }

    @Override
    int compareBase(int row, Column other, int otherRow) {
        // Adding zero turns negative zero into zero.
        return Double.compare(values[row] + 0.0, ((DoubleColumn) other).values[otherRow] + 0.0);
    }

    /** Builds a {@link DoubleColumn}. */
    public static final class Builder extends ColumnBuilder {
        private double[] values;
        private int size;

        public Builder(DataType type, int expectedRows) {
            super(type);
            values = new double[expectedRows];
        }

        /** Appends a value, which for Float32 the caller has rounded to a float. */
        public void append(double value) {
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
            append(0);
        }

        @Override
        void appendBase(Column source, int row) {
            append(((DoubleColumn) source).values[row]);
        }

        @Override
        public void appendRange(Column source, int from, int to) {
            if (!(source instanceof DoubleColumn doubles)) {
                super.appendRange(source, from, to);
                return;
            }
            int count = to - from;
            if (count > values.length - size) {
                values = Arrays.copyOf(values, grownLength(values.length, (long) size + count));
            }
            System.arraycopy(doubles.values, from, values, size, count);
            size += count;
        }

        @Override
        public void truncate(int rows) {
            size = Math.min(size, rows);
        }

        @Override
        public DoubleColumn build() {
            return new DoubleColumn(type(), values, size);
        }
    }
}
