package dev.pando.mergetree.internal.scan;

import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.storage.Scan;
import dev.pando.core.type.Field;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Rows without columns, whose number the table's state knows, so that no file is read. */
final class CountScan implements Scan {
    /** The query may compute a column for each block, so blocks stay of a size that fits in memory. */
    private static final int BLOCK_ROWS = 64 * 1024;

    private final AtomicLong remaining;

    CountScan(long rows) {
        this.remaining = new AtomicLong(rows);
    }

    @Override
    public List<Field> fields() {
        return List.of();
    }

    @Override
    public int parallelism() {
        return 1;
    }

    @Override
    public BlockStream newReader() {
        return new BlockStream() {
            @Override
            public List<Field> fields() {
                return List.of();
            }

            @Override
            public @Nullable Block next() {
                long rows = Math.min(BLOCK_ROWS, remaining.getAndAdd(-BLOCK_ROWS));
                return rows > 0 ? new Block(List.of(), (int) rows) : null;
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public void close() {}
}
