package dev.pando.internal.insert;

import dev.pando.core.internal.storage.Insert;
import dev.pando.core.table.WriteResult;

/** Counts the blocks that one statement has committed. One thread uses it. */
public final class InsertTally {
    private long writtenRows;
    private long deduplicatedRows;
    private long rowsWithViews;
    private long bytesWithViews;
    private long deduplicatedRowsWithViews;

    /** The size of a block in memory. */
    record Size(int rows, long bytes, boolean isOfView) {}

    void count(Size block, Insert.Outcome outcome) {
        int duplicates = outcome.wasDuplicate() ? block.rows : 0;
        rowsWithViews += block.rows;
        bytesWithViews += block.bytes;
        deduplicatedRowsWithViews += duplicates;
        if (!block.isOfView) {
            writtenRows += block.rows - duplicates;
            deduplicatedRows += duplicates;
        }
    }

    public WriteResult result() {
        return new WriteResult(writtenRows, deduplicatedRows);
    }

    /** Returns the JSON of {@code X-ClickHouse-Summary}, where views' rows and duplicates count as written. */
    public String summary() {
        return "{\"written_rows\":\"" + rowsWithViews + "\",\"written_bytes\":\"" + bytesWithViews
                + "\",\"deduplicated_rows\":\"" + deduplicatedRowsWithViews + "\"}";
    }
}
