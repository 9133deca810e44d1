package dev.pando.testkit.layout;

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

/** A layout with a fault: it reads its file without a checksum. */
public class UncheckedLayout implements PartLayout {
    public UncheckedLayout() {}

    @Override
    public String name() {
        return "unchecked";
    }

    @Override
    public int version() {
        return 1;
    }

    @Override
    public Writer newWriter(PartSchema schema, PartOutput files) {
        int[] written = {0};
        return (granules, threads) -> granules.forEach(granule -> {
            schema.columns()
                    .forEach(column -> files.create(column.id() + "_" + written[0])
                            .write(PlainEncoding.encode(granule.column(column))));
            written[0]++;
        });
    }

    @Override
    public Source open(List<StoredColumn> columns, GranuleSizes granules, PartInput files) {
        return () -> (column, granule, expectedEnd) -> {
            byte[] bytes = new byte[(int) files.size(column.id() + "_" + granule)];
            files.read(column.id() + "_" + granule, 0, bytes, bytes.length);
            return PlainEncoding.decode(ByteBuffer.wrap(bytes), column.type(), granules.rows(granule));
        };
    }
}
