package dev.pando.mergetree.internal.write;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.mergetree.internal.layout.Granules;
import dev.pando.mergetree.internal.scan.PartReader;
import dev.pando.mergetree.internal.scan.PartView;
import dev.pando.mergetree.internal.schema.Key;
import org.jspecify.annotations.Nullable;

/** The next row of one source of a merge, with the sorting key of its granule. */
final class MergeCursor implements Comparable<MergeCursor> {
    private final int source;
    private final Key sortingKey;
    private final PartReader reader;
    private final Granules granules;
    private Block keys = Block.of();
    private Column[] keyColumns = new Column[0];
    private int granule = -1;
    private int row;

    MergeCursor(int source, PartView view, Key sortingKey) {
        this.source = source;
        this.sortingKey = sortingKey;
        this.reader = view.newReader();
        this.granules = view.granules();
        nextGranule();
    }

    int source() {
        return source;
    }

    int granule() {
        return granule;
    }

    /** Returns the position in the granule. */
    int row() {
        return row;
    }

    /** Returns the sorting key of the whole granule. */
    Block keys() {
        return keys;
    }

    /** Returns the average size of the granule's rows, which is all that is known before their columns are read. */
    long rowBytes() {
        return Math.max(1, granules.bytes(granule, granule + 1) / keys.rowCount());
    }

    /** Returns how many rows of this granule, up to {@code limit}, come before the next row of a later cursor. */
    int rowsBefore(@Nullable MergeCursor rival, int limit) {
        int most = Math.min(limit, keys.rowCount() - row);
        if (rival == null) {
            return most;
        }
        // Doubling first makes a short run, which is what interleaved sources give, cost one comparison.
        int known = 1;
        int beyond = 2;
        while (beyond <= most && compare(row + beyond - 1, rival) < 0) {
            known = beyond;
            beyond *= 2;
        }
        for (beyond = Math.min(beyond, most + 1); known + 1 < beyond; ) {
            int middle = (known + beyond) >>> 1;
            if (compare(row + middle - 1, rival) < 0) {
                known = middle;
            } else {
                beyond = middle;
            }
        }
        return known;
    }

    /** Moves past rows of this granule, and returns whether the source has more. */
    boolean advance(int rows) {
        row += rows;
        if (row < keys.rowCount()) {
            return true;
        }
        if (granule + 1 == granules.count()) {
            return false;
        }
        nextGranule();
        return true;
    }

    @Override
    public int compareTo(MergeCursor other) {
        return compare(row, other);
    }

    /** Among equal keys the earlier source comes first, which makes the merge stable. */
    private int compare(int ownRow, MergeCursor other) {
        for (int position = 0; position < keyColumns.length; position++) {
            int order = keyColumns[position].compare(ownRow, other.keyColumns[position], other.row);
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(source, other.source);
    }

    private void nextGranule() {
        granule++;
        row = 0;
        keys = sortingKey.evaluate(
                field -> reader.read(field.name(), granule, granule + 1, granule + 1), granules.rows(granule));
        keyColumns = keys.columns().toArray(Column[]::new);
    }
}
