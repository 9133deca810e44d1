package dev.pando.core.column;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.type.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Collects the values of a flat column. Each column class has a builder of its own with primitive {@code append}
 * methods. A column that it has built stays as it is while more is appended, but not if the builder is truncated.
 */
public abstract sealed class ColumnBuilder
        permits LongColumn.Builder,
                DoubleColumn.Builder,
                WideColumn.Builder,
                BytesColumn.Builder,
                NullableColumn.Builder,
                ArrayColumn.Builder,
                TupleColumn.Builder {
    /** The longest array that every JVM can allocate. */
    private static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 64;

    private final DataType type;

    ColumnBuilder(DataType type) {
        this.type = type.plain();
    }

    public static ColumnBuilder of(DataType type, int expectedRows) {
        return switch (type.representation()) {
            case LONG -> new LongColumn.Builder(type, expectedRows);
            case DOUBLE -> new DoubleColumn.Builder(type, expectedRows);
            case WIDE -> new WideColumn.Builder(type, expectedRows);
            case BYTES -> new BytesColumn.Builder(type, expectedRows);
            case NULLABLE -> new NullableColumn.Builder(type, expectedRows);
            case ARRAY -> new ArrayColumn.Builder(type, expectedRows);
            case TUPLE -> new TupleColumn.Builder(type, expectedRows);
        };
    }

    /** Returns the plain type of the values. */
    public final DataType type() {
        return type;
    }

    public abstract int size();

    /** Appends the type's default: zero, empty, NULL, or an enum's first element. */
    public abstract void appendDefault();

    /** Appends one value of a column of the same type, in any form. */
    public final void append(Column source, int row) {
        appendBase(source.base(), source.baseRow(row));
    }

    /** Appends the rows from {@code from} up to, and without, {@code to} of a column of the same type. */
    public void appendRange(Column source, int from, int to) {
        for (int row = from; row < to; row++) {
            append(source, row);
        }
    }

    /** Appends the values at {@code rows[0]} to {@code rows[count - 1]} of a column of the same type. */
    public void appendRows(Column source, int[] rows, int count) {
        appendRange(source.take(rows, count), 0, count);
    }

    /**
     * Appends a Java object of the class that {@link Column#get} returns, or any other number or array that holds the
     * value exactly. Times finer than the type are rounded down. A value that does not fit is refused, and leaves the
     * builder as it was.
     */
    public final void appendValue(@Nullable Object value) {
        int before = size();
        try {
            JavaValueWriter.append(this, value);
        } catch (PandoException e) {
            truncate(before);
            throw e;
        }
    }

    /** Keeps the first {@code rows} values, and drops the rest, along with a value that is partly appended. */
    public abstract void truncate(int rows);

    public abstract Column build();

    abstract void appendBase(Column source, int row);

    /** Returns the length to which an array of {@code current} elements grows, to hold {@code needed}. */
    static int grownLength(int current, long needed) {
        if (needed > MAX_ARRAY_LENGTH) {
            throw new PandoException(
                    ErrorCode.TOO_LARGE_ARRAY_SIZE,
                    "One column of one block cannot hold more than 2 GiB or 2^31 values");
        }
        return (int) Math.min(MAX_ARRAY_LENGTH, Math.max(needed, Math.max(16, 2L * current)));
    }
}
