package dev.pando.core.column;

import dev.pando.core.type.DataType;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.Representation;
import dev.pando.core.type.UuidType;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;

/** 128-bit values, as their most and least significant halves. Decimals are in two's complement. */
public final class WideColumn extends Column {
    private final long[] highs;
    private final long[] lows;

    public WideColumn(DataType type, long[] highs, long[] lows, int size) {
        super(type, Representation.WIDE, size);
        Objects.checkFromToIndex(0, size, Math.min(highs.length, lows.length));
        this.highs = highs;
        this.lows = lows;
    }

    public long[] highs() {
        return highs;
    }

    public long[] lows() {
        return lows;
    }

    /** Returns one value as a signed number. */
    public BigInteger toBigInteger(int row) {
        return new BigInteger(toBytes(row));
    }

    /** Returns one value's 16 bytes, most significant first. */
    public byte[] toBytes(int row) {
        return ByteBuffer.allocate(16).putLong(highs[row]).putLong(lows[row]).array();
    }

    @Override
    public long byteSize() {
        return 2L * Long.BYTES * size();
    }

    @Override
    public WideColumn take(int[] rows, int count) {
        return new WideColumn(type(), LongColumn.take(highs, rows, count), LongColumn.take(lows, rows, count), count);
    }

    @Override
    int compareBase(int row, Column other, int otherRow) {
        WideColumn right = (WideColumn) other;
        int byLow = Long.compareUnsigned(lows[row], right.lows[otherRow]);
        int byHigh = type() instanceof DecimalType
                ? Long.compare(highs[row], right.highs[otherRow])
                : Long.compareUnsigned(highs[row], right.highs[otherRow]);
        if (type() == UuidType.UUID) {
            return byLow != 0 ? byLow : byHigh;
        }
        return byHigh != 0 ? byHigh : byLow;
    }

    /** Builds a {@link WideColumn}. */
    public static final class Builder extends ColumnBuilder {
        private long[] highs;
        private long[] lows;
        private int size;

        public Builder(DataType type, int expectedRows) {
            super(type);
            highs = new long[expectedRows];
            lows = new long[expectedRows];
        }

        public void append(long high, long low) {
            if (size == highs.length) {
                highs = Arrays.copyOf(highs, grownLength(size, size + 1L));
                lows = Arrays.copyOf(lows, highs.length);
            }
            highs[size] = high;
            lows[size++] = low;
        }

        /** Appends the low 128 bits of {@code value}. */
        public void append(BigInteger value) {
            append(value.shiftRight(Long.SIZE).longValue(), value.longValue());
        }

        @Override
        public int size() {
            return size;
        }

        @Override
        public void appendDefault() {
            append(0, 0);
        }

        @Override
        void appendBase(Column source, int row) {
            WideColumn wide = (WideColumn) source;
            append(wide.highs[row], wide.lows[row]);
        }

        @Override
        public void truncate(int rows) {
            size = Math.min(size, rows);
        }

        @Override
        public WideColumn build() {
            return new WideColumn(type(), highs, lows, size);
        }
    }
}
