package dev.pando.testkit.layout;

import dev.pando.core.column.Column;
import dev.pando.layout.GranuleSizes;
import dev.pando.layout.PartInput;
import dev.pando.layout.PartLayout;
import dev.pando.layout.PartOutput;
import dev.pando.layout.PartSchema;
import dev.pando.layout.PlainEncoding;
import dev.pando.layout.StoredColumn;
import dev.pando.layout.ValueRange;
import java.io.Writer;
import java.util.List;
import java.util.stream.IntStream;

/** The layout of the manual: a chunk for each granule of each column, and here also its least and greatest value. */
public class ZonedLayout implements PartLayout {
    public ZonedLayout() {}

    @Override
    public String name() {
        return "zoned";
    }

    @Override
    public int version() {
        return 1;
    }

    @Override
    public Writer newWriter(PartSchema schema, PartOutput files) {
        List<PartOutput.Sink> values = schema.columns().stream()
                .map(column -> files.createChunks("v" + column.id()))
                .toList();
        List<PartOutput.Sink> zones = schema.columns().stream()
                .map(column -> files.createChunks("z" + column.id()))
                .toList();
        return (granules, threads) -> threads.forEach(
                values.size(),
                position -> granules.forEach(granule -> {
                    Column column = granule.column(schema.columns().get(position));
                    int[] order = IntStream.range(0, column.size())
                            .boxed()
                            .sorted((first, second) -> column.compare(first, column, second))
                            .mapToInt(row -> row)
                            .toArray();
                    values.get(position).write(PlainEncoding.encode(column));
                    zones.get(position)
                            .write(PlainEncoding.encode(column.take(new int[] {order[0], order[order.length - 1]}, 2)));
                }));
    }

    @Override
    public Source open(List<StoredColumn> columns, GranuleSizes granules, PartInput files) {
        return () -> new PartLayout.Reader() {
            @Override
            public Column read(StoredColumn column, int granule, int expectedEnd) {
                return decode("v", column, granule, granules.rows(granule));
            }

            @Override
            public boolean mayContain(StoredColumn column, int granule, ValueRange range) {
                return range.overlaps(decode("z", column, granule, 2), 0, 1);
            }

            private Column decode(String prefix, StoredColumn column, int granule, int rows) {
                return PlainEncoding.decode(
                        files.openChunks(prefix + column.id(), granules.count())
                                .newSource()
                                .read(granule, granule + 1),
                        column.type(),
                        rows);
            }
        };
    }
}
