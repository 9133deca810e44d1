package dev.pando.core.column;

import dev.pando.core.type.DataType;
import dev.pando.core.type.NullableType;
import dev.pando.core.type.Representation;
import java.util.Arrays;
import java.util.Objects;

/** Values with a mask of NULLs. What {@link #values} holds in a NULL row means nothing. */
public final class NullableColumn extends Column {
    private final Column values;
    private final boolean[] nulls;

    public NullableColumn(Column values, boolean[] nulls) {
        super(new NullableType(values.type()), Representation.NULLABLE, values.size());
        Objects.checkFromToIndex(0, values.size(), nulls.length);
        this.values = values instanceof ConstantColumn ? values.flat() : values;
        this.nulls = nulls;
    }

    /** Returns a flat column or a dictionary. */
    public Column values() {
        return values;
    }

    public boolean[] nulls() {
        return nulls;
    }

    @Override
    public long byteSize() {
        return values.byteSize() + size();
    }

    @Override
    long expandedBytes() {
        return values.expandedBytes();
    }

    @Override
    public boolean isNull(int row) {
        return nulls[row];
    }

    @Override
    public NullableColumn flat() {
        return values instanceof DictionaryColumn ? new NullableColumn(values.flat(), nulls) : this;
    }

    @Override
    public NullableColumn take(int[] rows, int count) {
        boolean[] taken = new boolean[count];
        for (int i = 0; i < count; i++) {
            taken[i] = nulls[rows[i]];
        }
        return new NullableColumn(values.take(rows, count), taken);
    }

    @Override
    int compareBase(int row, Column other, int otherRow) {
        NullableColumn right = (NullableColumn) other;
        if (nulls[row] || right.nulls[otherRow]) {
            return Boolean.compare(nulls[row], right.nulls[otherRow]);
        }
        return values.compare(row, right.values, otherRow);
    }

    /** Builds a {@link NullableColumn}. To add a value, append it to {@link #values}, then call {@link #endValue}. */
    public static final class Builder extends ColumnBuilder {
        private final ColumnBuilder values;
        private boolean[] nulls;
        private int size;

        public Builder(DataType type, int expectedRows) {
            super(type);
            values = ColumnBuilder.of(type.nonNull(), expectedRows);
            nulls = new boolean[expectedRows];
        }

        public ColumnBuilder values() {
            return values;
        }

        /** Takes the value just appended to {@link #values} as the next row. */
        public void endValue() {
            mark(false);
        }

        public void appendNull() {
            values.appendDefault();
            mark(true);
        }

        private void mark(boolean isNull) {
            if (size == nulls.length) {
                nulls = Arrays.copyOf(nulls, grownLength(size, size + 1L));
            }
            nulls[size++] = isNull;
        }

        @Override
        public int size() {
            return size;
        }

        @Override
        public void appendDefault() {
            appendNull();
        }

        @Override
        void appendBase(Column source, int row) {
            NullableColumn nullable = (NullableColumn) source;
            values.append(nullable.values, row);
            mark(nullable.nulls[row]);
        }

        @Override
        public void appendRange(Column source, int from, int to) {
            if (!(source instanceof NullableColumn nullable)) {
                super.appendRange(source, from, to);
                return;
            }
            values.appendRange(nullable.values, from, to);
            for (int row = from; row < to; row++) {
                mark(nullable.nulls[row]);
            }
        }

        @Override
        public void truncate(int rows) {
            size = Math.min(size, rows);
            values.truncate(size);
        }

        @Override
        public NullableColumn build() {
            return new NullableColumn(values.build(), nulls);
        }
    }
}
