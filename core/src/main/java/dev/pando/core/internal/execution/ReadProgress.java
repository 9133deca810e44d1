package dev.pando.core.internal.execution;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** How much a statement has read from tables. Any thread may use it. */
public final class ReadProgress {
    private final @Nullable ReadProgress parent;
    private final long mostRows;
    private final AtomicLong rows = new AtomicLong();
    private final AtomicLong bytes = new AtomicLong();
    private final AtomicLong expectedRows = new AtomicLong();

    /** Counts towards {@code parent} too. A {@code mostRows} of 0 is no limit. */
    ReadProgress(@Nullable ReadProgress parent, long mostRows) {
        this.parent = parent;
        this.mostRows = mostRows;
    }

    /** Announces rows that a scan is going to read. */
    public void expect(long moreRows) {
        expectedRows.addAndGet(moreRows);
        if (parent != null) {
            parent.expect(moreRows);
        }
    }

    /** Counts what was read, and fails past {@code max_rows_to_read}. */
    public void add(long moreRows, long moreBytes) {
        long total = rows.addAndGet(moreRows);
        bytes.addAndGet(moreBytes);
        if (mostRows > 0 && total > mostRows) {
            throw new PandoException(
                    ErrorCode.TOO_MANY_ROWS,
                    "The query has read %d rows, but max_rows_to_read is %d".formatted(total, mostRows));
        }
        if (parent != null) {
            parent.add(moreRows, moreBytes);
        }
    }

    /** Counts the data of an INSERT, which no limit applies to. */
    public void addInput(long moreRows, long moreBytes) {
        rows.addAndGet(moreRows);
        bytes.addAndGet(moreBytes);
    }

    public long rows() {
        return rows.get();
    }

    /** Returns the size in memory of the values that were read. */
    public long bytes() {
        return bytes.get();
    }

    /** Returns the rows that are known to be read in all, which may grow. */
    public long expectedRows() {
        return Math.max(rows(), expectedRows.get());
    }
}
