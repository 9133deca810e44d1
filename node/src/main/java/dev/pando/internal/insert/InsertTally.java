package dev.pando.internal.insert;

import dev.pando.core.internal.storage.Insert;
import dev.pando.core.table.WriteResult;
import java.util.concurrent.atomic.AtomicLong;

/** Counts the blocks that one statement has committed. One thread counts, and any may read. */
public final class InsertTally {
    private long writtenRows;
    private long deduplicatedRows;
    private final AtomicLong rowsWithViews = new AtomicLong();
    private final AtomicLong bytesWithViews = new AtomicLong();
    private long deduplicatedRowsWithViews;

    /** The size of a block in memory. */
    record Size(int rows, long bytes, boolean isOfView) {}

    void count(Size block, Insert.Outcome outcome) {
        int duplicates = outcome.wasDuplicate() ? block.rows : 0;
        rowsWithViews.addAndGet(block.rows);
        bytesWithViews.addAndGet(block.bytes);
        deduplicatedRowsWithViews += duplicates;
        if (!block.isOfView) {
            writtenRows += block.rows - duplicates;
            deduplicatedRows += duplicates;
        }
    }

    public WriteResult result() {
        return new WriteResult(writtenRows, deduplicatedRows);
    }

    /** Returns the rows that ClickHouse reports as written: with those of views, and with duplicates. */
    public long rowsWithViews() {
        return rowsWithViews.get();
    }

    public long bytesWithViews() {
        return bytesWithViews.get();
    }

    public long deduplicatedRowsWithViews() {
        return deduplicatedRowsWithViews;
    }
}
