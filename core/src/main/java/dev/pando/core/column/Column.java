package dev.pando.core.column;

import dev.pando.core.type.DataType;
import dev.pando.core.type.Representation;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The values of one column for a run of rows.
 *
 * <p>Each {@link dev.pando.core.type.Representation} has one <em>flat</em> class. {@link ConstantColumn} and {@link
 * DictionaryColumn} are compact forms of a flat column, which {@link #flat} expands. Inside another column, the only
 * compact form is a dictionary under a {@link NullableColumn}.
 */
public abstract sealed class Column
        permits LongColumn,
                DoubleColumn,
                WideColumn,
                BytesColumn,
                NullableColumn,
                ArrayColumn,
                TupleColumn,
                ConstantColumn,
                DictionaryColumn {
    private static final int ROWS_IN_TO_STRING = 20;

    private final DataType type;
    private final int size;

    Column(DataType type, Representation representation, int size) {
        if (type.representation() != representation || size < 0) {
            throw new IllegalArgumentException("%d values of %s do not make a %s"
                    .formatted(size, type, getClass().getSimpleName()));
        }
        this.type = type.plain();
        this.size = size;
    }

    /** Returns a column of Java values, converted as {@link ColumnBuilder#appendValue} converts them. */
    public static Column of(DataType type, @Nullable Object... values) {
        ColumnBuilder builder = ColumnBuilder.of(type, values.length);
        for (Object value : values) {
            builder.appendValue(value);
        }
        return builder.build();
    }

    /** Returns {@code size} times the type's default: zero, empty, NULL, or an enum's first element. */
    public static Column ofDefault(DataType type, int size) {
        ColumnBuilder builder = ColumnBuilder.of(type, 1);
        builder.appendDefault();
        return new ConstantColumn(builder.build(), size);
    }

    /** Joins columns of one type end to end. */
    public static Column concatenate(List<Column> columns) {
        if (columns.size() == 1) {
            return columns.get(0);
        }
        int rows = Math.toIntExact(columns.stream().mapToLong(Column::size).sum());
        ColumnBuilder builder = ColumnBuilder.of(columns.get(0).type(), rows);
        if (builder instanceof BytesColumn.Builder bytes) {
            bytes.reserve(columns.stream().mapToLong(Column::expandedBytes).sum());
        }
        for (Column column : columns) {
            builder.appendRange(column, 0, column.size());
        }
        return builder.build();
    }

    /** Returns the {@linkplain DataType#plain() plain} type of the values. */
    public final DataType type() {
        return type;
    }

    public final int size() {
        return size;
    }

    /** Returns roughly how much memory the values take. */
    public abstract long byteSize();

    public boolean isNull(int row) {
        return false;
    }

    /**
     * Returns one value as a Java object, which is convenient and slow. No value is ever truncated:
     *
     * <ul>
     *   <li>Integer for Int8 to Int32, UInt8 and UInt16; Long for UInt32 and Int64; BigInteger for UInt64; Boolean;
     *       Float and Double; BigDecimal;
     *   <li>String for strings, read as UTF-8, and for enums; byte[] for aggregate states;
     *   <li>LocalDate for dates, Instant for times; UUID; InetAddress;
     *   <li>List for arrays and tuples; Map; and null for NULL.
     * </ul>
     */
    public final @Nullable Object get(int row) {
        return JavaValueReader.read(this, Objects.checkIndex(row, size));
    }

    /** Returns the same values with no constant or dictionary, at any depth. */
    public Column flat() {
        return this;
    }

    /** Returns the values at {@code rows[0]} to {@code rows[count - 1]}, which may repeat and come in any order. */
    public abstract Column take(int[] rows, int count);

    /** Returns the values from row {@code from} up to, and without, row {@code to}. */
    public Column slice(int from, int to) {
        Objects.checkFromToIndex(from, to, size);
        if (to - from == size) {
            return this;
        }
        ColumnBuilder builder = ColumnBuilder.of(type, to - from);
        builder.appendRange(this, from, to);
        return builder.build();
    }

    /**
     * Compares a value with one of the same type, in the order of a sorting key: ascending, then NaN, then NULL. Zero
     * equals negative zero, and NaN and NULL each equal themselves.
     */
    public final int compare(int row, Column other, int otherRow) {
        return base().compareBase(baseRow(row), other.base(), other.baseRow(otherRow));
    }

    abstract int compareBase(int row, Column other, int otherRow);

    /** Returns the column that holds this one's values: itself, unless this is a compact form. */
    Column base() {
        return this;
    }

    int baseRow(int row) {
        return row;
    }

    /** Returns how many bytes the strings of this column take when flat. */
    long expandedBytes() {
        return 0;
    }

    @Override
    public final String toString() {
        StringJoiner text = new StringJoiner(", ", type + "[", size > ROWS_IN_TO_STRING ? ", ...]" : "]");
        for (int row = 0; row < Math.min(size, ROWS_IN_TO_STRING); row++) {
            text.add(String.valueOf(get(row)));
        }
        return text.toString();
    }
}
