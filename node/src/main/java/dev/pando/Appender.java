package dev.pando;

import dev.pando.core.column.Block;
import dev.pando.core.table.WriteResult;
import dev.pando.core.type.Field;
import dev.pando.internal.insert.GivenColumns;
import dev.pando.internal.statement.BlockInsert;
import dev.pando.internal.value.RowBuffer;
import dev.pando.query.internal.format.LoadedBlock;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Inserts rows without SQL, a value at a time or as whole columns. It belongs to one thread at a time.
 *
 * <pre>{@code
 * try (Appender hits = db.appender("hits")) {
 *     hits.append(Instant.now()).append(7).append("/home").endRow();
 *     WriteResult committed = hits.flush();
 * }
 * }</pre>
 *
 * <p>The rows between two flushes are one INSERT: they go to disk as blocks fill, so any number fits in memory, and queries
 * see none of them until {@link #flush} or {@link #close}. A value that its column cannot hold is refused, and takes only its
 * own row with it. Any other failure drops the rows that are not committed; {@link #committed} tells what is.
 */
public final class Appender implements AutoCloseable {
    private final Runnable checkNodeIsOpen;
    private final BlockInsert insert;
    private final RowBuffer buffer;
    private boolean isClosed;

    Appender(BlockInsert insert, Runnable checkNodeIsOpen) {
        this.insert = insert;
        this.checkNodeIsOpen = checkNodeIsOpen;
        this.buffer = new RowBuffer(insert.columns(), insert.zone());
    }

    /** Returns the columns that each row has, in order. */
    public List<Field> columns() {
        return insert.columns();
    }

    /** Appends a number, or the seconds of a DateTime. */
    public Appender append(long value) {
        buffer.append(value);
        return this;
    }

    public Appender append(double value) {
        buffer.append(value);
        return this;
    }

    public Appender append(boolean value) {
        buffer.append(value ? 1 : 0);
        return this;
    }

    /** Appends a string, or a value of any other type as SQL spells it. */
    public Appender append(@Nullable String value) {
        buffer.append(value);
        return this;
    }

    /** Appends a value of a class that {@link Rows#get(int)} returns, or of any other that holds it exactly. */
    public Appender append(@Nullable Object value) {
        buffer.append(value);
        return this;
    }

    /** Appends NULL, for which a column that is not Nullable gets its default, as in INSERT. */
    public Appender appendNull() {
        return append((Object) null);
    }

    /** Appends what the column holds when an INSERT leaves it out. */
    public Appender appendDefault() {
        buffer.omit();
        return this;
    }

    /** Ends a row, which must have a value for each column. */
    public Appender endRow() {
        checkOpen();
        buffer.endRow();
        if (buffer.isFull()) {
            passOn();
        }
        return this;
    }

    /** Appends and ends a whole row. */
    public Appender appendRow(@Nullable Object... values) {
        for (Object value : values) {
            buffer.append(value);
        }
        return endRow();
    }

    /** Appends rows that have the types of {@link #columns}. Their arrays must not change until the next flush. */
    public Appender appendColumns(Block rows) {
        checkOpen();
        GivenColumns.requireFit(rows, columns());
        passOn();
        insert.add(LoadedBlock.complete(rows));
        return this;
    }

    /** Commits the rows since the last flush, and returns what came of them. They are on disk when it returns. */
    public WriteResult flush() {
        checkOpen();
        passOn();
        return insert.commit();
    }

    /** Drops the rows since the last flush. */
    public void discard() {
        buffer.clear();
        insert.discard();
    }

    /** Returns all that this appender has committed. After UNKNOWN_STATUS_OF_INSERT the table may have one block more. */
    public WriteResult committed() {
        return insert.committed();
    }

    /** Flushes the rows that are ended. Closing twice is harmless. */
    @Override
    public void close() {
        if (!isClosed) {
            try {
                buffer.dropUnendedRow();
                flush();
            } finally {
                isClosed = true;
                discard();
            }
        }
    }

    private void passOn() {
        checkNodeIsOpen.run();
        buffer.take().ifPresent(insert::add);
    }

    private void checkOpen() {
        if (isClosed) {
            throw new IllegalStateException("The appender is closed");
        }
    }
}
