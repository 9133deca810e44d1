package dev.pando.query.internal.operator;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.query.internal.group.KeyTable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the rows of a join's right side by key, in their order. Any thread may read it. */
final class JoinIndex {
    static final int NO_ROW = -1;

    /** Absent for a join without keys, in which every row is a candidate for every other. */
    private final @Nullable KeyTable table;

    /** By a key's number plus one, so that an absent key needs no branch. */
    private final int[] firstOfKey;

    private final int[] nextOfRow;
    private final boolean[] matched;

    JoinIndex(Block keys) {
        int[] groups = new int[keys.rowCount()];
        table = keys.columnCount() == 0
                ? null
                : KeyTable.of(keys.columns().stream().map(Column::type).toList());
        for (int from = 0; table != null && from < groups.length; from += Blocks.MAX_ROWS) {
            int[] part = new int[Math.min(Blocks.MAX_ROWS, groups.length - from)];
            table.assign(keys.slice(from, from + part.length), part);
            System.arraycopy(part, 0, groups, from, part.length);
        }
        // A key with a NULL in it equals nothing, so its rows are in no chain.
        for (Column key : keys.columns()) {
            for (int row = key.type().isNullable() ? 0 : groups.length; row < groups.length; row++) {
                groups[row] = key.isNull(row) ? NO_ROW : groups[row];
            }
        }
        firstOfKey = new int[1 + (table == null ? 1 : table.size())];
        nextOfRow = new int[groups.length];
        matched = new boolean[groups.length];
        Arrays.fill(firstOfKey, NO_ROW);
        for (int row = groups.length - 1; row >= 0; row--) {
            if (groups[row] != NO_ROW) {
                nextOfRow[row] = firstOfKey[groups[row] + 1];
                firstOfKey[groups[row] + 1] = row;
            }
        }
    }

    /** Returns the first right row with each of the keys, or {@link #NO_ROW}. */
    int[] firstRows(Block keys) {
        int[] rows = new int[keys.rowCount()];
        if (table != null) {
            table.find(keys, rows);
        }
        for (int i = 0; i < rows.length; i++) {
            rows[i] = firstOfKey[rows[i] + 1];
        }
        return rows;
    }

    /** Returns the next row with the same key, or {@link #NO_ROW}. */
    int nextRow(int row) {
        return nextOfRow[row];
    }

    int rowCount() {
        return matched.length;
    }

    /** Any number of threads may mark rows at once. */
    void markMatched(int row) {
        matched[row] = true;
    }

    /** Sees the marks of this thread, and of those that are known to have ended. */
    boolean isMatched(int row) {
        return matched[row];
    }
}
