package dev.pando.mergetree.internal.scan;

import dev.pando.core.column.Column;
import dev.pando.core.column.DictionaryColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.NullableColumn;

/** Takes rows of one column, block after block, into the same arrays. Each result overwrites the one before. */
final class Narrower {
    private long[] longs = new long[0];
    private int[] codes = new int[0];

    /** The rows ascend, so the column may be the last result. */
    Column take(Column column, int[] rows, int count) {
        if (column instanceof LongColumn source) {
            longs = longs.length < count ? new long[column.size()] : longs;
            gather(source.values(), rows, count, longs);
            return new LongColumn(column.type(), longs, count);
        }
        if (column instanceof DictionaryColumn source) {
            codes = codes.length < count ? new int[column.size()] : codes;
            gather(source.codes(), rows, count, codes);
            return new DictionaryColumn(source.entries(), codes, count);
        }
        if (column instanceof NullableColumn source) {
            return new NullableColumn(take(source.values(), rows, count), gather(source.nulls(), rows, count));
        }
        return column.take(rows, count);
    }

    private static void gather(long[] values, int[] rows, int count, long[] target) {
        for (int i = 0; i < count; i++) {
            target[i] = values[rows[i]];
        }
    }

    private static void gather(int[] values, int[] rows, int count, int[] target) {
        for (int i = 0; i < count; i++) {
            target[i] = values[rows[i]];
        }
    }

    private static boolean[] gather(boolean[] values, int[] rows, int count) {
        boolean[] taken = new boolean[count];
        for (int i = 0; i < count; i++) {
            taken[i] = values[rows[i]];
        }
        return taken;
    }
}
