package dev.pando.core.internal.sort;

import dev.pando.core.column.ConstantColumn;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import java.util.Arrays;
import java.util.List;

/**
 * Finds the stable order of rows under a list of keys. It sorts by the first key, then each run of ties by the next.
 * Numbers are sorted by radix, and everything else by merging.
 */
public final class RowSorter {
    private static final int RADIX_BITS = 11;
    private static final int RADIX_MASK = (1 << RADIX_BITS) - 1;
    private static final int LEAST_ROWS_FOR_RADIX = 256;
    private static final int MOST_ROWS_FOR_INSERTION = 16;

    private final List<SortKey> keys;
    private final int[] rows;
    private final int[] spareRows;
    /** For the range being sorted by a numeric key: a number for each row whose unsigned order is the key's order. */
    private final long[] ranks;

    private final long[] spareRanks;
    private final int[] counts = new int[RADIX_MASK + 2];

    private RowSorter(List<SortKey> keys, int[] rows) {
        this.keys = keys;
        this.rows = rows;
        this.spareRows = new int[rows.length];
        this.ranks = new long[rows.length];
        this.spareRanks = new long[rows.length];
    }

    /** Returns the rows from 0 to {@code rowCount - 1} in sorted order. */
    public static int[] sort(List<SortKey> keys, int rowCount) {
        int[] rows = new int[rowCount];
        Arrays.setAll(rows, row -> row);
        sort(keys, rows);
        return rows;
    }

    /** Puts the given rows in sorted order. */
    public static void sort(List<SortKey> keys, int[] rows) {
        List<SortKey> varying = keys.stream()
                .filter(key -> !(key.column() instanceof ConstantColumn))
                .toList();
        if (!varying.isEmpty()) {
            new RowSorter(varying, rows).sortRange(0, 0, rows.length);
        }
    }

    private void sortRange(int level, int from, int to) {
        SortKey key = keys.get(level);
        boolean byRank = to - from >= LEAST_ROWS_FOR_RADIX && computeRanks(key, from, to);
        if (byRank) {
            radixSort(from, to);
        } else {
            mergeSort(key, from, to);
        }
        if (level + 1 == keys.size()) {
            return;
        }
        for (int start = from; start < to; ) {
            int end = start + 1;
            while (end < to && (byRank ? ranks[end] == ranks[start] : compare(key, rows[start], rows[end]) == 0)) {
                end++;
            }
            if (end - start > 1) {
                sortRange(level + 1, start, end);
            }
            start = end;
        }
    }

    private boolean computeRanks(SortKey key, int from, int to) {
        long direction = key.descending() ? -1 : 0;
        if (key.column() instanceof LongColumn longs) {
            long[] values = longs.values();
            long flip = direction ^ (longs.isUnsigned64() ? 0 : Long.MIN_VALUE);
            for (int i = from; i < to; i++) {
                ranks[i] = values[rows[i]] ^ flip;
            }
            return true;
        }
        if (key.column() instanceof DoubleColumn doubles) {
            double[] values = doubles.values();
            long rankOfNaN = key.nullsFirst() ? 0 : -1;
            for (int i = from; i < to; i++) {
                double value = values[rows[i]] + 0.0;
                long bits = Double.doubleToRawLongBits(value);
                ranks[i] = Double.isNaN(value) ? rankOfNaN : bits ^ (bits >> 63 | Long.MIN_VALUE) ^ direction;
            }
            return true;
        }
        return false;
    }

    /** Sorts by the lowest digit first, and skips the digits in which all ranks agree. */
    private void radixSort(int from, int to) {
        long differing = 0;
        boolean isSorted = true;
        for (int i = from + 1; i < to; i++) {
            differing |= ranks[i] ^ ranks[from];
            isSorted &= Long.compareUnsigned(ranks[i - 1], ranks[i]) <= 0;
        }
        for (int shift = 0; shift < Long.SIZE && !isSorted; shift += RADIX_BITS) {
            if ((differing >>> shift & RADIX_MASK) != 0) {
                distribute(shift, from, to);
            }
        }
    }

    private void distribute(int shift, int from, int to) {
        Arrays.fill(counts, 0);
        counts[0] = from;
        for (int i = from; i < to; i++) {
            counts[((int) (ranks[i] >>> shift) & RADIX_MASK) + 1]++;
        }
        for (int digit = 1; digit < counts.length; digit++) {
            counts[digit] += counts[digit - 1];
        }
        for (int i = from; i < to; i++) {
            int target = counts[(int) (ranks[i] >>> shift) & RADIX_MASK]++;
            spareRanks[target] = ranks[i];
            spareRows[target] = rows[i];
        }
        System.arraycopy(spareRanks, from, ranks, from, to - from);
        System.arraycopy(spareRows, from, rows, from, to - from);
    }

    private void mergeSort(SortKey key, int from, int to) {
        if (to - from <= MOST_ROWS_FOR_INSERTION) {
            insertionSort(key, from, to);
            return;
        }
        int middle = (from + to) >>> 1;
        mergeSort(key, from, middle);
        mergeSort(key, middle, to);
        if (compare(key, rows[middle - 1], rows[middle]) <= 0) {
            return;
        }
        System.arraycopy(rows, from, spareRows, from, middle - from);
        int left = from;
        int right = middle;
        for (int target = from; left < middle; target++) {
            boolean takeRight = right < to && compare(key, rows[right], spareRows[left]) < 0;
            rows[target] = takeRight ? rows[right++] : spareRows[left++];
        }
    }

    private void insertionSort(SortKey key, int from, int to) {
        for (int i = from + 1; i < to; i++) {
            int row = rows[i];
            int target = i;
            for (; target > from && compare(key, row, rows[target - 1]) < 0; target--) {
                rows[target] = rows[target - 1];
            }
            rows[target] = row;
        }
    }

    private static int compare(SortKey key, int row, int otherRow) {
        return key.compare(row, key.column(), otherRow);
    }
}
