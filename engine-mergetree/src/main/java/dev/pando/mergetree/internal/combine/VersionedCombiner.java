package dev.pando.mergetree.internal.combine;

import dev.pando.core.column.Block;
import dev.pando.core.column.LongColumn;

/** Lets each row cancel the latest earlier one of the other sign. The version is part of the key. */
record VersionedCombiner(int sign) implements Combiner {
    @Override
    public Block combine(Block rows, Groups groups) {
        long[] signs = ((LongColumn) rows.column(sign).flat()).values();
        int[] kept = new int[rows.rowCount()];
        int count = 0;
        for (int group = 0; group < groups.count(); group++) {
            int settled = count;
            for (int row = groups.start(group); row < groups.end(group); row++) {
                if (count > settled && signs[kept[count - 1]] != signs[row]) {
                    count--;
                } else {
                    kept[count++] = row;
                }
            }
        }
        return Groups.pick(rows, kept, count);
    }
}
