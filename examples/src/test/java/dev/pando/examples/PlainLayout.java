package dev.pando.examples;

import dev.pando.layout.Granule;
import dev.pando.layout.GranuleSizes;
import dev.pando.layout.PartInput;
import dev.pando.layout.PartLayout;
import dev.pando.layout.PartOutput;
import dev.pando.layout.PartSchema;
import dev.pando.layout.PlainEncoding;
import dev.pando.layout.StoredColumn;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.util.List;

/** A file for each column, with each granule unencoded. */
public final class PlainLayout implements PartLayout {
    @Override
    public String name() {
        return "plain";
    }

    @Override
    public int version() {
        return 1;
    }

    @Override
    public Writer newWriter(PartSchema schema, PartOutput files) {
        List<StoredColumn> columns = schema.columns();
        List<PartOutput.Sink> sinks = columns.stream()
                .map(column -> files.createChunks("c" + column.id()))
                .toList();
        return (granules, threads) -> threads.forEach(columns.size(), position -> {
            for (Granule granule : granules) {
                sinks.get(position).write(PlainEncoding.encode(granule.column(columns.get(position))));
            }
        });
    }

    @Override
    public Source open(List<StoredColumn> columns, GranuleSizes granules, PartInput files) {
        List<PartInput.Chunks> chunks = columns.stream()
                .map(column -> files.openChunks("c" + column.id(), granules.count()))
                .toList();
        return () -> {
            var sources = chunks.stream().map(PartInput.Chunks::newSource).toList();
            return (column, granule, expectedEnd) -> {
                ByteBuffer bytes = sources.get(columns.indexOf(column)).read(granule, expectedEnd);
                return PlainEncoding.decode(bytes, column.type(), granules.rows(granule));
            };
        };
    }
}
