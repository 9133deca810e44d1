package dev.pando.mergetree.internal.layout.columnar;

import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.definition.Algorithm;
import dev.pando.core.type.Representation;
import dev.pando.layout.Granule;
import dev.pando.layout.PartOutput;
import dev.pando.layout.StoredColumn;
import dev.pando.mergetree.internal.codec.CodecChain;
import dev.pando.mergetree.internal.encoding.GranuleEncoder;
import dev.pando.mergetree.internal.layout.ChunkWriter;
import java.util.List;

/** Writes the two files of one column. */
final class ColumnWriter {
    private final StoredColumn column;
    private final List<Algorithm> codecs;
    private final ChunkWriter chunks;

    ColumnWriter(StoredColumn column, List<Algorithm> codecs, PartOutput files) {
        this.column = column;
        this.codecs = codecs;
        this.chunks = new ChunkWriter(files, stem(column));
    }

    static String stem(StoredColumn column) {
        return Integer.toString(column.id());
    }

    boolean isQuick() {
        Representation values = column.type().nonNull().representation();
        return codecs.isEmpty() && (values == Representation.LONG || values == Representation.DOUBLE);
    }

    void write(List<? extends Granule> granules) {
        GranuleEncoder encoder = new GranuleEncoder(CodecChain.of(codecs, column.type()));
        ByteWriter encoded = new ByteWriter();
        for (Granule granule : granules) {
            encoded.truncate(0);
            encoder.write(encoded, granule.column(column));
            chunks.add(encoded);
        }
    }

    void finish() {
        chunks.finish(codecs);
    }
}
