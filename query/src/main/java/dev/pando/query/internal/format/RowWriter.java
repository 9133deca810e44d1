package dev.pando.query.internal.format;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.internal.binary.ByteWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Writes a row at a time, through a buffer. */
public abstract class RowWriter implements Format.Writer {
    private static final int FLUSH_BYTES = 64 * 1024;

    protected final ByteWriter out = new ByteWriter();
    private final OutputStream target;

    protected RowWriter(OutputStream target) {
        this.target = target;
    }

    /** Writes one row of flat columns to {@link #out}. */
    protected abstract void writeRow(List<Column> columns, int row);

    @Override
    public final void write(Block rows) throws IOException {
        List<Column> columns = columnsOf(rows);
        for (int row = 0; row < rows.rowCount(); row++) {
            writeRow(columns, row);
            if (out.size() >= FLUSH_BYTES) {
                flush();
            }
        }
        flush();
    }

    @Override
    public void finish() throws IOException {
        flush();
    }

    /** Returns the flat columns that {@link #writeRow} is given. */
    protected List<Column> columnsOf(Block rows) {
        return rows.columns().stream().map(Column::flat).toList();
    }

    private void flush() throws IOException {
        target.write(out.array(), 0, out.size());
        out.truncate(0);
    }
}
