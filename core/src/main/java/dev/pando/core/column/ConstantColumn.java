package dev.pando.core.column;

import java.util.Objects;

/** One value, any number of times. */
public final class ConstantColumn extends Column {
    private final Column value;

    /** Repeats the only row of {@code value}. */
    public ConstantColumn(Column value, int size) {
        super(value.type(), value.type().representation(), size);
        if (value.size() != 1) {
            throw new IllegalArgumentException("A constant is one value, not " + value.size());
        }
        this.value = value.flat();
    }

    /** Returns the value as a flat column of one row. */
    public Column value() {
        return value;
    }

    @Override
    public long byteSize() {
        return value.byteSize();
    }

    @Override
    long expandedBytes() {
        return value.expandedBytes() * size();
    }

    @Override
    public boolean isNull(int row) {
        return value.isNull(0);
    }

    @Override
    public Column flat() {
        return size() == 1 ? value : value.take(new int[size()], size());
    }

    @Override
    public ConstantColumn take(int[] rows, int count) {
        return new ConstantColumn(value, count);
    }

    @Override
    public ConstantColumn slice(int from, int to) {
        Objects.checkFromToIndex(from, to, size());
        return new ConstantColumn(value, to - from);
    }

    @Override
    int compareBase(int row, Column other, int otherRow) {
        return value.compareBase(0, other, otherRow);
    }

    @Override
    Column base() {
        return value;
    }

    @Override
    int baseRow(int row) {
        return 0;
    }
}
