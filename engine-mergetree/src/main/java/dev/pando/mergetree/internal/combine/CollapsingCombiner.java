package dev.pando.mergetree.internal.combine;

import dev.pando.core.column.Block;
import dev.pando.core.column.LongColumn;

/**
 * Lets rows with the sign -1 cancel earlier rows with the sign 1. What is left is the first cancelling row if those
 * are not outnumbered, and the last state row if those are not; but nothing if they balance and end in a cancellation.
 *
 * @param keepsCancelling false for FINAL, which shows states alone
 */
record CollapsingCombiner(int sign, boolean keepsCancelling) implements Combiner {
    @Override
    public Block combine(Block rows, Groups groups) {
        long[] signs = signs(rows);
        int[] kept = new int[rows.rowCount()];
        int count = 0;
        for (int group = 0; group < groups.count(); group++) {
            long balance = 0;
            int firstCancelling = -1;
            int lastState = -1;
            for (int row = groups.start(group); row < groups.end(group); row++) {
                balance += signs[row];
                lastState = signs[row] > 0 ? row : lastState;
                firstCancelling = signs[row] < 0 && firstCancelling < 0 ? row : firstCancelling;
            }
            if (balance != 0 || lastState == groups.end(group) - 1) {
                if (balance <= 0 && keepsCancelling) {
                    kept[count++] = firstCancelling;
                }
                if (balance >= 0) {
                    kept[count++] = lastState;
                }
            }
        }
        return Groups.pick(rows, kept, count);
    }

    /** Drops equally many rows of each sign: the earliest states and the latest cancellations, but never the last row. */
    @Override
    public Block shorten(Block rows, Groups one) {
        long[] signs = signs(rows);
        int last = rows.rowCount() - 1;
        int cancelling = 0;
        for (int row = 0; row < last; row++) {
            cancelling += signs[row] < 0 ? 1 : 0;
        }
        int pairs = Math.max(0, Math.min(cancelling, last - cancelling) - 1);
        int statesToDrop = pairs;
        int cancellingToKeep = cancelling - pairs;
        int[] kept = new int[rows.rowCount()];
        int count = 0;
        for (int row = 0; row <= last; row++) {
            if (row == last || (signs[row] < 0 ? cancellingToKeep-- > 0 : statesToDrop-- <= 0)) {
                kept[count++] = row;
            }
        }
        return Groups.pick(rows, kept, count);
    }

    private long[] signs(Block rows) {
        return ((LongColumn) rows.column(sign).flat()).values();
    }
}
