package dev.pando.query.internal.group;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.execution.MemoryAccount;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Rows that wait to be read one {@linkplain Partitioning partition} at a time. They are reordered in chunks that fit the cache. */
public final class PartitionedRows {
    /** Enough that a partition's run in a chunk is several cache lines. */
    private static final int CHUNK_BYTES = 384 << 10;

    private static final int BATCH_ROWS = 4096;

    private final int keyCount;

    /** Whether the keys' hashes are kept, as a last column, because the table will need them again. */
    private final boolean keepsHashes;

    private final Pages<long[]> longPages;
    private final Pages<byte[]> bytePages;
    private final List<ColumnRuns> columns = new ArrayList<>();

    /** For each chunk, where each partition's run starts. */
    private final List<int[]> chunkStarts = new ArrayList<>();

    /** Small blocks, until they make a chunk. */
    private final List<ColumnBuilder> staged = new ArrayList<>();

    private long stagedBytes;

    // Scratch space for one chunk.
    private int[] order = new int[0];
    private long[] chunkHashes = new long[0];

    /** Takes blocks whose first columns are keys of these types, and the account whose pages it uses. */
    public PartitionedRows(List<DataType> keyTypes, MemoryAccount memory) {
        this.keyCount = keyTypes.size();
        this.keepsHashes = !PackedKeys.fits(keyTypes);
        this.longPages = new Pages<>(memory.longPages(), long[]::new, Long.BYTES);
        this.bytePages = new Pages<>(memory.bytePages(), byte[]::new, Byte.BYTES);
    }

    /** Copies the rows. */
    public void add(Block block) {
        if (block.byteSize() >= CHUNK_BYTES / 2 && block.flatByteSize() >= CHUNK_BYTES) {
            seal();
            addChunk(block);
            return;
        }
        stagedBytes = 0;
        for (int i = 0; i < block.columnCount(); i++) {
            if (staged.size() == i) {
                staged.add(ColumnBuilder.of(block.column(i).type(), 0));
            }
            staged.get(i).appendRange(block.column(i), 0, block.rowCount());
            stagedBytes += staged.get(i).build().byteSize();
        }
        if (stagedBytes >= CHUNK_BYTES) {
            seal();
        }
    }

    public long byteSize() {
        long bytes = stagedBytes
                + longPages.byteSize()
                + bytePages.byteSize()
                + (long) Integer.BYTES * Partitioning.COUNT * chunkStarts.size();
        for (ColumnRuns column : columns) {
            bytes += column.ownBytes();
        }
        return bytes;
    }

    /** Makes all rows readable. After this, any number of threads may read. */
    public void seal() {
        if (!staged.isEmpty() && staged.get(0).size() > 0) {
            addChunk(new Block(
                    staged.stream().map(ColumnBuilder::build).toList(),
                    staged.get(0).size()));
            staged.forEach(builder -> builder.truncate(0));
            stagedBytes = 0;
        }
    }

    /** Returns what reads partitions on one thread. */
    public Reader newReader() {
        return new Reader();
    }

    /** Lets other queries have the memory. Nothing is being read, and nothing is added or read later. */
    public void release() {
        longPages.release();
        bytePages.release();
    }

    private void addChunk(Block block) {
        int rows = block.rowCount();
        if (order.length < rows) {
            order = new int[rows + rows / 4];
            chunkHashes = new long[order.length];
        }
        KeyHashes.write(new Block(block.columns().subList(0, keyCount), rows), chunkHashes);
        Partitioning partitioning = Partitioning.of(chunkHashes, rows, order);
        for (int i = 0; i < block.columnCount() + (keepsHashes ? 1 : 0); i++) {
            Column values = i < block.columnCount() ? block.column(i) : new LongColumn(Types.INT64, chunkHashes, rows);
            if (columns.size() == i) {
                columns.add(ColumnRuns.of(values.type(), longPages, bytePages));
            }
            columns.get(i).add(values, partitioning);
        }
        chunkStarts.add(partitioning.starts());
    }

    /** Gathers a partition's runs into batches. */
    public final class Reader {
        private final List<ColumnRuns.Gatherer> gatherers =
                columns.stream().map(ColumnRuns::newGatherer).toList();
        private int[] groups = new int[0];

        private Reader() {}

        /** Passes on the rows of a partition in their order. A batch is valid only during the call. */
        public void read(int partition, Consumer<Batch> consumer) {
            int rows = 0;
            int first = 0;
            for (int chunk = 0; chunk < chunkStarts.size(); chunk++) {
                int[] starts = chunkStarts.get(chunk);
                rows += starts[partition + 1] - starts[partition];
                if (rows >= BATCH_ROWS || (rows > 0 && chunk + 1 == chunkStarts.size())) {
                    consumer.accept(gather(first, chunk + 1, partition, rows));
                    rows = 0;
                    first = chunk + 1;
                }
            }
        }

        private Batch gather(int firstChunk, int endChunk, int partition, int rows) {
            List<Column> gathered = new ArrayList<>(gatherers.size());
            for (ColumnRuns.Gatherer gatherer : gatherers) {
                gatherer.start(rows);
                for (int chunk = firstChunk; chunk < endChunk; chunk++) {
                    int[] starts = chunkStarts.get(chunk);
                    gatherer.append(chunk, partition, starts[partition], starts[partition + 1]);
                }
                gathered.add(gatherer.build());
            }
            if (groups.length < rows) {
                groups = new int[2 * rows];
            }
            long[] hashes = keepsHashes ? ((LongColumn) gathered.remove(gathered.size() - 1)).values() : null;
            return new Batch(new Block(gathered, rows), hashes, groups);
        }
    }
}
