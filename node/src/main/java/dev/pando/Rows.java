package dev.pando;

import static java.util.Objects.requireNonNull;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.column.Column;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.type.Field;
import dev.pando.core.type.IntegerType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The result of a statement, read forwards by one thread. Columns are numbered from 0. It holds a snapshot of its tables
 * until it is closed, fails or is read to the end.
 */
public final class Rows implements AutoCloseable {
    private final BlockStream blocks;
    private final Runnable checkNodeIsOpen;
    private @Nullable Block block;
    private int row;
    private boolean isClosed;

    /** Runs {@code checkNodeIsOpen} before each block, since a closed node no longer holds its files. */
    Rows(BlockStream blocks, Runnable checkNodeIsOpen) {
        this.blocks = blocks;
        this.checkNodeIsOpen = checkNodeIsOpen;
    }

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

    /** Returns a value of the current row as the Java object that {@link Column#get} describes. */
    public @Nullable Object get(int column) {
        return column(column).get(row);
    }

    public @Nullable Object get(String column) {
        return get(position(column));
    }

    /** Returns a value that is of the given class, or null for NULL. */
    public <T> @Nullable T get(String column, Class<T> type) {
        Object value = get(column);
        if (value != null && !type.isInstance(value)) {
            throw mismatch(position(column), "a " + type.getSimpleName());
        }
        return type.cast(value);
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

    /** Returns any value as text, or null for NULL. */
    public @Nullable String getString(int column) {
        Object value = get(column);
        return value instanceof BigDecimal decimal ? decimal.toPlainString() : Objects.toString(value, null);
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
