package dev.pando.query.internal.group;

import dev.pando.core.column.Block;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.LongColumn;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * Rows that wait to be read one {@linkplain Partitioning partition} at a time. They are reordered in chunks that fit the
 * cache, and kept in a few large arrays, which the garbage collector does not copy.
 */
public final class PartitionedRows {
    /** Enough that a partition's run in a chunk is several cache lines. */
    private static final int CHUNK_BYTES = 256 << 10;

    /** A little less than a power of two, which with an array's header would spill into one more region of the heap. */
    private static final int MOST_SLAB_ROWS = (1 << 20) - 8;

    private static final int MOST_SLAB_BYTES = 32 << 20;
    private static final int BLOCK_ROWS = 4096;

    private final int keyCount;

    /** Whether the keys' hashes are kept, as a last column, because the table will need them again. */
    private final boolean keepsHashes;

    private final List<Chunk> chunks = new ArrayList<>();
    private List<ColumnBuilder> staged = List.of();
    private long stagedBytes;
    private List<ColumnBuilder> slab = List.of();
    private int slabRoom;
    private long slabBytes;
    private long rowCount;

    // Scratch space for one chunk.
    private int[] order = new int[0];
    private long[] chunkHashes = new long[0];

    @SuppressWarnings("ArrayRecordComponent") // It is never compared or printed.
    private record Chunk(List<Column> columns, int[] starts) {}

    /** Takes blocks whose first columns are keys of these types. */
    public PartitionedRows(List<DataType> keyTypes) {
        this.keyCount = keyTypes.size();
        this.keepsHashes = !PackedKeys.fits(keyTypes);
    }

    /** Copies the rows. */
    public void add(Block block) {
        if (stagedBytes == 0 && block.byteSize() >= CHUNK_BYTES) {
            addChunk(block);
            return;
        }
        if (staged.isEmpty()) {
            staged = builders(block.columns(), 0);
        }
        for (int i = 0; i < staged.size(); i++) {
            staged.get(i).appendRange(block.column(i), 0, block.rowCount());
        }
        stagedBytes = new Block(build(staged), staged.get(0).size()).byteSize();
        if (stagedBytes >= CHUNK_BYTES) {
            seal();
        }
    }

    public long byteSize() {
        return stagedBytes + slabBytes;
    }

    /** Makes all rows readable. After this, any number of threads may read. */
    public void seal() {
        if (!staged.isEmpty() && staged.get(0).size() > 0) {
            addChunk(new Block(build(staged), staged.get(0).size()));
            staged.forEach(builder -> builder.truncate(0));
            stagedBytes = 0;
        }
    }

    private void addChunk(Block block) {
        int rows = block.rowCount();
        if (order.length < rows) {
            order = new int[rows + rows / 4];
            chunkHashes = new long[order.length];
        }
        KeyHashes.write(new Block(block.columns().subList(0, keyCount), rows), chunkHashes);
        List<Column> columns = new ArrayList<>(block.columns());
        if (keepsHashes) {
            columns.add(new LongColumn(Types.INT64, chunkHashes, rows));
        }
        if (rows > slabRoom) {
            startSlab(new Block(columns, rows));
        }
        Partitioning partitioning = Partitioning.of(chunkHashes, rows, order);
        int[] starts = partitioning.starts();
        int offset = slab.get(0).size();
        Arrays.setAll(starts, partition -> starts[partition] + offset);
        for (int i = 0; i < slab.size(); i++) {
            slab.get(i).appendRows(columns.get(i), partitioning.order(), rows);
        }
        chunks.add(new Chunk(build(slab), starts));
        slabRoom -= rows;
        rowCount += rows;
    }

    /** Makes room for as many rows again as there are, going by the sizes in a sample of them. */
    private void startSlab(Block sample) {
        long bytesPerRow = 1 + sample.flatByteSize() / sample.rowCount();
        slabRoom = (int) Math.max(
                sample.rowCount(), Math.min(rowCount, Math.min(MOST_SLAB_ROWS, MOST_SLAB_BYTES / bytesPerRow)));
        slab = builders(sample.columns(), slabRoom);
        for (int i = 0; i < slab.size(); i++) {
            if (slab.get(i) instanceof BytesColumn.Builder strings) {
                long expected = Block.of(sample.column(i)).flatByteSize() * slabRoom / sample.rowCount();
                strings.reserve(expected + expected / 8);
            }
        }
        slabBytes += bytesPerRow * slabRoom;
    }

    private static List<ColumnBuilder> builders(List<Column> like, int rows) {
        return like.stream()
                .map(column -> ColumnBuilder.of(column.type(), rows))
                .toList();
    }

    private static List<Column> build(List<ColumnBuilder> builders) {
        List<Column> columns = new ArrayList<>(builders.size());
        builders.forEach(builder -> columns.add(builder.build()));
        return columns;
    }

    /** Returns what reads partitions on one thread. */
    public Reader newReader() {
        return new Reader();
    }

    /** Gathers a partition's runs into batches, always in the same memory, which therefore stays in the cache. */
    public final class Reader {
        private final List<ColumnBuilder> gathered = builders(chunks.isEmpty() ? List.of() : chunks.get(0).columns, 0);
        private int[] groups = new int[0];

        private Reader() {}

        /** Passes on the rows of a partition in their order. A batch is valid only during the call. */
        public void read(int partition, Consumer<Batch> consumer) {
            int rows = 0;
            int first = 0;
            for (int chunk = 0; chunk < chunks.size(); chunk++) {
                int[] starts = chunks.get(chunk).starts;
                rows += starts[partition + 1] - starts[partition];
                if (rows >= BLOCK_ROWS || (rows > 0 && chunk + 1 == chunks.size())) {
                    consumer.accept(gather(chunks.subList(first, chunk + 1), partition, rows));
                    rows = 0;
                    first = chunk + 1;
                }
            }
        }

        private Batch gather(List<Chunk> sources, int partition, int rows) {
            for (int i = 0; i < gathered.size(); i++) {
                ColumnBuilder builder = gathered.get(i);
                builder.truncate(0);
                for (Chunk chunk : sources) {
                    builder.appendRange(chunk.columns.get(i), chunk.starts[partition], chunk.starts[partition + 1]);
                }
            }
            if (groups.length < rows) {
                groups = new int[2 * rows];
            }
            List<Column> columns = build(gathered);
            long[] hashes = keepsHashes ? ((LongColumn) columns.remove(columns.size() - 1)).values() : null;
            return new Batch(new Block(columns, rows), hashes, groups);
        }
    }
}
