package dev.pando.mergetree.internal.combine;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.LongColumn;
import java.util.Arrays;

/** The runs of neighbouring rows that belong together, numbered from 0. */
public final class Groups {
    /** The first row of each group, and then the number of rows. */
    private final int[] starts;

    private final int count;

    private Groups(int[] starts, int count) {
        this.starts = starts;
        this.count = count;
    }

    /** Groups the neighbours that agree in every column. */
    public static Groups of(Block keys) {
        return of(boundaries(keys));
    }

    /** Starts a group at the first row, and at each that is marked. */
    public static Groups of(boolean[] isStart) {
        int[] starts = new int[isStart.length + 1];
        int count = 0;
        for (int row = 0; row < isStart.length; row++) {
            starts[count] = row;
            count += isStart[row] || row == 0 ? 1 : 0;
        }
        starts[count] = isStart.length;
        return new Groups(starts, count);
    }

    /** Marks the rows that differ from the one before. */
    public static boolean[] boundaries(Block keys) {
        boolean[] differs = new boolean[keys.rowCount()];
        for (Column column : keys.columns()) {
            if (column instanceof LongColumn longs) {
                long[] values = longs.values();
                for (int row = 1; row < differs.length; row++) {
                    differs[row] |= values[row] != values[row - 1];
                }
            } else {
                for (int row = 1; row < differs.length; row++) {
                    differs[row] = differs[row] || column.compare(row, column, row - 1) != 0;
                }
            }
        }
        return differs;
    }

    public int count() {
        return count;
    }

    int start(int group) {
        return starts[group];
    }

    int end(int group) {
        return starts[group + 1];
    }

    Groups withoutLast() {
        return new Groups(starts, count - 1);
    }

    /** Returns the group of each row. */
    public int[] ofRows() {
        int[] groups = new int[starts[count]];
        for (int group = 0; group < count; group++) {
            Arrays.fill(groups, starts[group], starts[group + 1], group);
        }
        return groups;
    }

    /** Returns the first row of each group. */
    public Block firstRows(Block rows) {
        return pick(rows, starts, count);
    }

    /** As {@link Block#take}, for rows that ascend, so that all of them need no copy. */
    public static Block pick(Block rows, int[] picked, int count) {
        return count == rows.rowCount() ? rows : rows.take(picked, count);
    }
}
