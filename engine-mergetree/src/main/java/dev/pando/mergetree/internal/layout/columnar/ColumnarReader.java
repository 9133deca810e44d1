package dev.pando.mergetree.internal.layout.columnar;

import dev.pando.core.column.Column;
import dev.pando.mergetree.internal.codec.CodecChain;
import dev.pando.mergetree.internal.encoding.GranuleDecoder;
import dev.pando.mergetree.internal.layout.ChunkReader;
import dev.pando.mergetree.internal.layout.Granules;
import dev.pando.mergetree.internal.layout.Marks;
import dev.pando.mergetree.internal.layout.PartInput;
import dev.pando.mergetree.internal.layout.PartLayout;
import dev.pando.mergetree.internal.layout.StoredColumn;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Reads, verifies and decodes granules. */
final class ColumnarReader implements PartLayout.Reader {
    private final Granules granules;
    private final PartInput files;
    private final Map<Integer, Marks> sharedMarks;
    private final Map<Integer, OpenColumn> columns = new HashMap<>();
    private final GranuleDecoder withoutCodecs = new GranuleDecoder(Optional.empty());

    private record OpenColumn(ChunkReader chunks, GranuleDecoder decoder) {}

    ColumnarReader(Granules granules, PartInput files, Map<Integer, Marks> sharedMarks) {
        this.granules = granules;
        this.files = files;
        this.sharedMarks = sharedMarks;
    }

    @Override
    public Column read(StoredColumn column, int granule, int expectedEnd) {
        OpenColumn open = columns.computeIfAbsent(column.id(), id -> open(column));
        return open.decoder.read(open.chunks.read(granule, expectedEnd), column.type(), granules.rows(granule));
    }

    private OpenColumn open(StoredColumn column) {
        // Not computeIfAbsent, which would hold a lock of the JDK's while the disk is read.
        Marks marks = sharedMarks.get(column.id());
        if (marks == null) {
            marks = new Marks(files, ColumnWriter.stem(column), granules.count());
            sharedMarks.put(column.id(), marks);
        }
        Optional<CodecChain> codecs = CodecChain.of(marks.codecs(), column.type());
        return new OpenColumn(
                new ChunkReader(files, marks), codecs.isEmpty() ? withoutCodecs : new GranuleDecoder(codecs));
    }
}
