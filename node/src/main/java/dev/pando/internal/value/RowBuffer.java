package dev.pando.internal.value;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.Field;
import dev.pando.query.internal.format.LoadedBlock;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers rows, a value at a time, into columns. A value that is refused takes its row with it. One thread uses it. */
public final class RowBuffer {
    private static final int FULL_ROWS = 1 << 16;
    private static final int FULL_BYTES = 8 << 20;
    private static final int ROWS_BETWEEN_WEIGHINGS = 64;

    private final List<Field> fields;
    private final ColumnSink[] columns;
    private int rowCount;
    private int position;

    public RowBuffer(List<Field> fields, ZoneId zone) {
        this.fields = fields;
        this.columns =
                fields.stream().map(field -> new ColumnSink(field.type(), zone)).toArray(ColumnSink[]::new);
    }

    public void append(long value) {
        ColumnSink column = next();
        try {
            column.append(value);
        } catch (PandoException e) {
            throw refused(e);
        }
    }

    public void append(double value) {
        ColumnSink column = next();
        try {
            column.append(value);
        } catch (PandoException e) {
            throw refused(e);
        }
    }

    public void append(@Nullable Object value) {
        ColumnSink column = next();
        try {
            column.append(value);
        } catch (PandoException e) {
            throw refused(e);
        }
    }

    public void omit() {
        next().omit();
    }

    public void endRow() {
        if (position < columns.length) {
            throw miscounted(Integer.toString(position));
        }
        position = 0;
        rowCount++;
    }

    public boolean isFull() {
        return rowCount == FULL_ROWS || (rowCount % ROWS_BETWEEN_WEIGHINGS == 0 && byteSize() >= FULL_BYTES);
    }

    /** Hands over the rows, if there are any. None may be unended. */
    public Optional<LoadedBlock> take() {
        if (position > 0) {
            throw miscounted(Integer.toString(position));
        }
        if (rowCount == 0) {
            return Optional.empty();
        }
        LoadedBlock rows = new LoadedBlock(
                new Block(Stream.of(columns).map(ColumnSink::values).toList(), rowCount),
                Stream.of(columns).map(ColumnSink::omitted).toList());
        restart(rowCount);
        return Optional.of(rows);
    }

    public void clear() {
        restart(0);
    }

    public void dropUnendedRow() {
        for (ColumnSink column : columns) {
            column.truncate(rowCount);
        }
        position = 0;
    }

    private void restart(int expectedRows) {
        for (ColumnSink column : columns) {
            column.restart(expectedRows);
        }
        rowCount = 0;
        position = 0;
    }

    private long byteSize() {
        long bytes = 0;
        for (ColumnSink column : columns) {
            bytes += column.values().byteSize();
        }
        return bytes;
    }

    private ColumnSink next() {
        if (position == columns.length) {
            throw miscounted("more");
        }
        return columns[position++];
    }

    private PandoException refused(PandoException cause) {
        Field column = fields.get(position - 1);
        dropUnendedRow();
        return cause.withContext("The row is dropped. Column " + Quoting.identifier(column.name()));
    }

    private PandoException miscounted(String count) {
        dropUnendedRow();
        return new PandoException(
                ErrorCode.NUMBER_OF_COLUMNS_DOESNT_MATCH,
                "The row is dropped: it needs %d values, for %s, but has %s".formatted(columns.length, fields, count));
    }
}
