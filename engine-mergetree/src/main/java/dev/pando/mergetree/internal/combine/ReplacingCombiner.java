package dev.pando.mergetree.internal.combine;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.LongColumn;

/**
 * Keeps the row with the highest version, and of those the last.
 *
 * @param version the position of the version, or -1
 * @param deletionMark the position of the mark by which the surviving row is dropped too, or -1
 */
record ReplacingCombiner(int version, int deletionMark) implements Combiner {
    @Override
    public Block combine(Block rows, Groups groups) {
        long[] deleted = deletionMark < 0
                ? null
                : ((LongColumn) rows.column(deletionMark).flat()).values();
        Column versions = version < 0 ? null : rows.column(version).flat();
        int[] kept = new int[groups.count()];
        int count = 0;
        for (int group = 0; group < groups.count(); group++) {
            int winner = groups.end(group) - 1;
            for (int row = winner - 1; versions != null && row >= groups.start(group); row--) {
                winner = versions.compare(row, versions, winner) > 0 ? row : winner;
            }
            kept[count] = winner;
            count += deleted == null || deleted[winner] == 0 ? 1 : 0;
        }
        return Groups.pick(rows, kept, count);
    }

    @Override
    public Block shorten(Block rows, Groups one) {
        return new ReplacingCombiner(version, -1).combine(rows, one);
    }
}
