package dev.pando.internal.clickhouse;

import static java.util.Objects.requireNonNull;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.column.Column;
import dev.pando.core.column.LongColumn;
import dev.pando.core.type.Field;
import dev.pando.layout.ForeignFolder;
import dev.pando.query.internal.format.binary.BinaryInput;
import dev.pando.query.internal.format.binary.NativeLayout;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of a part that ClickHouse wrote, from first to last, without those that a DELETE has masked. */
final class ForeignRows implements BlockStream {
    private static final String MASK = "_row_exists";
    private static final List<String> BOOKKEEPING = List.of(MASK, "_block_number", "_block_offset");
    private static final int BLOCK_ROWS = 8192;

    private final ForeignFiles files;
    private final List<Field> stored;
    private final List<Decoder> wideDecoders = new ArrayList<>();
    private final Deque<Integer> granules = new ArrayDeque<>();
    private final List<BinaryInput> mustEnd = new ArrayList<>();
    private long remaining;

    ForeignRows(ForeignFolder folder) {
        this.files = new ForeignFiles(folder);
        this.stored = ColumnList.read(files.text(ColumnList.FILE));
        this.remaining = files.rowCount();
        StreamDecoders probe = new StreamDecoders(files::hasStream, files::open);
        stored.forEach(probe::of);
        files.requireOnly(probe.usedStreams());
    }

    @Override
    public List<Field> fields() {
        return stored.stream()
                .filter(field -> !BOOKKEEPING.contains(field.name()))
                .toList();
    }

    @Override
    public @Nullable Block next() {
        try {
            while (remaining > 0) {
                Block rows = files.isCompact() ? nextGranule() : nextOfStreams();
                remaining -= rows.rowCount();
                Block kept = visible(rows);
                if (kept.rowCount() > 0) {
                    return kept;
                }
            }
            for (BinaryInput input : mustEnd) {
                if (remaining < 0 || !input.isAtEnd()) {
                    throw new PandoException(ErrorCode.CORRUPTED_DATA, "Its files hold more rows than count.txt says");
                }
            }
            return null;
        } catch (IOException e) {
            throw new PandoException(
                    ErrorCode.CORRUPTED_DATA, "A file cannot be read to its end: " + e.getMessage(), e);
        }
    }

    @Override
    public void close() {}

    private Block nextOfStreams() throws IOException {
        for (Field column : stored.subList(wideDecoders.size(), stored.size())) {
            // Each column opens its own streams, since those of a Nested read the same lengths.
            Map<String, BinaryInput> inputs = new HashMap<>();
            StreamDecoders decoders = new StreamDecoders(files::hasStream, name -> requireNonNull(inputs.get(name)));
            wideDecoders.add(decoders.of(column));
            for (String stream : decoders.usedStreams()) {
                BinaryInput input = files.open(stream);
                inputs.put(stream, input);
                if (stream.endsWith(".dict")) {
                    readVersion(input);
                } else if (!stream.endsWith(".sparse.idx")) {
                    mustEnd.add(input);
                }
            }
        }
        int rows = (int) Math.min(BLOCK_ROWS, remaining);
        List<Column> columns = new ArrayList<>();
        for (int i = 0; i < stored.size(); i++) {
            columns.add(read(wideDecoders.get(i), stored.get(i), rows));
        }
        return new Block(columns, rows);
    }

    private Block nextGranule() throws IOException {
        if (mustEnd.isEmpty()) {
            mustEnd.add(files.open("data"));
            IntStream.of(files.granuleRows(stored.size())).forEach(granules::add);
        }
        if (granules.isEmpty()) {
            throw new PandoException(ErrorCode.CORRUPTED_DATA, "Its marks have fewer rows than count.txt says");
        }
        BinaryInput data = mustEnd.get(0);
        int rows = granules.remove();
        List<Column> columns = new ArrayList<>();
        for (Field column : stored) {
            for (int left = NativeLayout.dictionariesIn(column.type()); left > 0; left--) {
                readVersion(data);
            }
            columns.add(read(new StreamDecoders(files::hasStream, name -> data).of(column), column, rows));
        }
        return new Block(columns, rows);
    }

    private static Column read(Decoder decoder, Field column, int rows) throws IOException {
        try {
            return decoder.read(rows);
        } catch (PandoException e) {
            throw e.withContext("Column " + column);
        }
    }

    private static void readVersion(BinaryInput input) throws IOException {
        if (input.readLong() != NativeLayout.DICTIONARY_VERSION) {
            throw input.malformed("a dictionary has an unknown version");
        }
    }

    private Block visible(Block rows) {
        Block shown = new Block(
                fields().stream()
                        .map(field -> rows.column(stored.indexOf(field)))
                        .toList(),
                rows.rowCount());
        int mask = Field.indexOf(stored, MASK);
        if (mask < 0 || !(rows.column(mask).flat() instanceof LongColumn exists)) {
            return shown;
        }
        int[] kept = IntStream.range(0, rows.rowCount())
                .filter(row -> exists.values()[row] != 0)
                .toArray();
        return shown.take(kept, kept.length);
    }
}
