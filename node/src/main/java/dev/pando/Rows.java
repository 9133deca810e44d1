package dev.pando;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Field;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.Representation;
import dev.pando.internal.value.JavaValues;
import dev.pando.query.internal.value.ValuePrinter;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigInteger;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * The result of a statement, read forwards by one thread. Columns are numbered from 0. It holds a snapshot of its tables
 * until it is closed, fails or is read to the end.
 *
 * <p>Rows are computed as they are read, so a query's error can come from {@link #next}, after some rows. A getter fails with
 * TYPE_MISMATCH rather than cut a value short, and throws {@link IllegalStateException} where there is no current row.
 */
public final class Rows implements AutoCloseable {
    private final BlockStream blocks;
    private final Runnable checkNodeIsOpen;
    private final JavaValues values;
    private final @Nullable ValuePrinter[] printers;
    private @Nullable Block block;
    private int row;
    private boolean isClosed;

    /** Runs {@code checkNodeIsOpen} before each block, since a closed node no longer holds its files. */
    Rows(BlockStream blocks, ZoneId zone, Runnable checkNodeIsOpen) {
        this.values = new JavaValues(zone);
        this.printers = new ValuePrinter[blocks.fields().size()];
        this.blocks = blocks;
        this.checkNodeIsOpen = checkNodeIsOpen;
    }

    /** Returns the name and type of each column. */
    public List<Field> columns() {
        return blocks.fields();
    }

    /** Moves to the next row, which at first is the first. Returns false at the end. */
    public boolean next() {
        if (block != null && row + 1 < block.rowCount()) {
            row++;
            return true;
        }
        row = 0;
        block = null;
        try {
            if (!isClosed) {
                checkNodeIsOpen.run();
                block = blocks.next();
            }
        } finally {
            if (block == null) {
                close();
            }
        }
        return block != null;
    }

    /** Returns the next rows as columns, which is the fastest way to read, or null at the end. There is no current row after it. */
    public @Nullable Block nextBlock() {
        Block rest = next() ? requireNonNull(block).slice(row, block.rowCount()) : null;
        block = null;
        return rest;
    }

    /**
     * Returns the remaining rows as records, made as they are asked for. Each component takes the column of its name, whatever
     * its case and underscores, converted as {@link #get(int, Class)} converts it. A record can take a tuple, and an
     * {@code Optional} a NULL. Closing the stream closes this.
     */
    public <R extends Record> Stream<R> records(Class<R> type) {
        RecordComponent[] components = type.getRecordComponents();
        Type[] types =
                Stream.of(components).map(RecordComponent::getGenericType).toArray(Type[]::new);
        int[] positions = Stream.of(components)
                .map(RecordComponent::getName)
                .mapToInt(this::positionOfComponent)
                .toArray();
        Function<@Nullable Object[], R> constructor = JavaValues.constructorOf(type);
        return StreamSupport.stream(
                        new Spliterators.AbstractSpliterator<R>(Long.MAX_VALUE, Spliterator.ORDERED) {
                            @Override
                            public boolean tryAdvance(Consumer<? super R> action) {
                                if (!next()) {
                                    return false;
                                }
                                @Nullable Object[] arguments = new Object[positions.length];
                                for (int i = 0; i < positions.length; i++) {
                                    arguments[i] = convert(positions[i], types[i]);
                                }
                                action.accept(constructor.apply(arguments));
                                return true;
                            }
                        },
                        false)
                .onClose(this::close);
    }

    /** Returns the row that WITH TOTALS adds. It is known once the other rows are read. */
    public Optional<Block> totals() {
        return blocks.totals();
    }

    public boolean isNull(int column) {
        return column(column).isNull(row);
    }

    /** Returns a value of the current row as the Java object that {@link Column#get} describes. */
    public @Nullable Object get(int column) {
        return column(column).get(row);
    }

    /** As {@link #get(int)}. A name that the result lacks fails with NOT_FOUND_COLUMN_IN_BLOCK, in every getter. */
    public @Nullable Object get(String column) {
        return get(position(column));
    }

    /**
     * Returns a value as any class that holds it exactly, or null for NULL: another kind of number, another of {@code java.time}
     * in the column's zone, an enum, an array, {@code byte[]} for a string, or {@code String} for anything.
     */
    @SuppressWarnings("unchecked") // The class may be a primitive's, which cannot cast.
    public <T> @Nullable T get(int column, Class<T> type) {
        return (T) convert(column, type);
    }

