package dev.pando.mergetree.internal.part;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ColumnCodec;
import dev.pando.core.internal.binary.Envelope;
import dev.pando.core.internal.binary.TypeCodec;
import dev.pando.layout.StoredColumn;
import dev.pando.mergetree.internal.layout.Granules;
import java.nio.file.Path;
import java.util.List;

/**
 * All that describes a part, but for its name, its id and its schema version: those belong to the table's state.
 *
 * @param columns in order of id
 * @param names what the columns were called when the part was written, which only people read
 * @param files in order of name
 */
record PartMetadata(
        String layout,
        int layoutVersion,
        List<StoredColumn> columns,
        List<String> names,
        Granules granules,
        PartitionBounds partition,
        List<FileEntry> files) {
    /** Holds the metadata's length in 4 bytes, the metadata, and then the embedded files. */
    static final String PART_FILE = "part.pando";

    static final String PRIMARY_INDEX_FILE = "primary.index";
    static final Envelope PRIMARY_INDEX_FORMAT = new Envelope("PIDX", 1);

    private static final Envelope FORMAT = new Envelope("PART", 1);

    static PartMetadata fromBytes(byte[] bytes, Path source) {
        ByteReader in = FORMAT.open(bytes, source);
        return new PartMetadata(
                in.readString(),
                in.readVarInt(),
                in.readList(() -> new StoredColumn(in.readVarInt(), TypeCodec.read(in))),
                in.readList(in::readString),
                Granules.read(in),
                new PartitionBounds(ColumnCodec.readBlock(in), ColumnCodec.readBlock(in)),
                in.readList(() -> FileEntry.read(in)));
    }

    byte[] toBytes() {
        return FORMAT.seal(out -> {
            out.writeString(layout);
            out.writeVarLong(layoutVersion);
            out.writeList(columns, column -> {
                out.writeVarLong(column.id());
                TypeCodec.write(out, column.type());
            });
            out.writeList(names, out::writeString);
            granules.write(out);
            ColumnCodec.writeBlock(out, partition.value());
            ColumnCodec.writeBlock(out, partition.extremes());
            out.writeList(files, file -> file.write(out));
        });
    }
}
