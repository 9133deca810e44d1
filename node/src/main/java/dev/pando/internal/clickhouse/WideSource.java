package dev.pando.internal.clickhouse;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.TypeCodec;
import dev.pando.core.type.Field;
import dev.pando.internal.compression.Frames;
import dev.pando.layout.ColumnStorage;
import dev.pando.layout.GranuleSizes;
import dev.pando.layout.PartInput;
import dev.pando.layout.PartLayout;
import dev.pando.layout.StoredColumn;
import dev.pando.query.internal.format.binary.BinaryInput;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** A wide part that Pando wrote, read a granule at a time. Each frame has its own checksum. */
final class WideSource implements PartLayout.Source {
    private static final int MARK_BYTES = 3 * Long.BYTES;

    private final List<StoredColumn> columns;
    private final GranuleSizes granules;
    private final PartInput files;
    private final Map<String, long[]> starts = new ConcurrentHashMap<>();
    private volatile List<Field> fields = List.of();

    WideSource(List<StoredColumn> columns, GranuleSizes granules, PartInput files) {
        this.columns = columns;
        this.granules = granules;
        this.files = files;
    }

    @Override
    public PartLayout.Reader newReader() {
        return (column, granule, expectedEnd) -> {
            Map<String, BinaryInput> inputs = new HashMap<>();
            StreamDecoders decoders = new StreamDecoders(
                    name -> false, name -> inputs.computeIfAbsent(name, stream -> open(stream, granule)));
            try {
                return decoders.of(field(column)).read(granules.rows(granule));
            } catch (IOException e) {
                throw new PandoException(
                        ErrorCode.CORRUPTED_DATA,
                        "Cannot read granule %d of %s: %s".formatted(granule, field(column), e),
                        e);
            }
        };
    }

    @Override
    public Optional<ColumnStorage> describe(StoredColumn column) {
        return Optional.of(new ColumnStorage(
                StreamTree.streamsOf(field(column)).stream()
                        .map(StreamName::fileStem)
                        .mapToLong(stem -> files.size(stem + ".bin") + files.size(stem + ".mrk2"))
                        .sum(),
                "LZ4"));
    }

    private Field field(StoredColumn column) {
        if (fields.isEmpty()) {
            fields = TypeCodec.readFields(new ByteReader(files.readVerified(ClickHouseLayout.FIELDS_FILE)));
        }
        return fields.get(columns.indexOf(column));
    }

    private BinaryInput open(String stream, int granule) {
        String stem = StreamName.fileStem(stream);
        // Not computeIfAbsent, which would hold a lock of the JDK's while the disk is read.
        long[] offsets = starts.get(stem);
        if (offsets == null) {
            ByteBuffer marks =
                    ByteBuffer.wrap(files.readVerified(stem + ".mrk2")).order(ByteOrder.LITTLE_ENDIAN);
            offsets = IntStream.rangeClosed(0, granules.count())
                    .mapToLong(mark -> marks.getLong(mark * MARK_BYTES))
                    .toArray();
            starts.put(stem, offsets);
        }
        byte[] frames = new byte[Math.toIntExact(offsets[granule + 1] - offsets[granule])];
        files.read(stem + ".bin", offsets[granule], frames, frames.length);
        try {
            return new BinaryInput(Frames.decompress(new ByteArrayInputStream(frames), files.describe(stem + ".bin"))
                    .readAllBytes());
        } catch (IOException | PandoException e) {
            throw new PandoException(
                    ErrorCode.CHECKSUM_DOESNT_MATCH,
                    "%s is damaged in granule %d".formatted(files.describe(stem + ".bin"), granule),
                    e);
        }
    }
}
