package dev.pando.query.internal.group;

import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.DictionaryColumn;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.DataType;
import java.util.ArrayList;
import java.util.List;

/** Runs of strings. A dictionary's entry is kept once in a run, however many of the run's rows have it. */
final class StringRuns implements ColumnRuns {
    /** Room after the last value, so that short ones can be read a word at a time. */
    private static final int SPARE_BYTES = 32;

    private final DataType type;
    private final Pages<long[]> longPages;
    private final Pages<byte[]> bytePages;
    private final List<Chunk> chunks = new ArrayList<>();

    /**
     * The strings of one chunk.
     *
     * @param rows for each row, its length if its bytes come next, or else the complement of its place among the run's
     *     rows that have bytes
     * @param byteStarts where each partition's bytes start, and then where the last one's end
     */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared or printed.
    private record Chunk(Pages.Stretch<long[]> rows, Pages.Stretch<byte[]> bytes, int[] byteStarts) {}

    StringRuns(DataType type, Pages<long[]> longPages, Pages<byte[]> bytePages) {
        this.type = type;
        this.longPages = longPages;
        this.bytePages = bytePages;
    }

    @Override
    public void add(Column values, Partitioning partitioning) {
        DictionaryColumn ordered = values instanceof DictionaryColumn dictionary
                        && dictionary.entries().size() <= 2L * values.size()
                ? dictionary.take(partitioning.order(), values.size())
                : new DictionaryColumn((BytesColumn) values.flat(), partitioning.order(), values.size());
        Pages.Stretch<long[]> rows = longPages.allocate(values.size());
        int[] byteStarts = new int[Partitioning.COUNT + 1];
        int[] kept = new int[values.size()];
        int count = describe(ordered, partitioning.starts(), rows, byteStarts, kept);
        Pages.Stretch<byte[]> bytes = bytePages.allocate(byteStarts[Partitioning.COUNT]);
        copy(ordered.entries(), kept, count, bytes);
        chunks.add(new Chunk(rows, bytes, byteStarts));
    }

    /** Fills in a chunk's rows and starts, lists the entries whose bytes it needs, and returns how many those are. */
    private static int describe(
            DictionaryColumn ordered, int[] starts, Pages.Stretch<long[]> rows, int[] byteStarts, int[] kept) {
        int[] codes = ordered.codes();
        int[] offsets = ordered.entries().offsets();
        // For each entry, how many were kept once it last was.
        int[] keptThrough = new int[ordered.entries().size()];
        int count = 0;
        long bytes = 0;
        for (int partition = 0; partition < Partitioning.COUNT; partition++) {
            for (int row = starts[partition], before = count; row < starts[partition + 1]; row++) {
                int code = codes[row];
                if (keptThrough[code] > before) {
                    rows.array()[rows.start() + row] = (long) before - keptThrough[code];
                } else {
                    int length = offsets[code + 1] - offsets[code];
                    rows.array()[rows.start() + row] = length;
                    bytes += length;
                    kept[count++] = code;
                    keptThrough[code] = count;
                }
            }
            byteStarts[partition + 1] = Math.toIntExact(bytes);
        }
        return count;
    }

    private static void copy(BytesColumn entries, int[] kept, int count, Pages.Stretch<byte[]> target) {
        int[] offsets = entries.offsets();
        for (int i = 0, at = target.start(); i < count; i++) {
            int length = offsets[kept[i] + 1] - offsets[kept[i]];
            System.arraycopy(entries.bytes(), offsets[kept[i]], target.array(), at, length);
            at += length;
        }
    }

    @Override
    public long ownBytes() {
        return (long) Integer.BYTES * Partitioning.COUNT * chunks.size();
    }

    @Override
    public Gatherer newGatherer() {
        return new StringGatherer();
    }

    private final class StringGatherer implements Gatherer {
        private final ByteWriter bytes = new ByteWriter();
        private int[] offsets = new int[1];
        private int[] codes = new int[0];
        private int entries;
        private int size;

        @Override
        public void start(int rows) {
            if (codes.length < rows) {
                codes = new int[2 * rows];
                offsets = new int[2 * rows + 1];
            }
            bytes.truncate(0);
            entries = 0;
            size = 0;
        }

        @Override
        public void append(int index, int partition, int from, int to) {
            Chunk chunk = chunks.get(index);
            int start = chunk.byteStarts[partition];
            bytes.write(chunk.bytes.array(), chunk.bytes.start() + start, chunk.byteStarts[partition + 1] - start);
            long[] rows = chunk.rows.array();
            int first = entries;
            int next = first;
            int end = offsets[first];
            for (int i = 0, at = chunk.rows.start() + from; i < to - from; i++) {
                int described = (int) rows[at + i];
                int isRepeat = described >> 31;
                codes[size + i] = next + (isRepeat & (first + ~described - next));
                end += described & ~isRepeat;
                next += 1 + isRepeat;
                offsets[next] = end;
            }
            entries = next;
            size += to - from;
        }

        @Override
        public Column build() {
            bytes.allocate(SPARE_BYTES);
            return new DictionaryColumn(new BytesColumn(type, bytes.array(), offsets, entries), codes, size);
        }
    }
}
