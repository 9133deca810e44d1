package dev.pando.internal.statement;

import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.internal.process.RunningQuery;
import dev.pando.query.internal.format.Format;
import dev.pando.query.internal.format.FormatContext;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;

/** What a statement returns: rows that are computed as they are read, or none. The caller closes it. */
public record Result(Optional<BlockStream> rows, Format format, FormatContext formatContext, RunningQuery query)
        implements AutoCloseable {

    /** Writes the rows, if there are any, in the statement's format. */
    public void writeTo(OutputStream target) throws IOException {
        if (rows.isEmpty()) {
            return;
        }
        Format.Writer writer = format.output().open(target, rows.get().fields(), formatContext);
        for (Block block = rows.get().next(); block != null; block = rows.get().next()) {
            writer.write(block);
        }
        Optional<Block> totals = rows.get().totals();
        if (totals.isPresent()) {
            writer.writeTotals(totals.get());
        }
        writer.finish();
    }

    @Override
    public void close() {
        rows.ifPresent(BlockStream::close);
    }
}
