package dev.pando.core.column;

import dev.pando.core.type.ArrayType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.MapType;
import dev.pando.core.type.Representation;
import java.util.Arrays;

/**
 * Arrays or maps. Row r holds the elements from {@code offsets[r]} to {@code offsets[r + 1]}; the offsets start at 0
 * and end at the number of elements. A map's elements are tuples of key and value.
 */
public final class ArrayColumn extends Column {
    private final Column elements;
    private final int[] offsets;

    public ArrayColumn(DataType type, Column elements, int[] offsets, int size) {
        super(type, Representation.ARRAY, size);
        if (offsets[0] != 0
                || offsets[size] != elements.size()
                || !elementType(type).equals(elements.type())) {
            throw new IllegalArgumentException("%d elements of %s do not fit %s with offsets from %d to %d"
                    .formatted(elements.size(), elements.type(), type, offsets[0], offsets[size]));
        }
        this.elements = elements.flat();
        this.offsets = offsets;
    }

    /** Returns the plain type of the elements of an Array or a Map. */
    public static DataType elementType(DataType type) {
        DataType plain = type.plain();
        return plain instanceof MapType map ? map.entry() : ((ArrayType) plain).element();
    }

    public Column elements() {
        return elements;
    }

    public int[] offsets() {
        return offsets;
    }

    public int length(int row) {
        return offsets[row + 1] - offsets[row];
    }

    @Override
    public long byteSize() {
        return elements.byteSize() + (long) Integer.BYTES * size();
    }

    @Override
    public ArrayColumn take(int[] rows, int count) {
        Builder builder = new Builder(type(), count);
        for (int i = 0; i < count; i++) {
            builder.appendBase(this, rows[i]);
        }
        return builder.build();
    }

    @Override
    int compareBase(int row, Column other, int otherRow) {
        ArrayColumn right = (ArrayColumn) other;
        int shared = Math.min(length(row), right.length(otherRow));
        for (int i = 0; i < shared; i++) {
            int order = elements.compareBase(offsets[row] + i, right.elements, right.offsets[otherRow] + i);
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(length(row), right.length(otherRow));
    }

    /** Builds an {@link ArrayColumn}. To add an array, append to {@link #elements}, then call {@link #endValue}. */
    public static final class Builder extends ColumnBuilder {
        private final ColumnBuilder elements;
        private int[] offsets;
        private int size;

        public Builder(DataType type, int expectedRows) {
            super(type);
            elements = ColumnBuilder.of(elementType(type), expectedRows);
            offsets = new int[expectedRows + 1];
        }

        public ColumnBuilder elements() {
            return elements;
        }

        /** Takes the elements appended since the last row as the next row. */
        public void endValue() {
            if (size + 1 == offsets.length) {
                offsets = Arrays.copyOf(offsets, grownLength(offsets.length, size + 2L));
            }
            offsets[++size] = elements.size();
        }

        @Override
        public int size() {
            return size;
        }

        @Override
        public void appendDefault() {
            endValue();
        }

        @Override
        void appendBase(Column source, int row) {
            ArrayColumn arrays = (ArrayColumn) source;
            elements.appendRange(arrays.elements, arrays.offsets[row], arrays.offsets[row + 1]);
            endValue();
        }

        @Override
        public void truncate(int rows) {
            size = Math.min(size, rows);
            elements.truncate(offsets[size]);
        }

        @Override
        public ArrayColumn build() {
            return new ArrayColumn(type(), elements.build(), offsets, size);
        }
    }
}
