package dev.pando.query.internal.group;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.DictionaryColumn;
import dev.pando.core.column.LongColumn;
import java.util.Arrays;

/** Drops the repeated rows of a block that are cheap to find, where only distinct rows count. */
public final class Repeats {
    private Repeats() {}

    /** Returns a block that has every distinct row, in order of first appearance. Some may still repeat. */
    public static Block without(Block block) {
        int rows = block.rowCount();
        int[] scratch = new int[rows];
        Block distinct = KeyCodes.distinct(block, scratch);
        if (distinct != null) {
            return distinct;
        }
        Arrays.fill(scratch, 0);
        for (Column column : block.columns()) {
            if (column instanceof LongColumn longs) {
                markChanges(longs.values(), scratch);
            } else if (column instanceof DictionaryColumn dictionary) {
                markChanges(dictionary.codes(), scratch);
            } else {
                return block;
            }
        }
        int count = listChanges(scratch);
        return count > rows - rows / 8 ? block : block.take(scratch, count);
    }

    private static void markChanges(long[] values, int[] changes) {
        for (int row = 1; row < changes.length; row++) {
            long difference = values[row] ^ values[row - 1];
            changes[row] |= (int) ((difference | -difference) >>> 63);
        }
    }

    private static void markChanges(int[] codes, int[] changes) {
        for (int row = 1; row < changes.length; row++) {
            changes[row] |= -(codes[row] ^ codes[row - 1]) >>> 31;
        }
    }

    /** Replaces the marks by the first row and those that are marked, and returns their number. */
    private static int listChanges(int[] changes) {
        int count = Math.min(1, changes.length);
        for (int row = 1; row < changes.length; row++) {
            int isChange = changes[row];
            changes[count] = row;
            count += isChange;
        }
        return count;
    }
}