    public <T> @Nullable T get(String column, Class<T> type) {
        return get(position(column), type);
    }

    /** Returns an integer. NULL, any other type, and a UInt64 that a long cannot hold are errors. */
    public long getLong(int column) {
        if (column(column) instanceof LongColumn longs
                && longs.type() instanceof IntegerType
                && !(longs.isUnsigned64() && longs.values()[row] < 0)) {
            return longs.values()[row];
        }
        Object value = get(column);
        boolean fits = value instanceof BigInteger big
                ? big.bitLength() < Long.SIZE
                : value instanceof Long || value instanceof Integer;
        if (!fits) {
            throw mismatch(column, "a long");
        }
        return ((Number) requireNonNull(value)).longValue();
    }

    public long getLong(String column) {
        return getLong(position(column));
    }

    /** Returns any number, as the nearest double. NULL is an error. */
    public double getDouble(int column) {
        if (column(column) instanceof DoubleColumn doubles) {
            return doubles.values()[row];
        }
        if (get(column) instanceof Number number) {
            return number.doubleValue();
        }
        throw mismatch(column, "a double");
    }

    public double getDouble(String column) {
        return getDouble(position(column));
    }

    /** Returns any value as {@code toString} spells it in SQL, or null for NULL. */
    public @Nullable String getString(int column) {
        byte[] text = textOf(column);
        return text == null ? null : new String(text, UTF_8);
    }

    public @Nullable String getString(String column) {
        return getString(position(column));
    }

    /** Reads the remaining rows as lists of Java objects, and closes this. */
    public List<List<@Nullable Object>> toList() {
        try {
            List<List<@Nullable Object>> rows = new ArrayList<>();
            while (next()) {
                rows.add(requireNonNull(block).row(row));
            }
            return rows;
        } finally {
            close();
        }
    }

    /** Stops the query if it is still running. Closing twice is harmless. */
    @Override
    public void close() {
        block = null;
        if (!isClosed) {
            isClosed = true;
            blocks.close();
        }
    }

    void skipRest() {
        while (next()) {
            block = null;
        }
    }

    private @Nullable Object convert(int column, Type type) {
        if (type.equals(String.class)) {
            return getString(column);
        }
        DataType source = columns().get(column).type();
        if (type.equals(byte[].class) && source.nonNull().representation() == Representation.BYTES) {
            return textOf(column);
        }
        try {
            return values.convert(get(column), source, type);
        } catch (PandoException e) {
            throw e.withContext("Column " + columns().get(column));
        }
    }

    private byte @Nullable [] textOf(int position) {
        if (isNull(position)) {
            return null;
        }
        if (column(position) instanceof BytesColumn strings) {
            return strings.toBytes(row);
        }
        ValuePrinter printer = printers[position];
        if (printer == null) {
            printer = ValuePrinter.plain(columns().get(position).type(), ValuePrinter.Style.of(values.zone()));
            printers[position] = printer;
        }
        ByteWriter text = new ByteWriter();
        printer.print(column(position).slice(row, row + 1).flat(), 0, text);
        return text.toByteArray();
    }

    private int positionOfComponent(String name) {
        List<Field> columns = columns();
        return Field.indexOf(columns, name) >= 0
                ? position(name)
                : IntStream.range(0, columns.size())
                        .filter(i -> columns.get(i).name().replace("_", "").equalsIgnoreCase(name))
                        .findFirst()
                        .orElseGet(() -> position(name));
    }

    private Column column(int position) {
        if (block == null) {
            throw new IllegalStateException(
                    "There is no current row: call next() first, and stop when it returns false");
        }
        return block.column(position);
    }

    private int position(String name) {
        int position = Field.indexOf(columns(), name);
        if (position < 0) {
            throw new PandoException(
                    ErrorCode.NOT_FOUND_COLUMN_IN_BLOCK,
                    "The result has no column %s, but %s".formatted(name, columns()));
        }
        return position;
    }

    private PandoException mismatch(int column, String wanted) {
        return new PandoException(
                ErrorCode.TYPE_MISMATCH,
                "Column %s holds %s, which is not %s".formatted(columns().get(column), get(column), wanted));
    }
}
