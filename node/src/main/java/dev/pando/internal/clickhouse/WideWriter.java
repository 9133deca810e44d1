package dev.pando.internal.clickhouse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.TypeCodec;
import dev.pando.core.type.Field;
import dev.pando.internal.compression.Frames;
import dev.pando.layout.Granule;
import dev.pando.layout.Parallelism;
import dev.pando.layout.PartKeys;
import dev.pando.layout.PartLayout;
import dev.pando.layout.PartOutput;
import dev.pando.layout.PartSchema;
import dev.pando.layout.StoredColumn;
import dev.pando.query.internal.format.binary.NativeLayout;
import dev.pando.query.internal.format.binary.RowBinaryWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Writes a wide part, with a frame or more for each granule of each stream. There is no {@code checksums.txt}: it would have to
 * list Pando's own file, which holds the hashes of all the others. ClickHouse makes one when it attaches the part.
 */
final class WideWriter implements PartLayout.Writer {
    private final PartSchema schema;
    private final PartOutput files;

    /** For each column, the streams that it writes. The lengths of a Nested belong to its first column. */
    private final List<Map<String, StreamFile>> streams = new ArrayList<>();

    private final SharedLengths sharedLengths;
    private long rowCount;

    WideWriter(PartSchema schema, PartOutput files) {
        this.schema = schema;
        this.files = files;
        this.sharedLengths =
                new SharedLengths(schema.columns().stream().map(schema::field).toList());
        Set<String> taken = new HashSet<>();
        for (StoredColumn column : schema.columns()) {
            Map<String, StreamFile> own = new LinkedHashMap<>();
            StreamTree.streamsOf(schema.field(column)).stream()
                    .filter(taken::add)
                    .forEach(name -> own.put(name, new StreamFile(name, files)));
            streams.add(own);
        }
    }

    @Override
    public void write(List<? extends Granule> granules, Parallelism threads) {
        SharedLengths.Batch lengths = sharedLengths.newBatch();
        threads.forEach(streams.size(), position -> {
            StoredColumn column = schema.columns().get(position);
            Field field = schema.field(column);
            Map<String, StreamFile> own = streams.get(position);
            StreamEncoder encoder =
                    new StreamEncoder(name -> own.containsKey(name) ? own.get(name).pending : new ByteWriter());
            for (Granule granule : granules) {
                Column values = granule.column(column);
                lengths.add(position, values);
                encoder.write(field.type(), StreamName.of(field.name()), values);
                own.values().forEach(stream -> stream.endGranule(granule.rows()));
            }
        });
        lengths.requireEqual();
        rowCount += granules.stream().mapToLong(Granule::rows).sum();
    }

    @Override
    public void finish(PartKeys keys) {
        streams.forEach(own -> own.values().forEach(stream -> stream.endGranule(0)));
        List<Field> fields = schema.columns().stream().map(schema::field).toList();
        ByteWriter note = new ByteWriter();
        TypeCodec.writeFields(note, fields);
        files.create(ClickHouseLayout.FIELDS_FILE).write(note.toByteArray());
        files.createVisible(ColumnList.FILE).write(ColumnList.write(fields));
        files.createVisible("count.txt").write(Long.toString(rowCount).getBytes(UTF_8));
        files.createVisible("default_compression_codec.txt").write("CODEC(LZ4)".getBytes(UTF_8));
        writeRows("primary.idx", keys.primaryIndex());
        writeRows("partition.dat", keys.partition());
        for (int i = 0; i < keys.partitionColumns().size(); i++) {
            writeRows(
                    "minmax_"
                            + StreamName.escaped(keys.partitionColumns().get(i).name()) + ".idx",
                    Block.of(keys.extremes().column(i)));
        }
    }

    private void writeRows(String name, Block rows) {
        if (rows.columnCount() > 0) {
            files.createVisible(name).write(RowBinaryWriter.bytesOf(rows));
        }
    }

    /** The data and the marks of one stream. A mark is where a granule's first frame is, 0 for the place in that, and its rows. */
    private static final class StreamFile {
        final ByteWriter pending = new ByteWriter();
        private final PartOutput.Sink data;
        private final PartOutput.Sink marks;
        private long size;

        StreamFile(String name, PartOutput files) {
            this.data = files.createVisible(StreamName.fileStem(name) + ".bin");
            this.marks = files.createVisible(StreamName.fileStem(name) + ".mrk2");
            if (name.endsWith(".dict")) {
                pending.writeLong(NativeLayout.DICTIONARY_VERSION);
            }
        }

        void endGranule(int rows) {
            ByteWriter mark = new ByteWriter();
            mark.writeLong(size);
            mark.writeLong(0);
            mark.writeLong(rows);
            marks.write(mark.toByteArray());
            byte[] frames = Frames.compress(pending.array(), pending.size());
            data.write(frames);
            size += frames.length;
            pending.truncate(0);
        }
    }
}
