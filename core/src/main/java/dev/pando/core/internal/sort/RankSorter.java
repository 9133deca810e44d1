package dev.pando.core.internal.sort;

import java.util.Arrays;

/** Sorts stretches of rows by a number for each, in unsigned order. Equal ranks keep their order. */
final class RankSorter {
    private static final int MOST_ROWS_FOR_INSERTION = 48;
    private static final int LEAST_ROWS_FOR_WIDE_DIGITS = 2048;
    private static final int WIDE_DIGIT_BITS = 11;
    private static final int NARROW_DIGIT_BITS = 7;

    private final int[] rows;
    private final long[] ranks;
    private final int[] spareRows;
    private final long[] spareRanks;
    private final int[] counts;

    /** Takes the arrays that it will reorder together. */
    RankSorter(int[] rows, long[] ranks) {
        int spare = rows.length <= MOST_ROWS_FOR_INSERTION ? 0 : rows.length;
        this.rows = rows;
        this.ranks = ranks;
        this.spareRows = new int[spare];
        this.spareRanks = new long[spare];
        this.counts = new int[spare == 0 ? 0 : 1 + (1 << digitBits(spare))];
    }

    /** Sorts by the lowest digit first, and skips the bits in which all ranks agree. */
    void sort(int from, int to) {
        if (to - from <= MOST_ROWS_FOR_INSERTION) {
            insertionSort(from, to);
            return;
        }
        int bits = digitBits(to - from);
        for (long left = isSorted(from, to) ? 0 : differingBits(from, to); left != 0; ) {
            int shift = Long.numberOfTrailingZeros(left);
            int mask = (1 << bits) - 1;
            count(shift, mask, from, to);
            distribute(shift, mask, from, to);
            left &= ~((long) mask << shift);
        }
    }

    private static int digitBits(int rowCount) {
        return rowCount < LEAST_ROWS_FOR_WIDE_DIGITS ? NARROW_DIGIT_BITS : WIDE_DIGIT_BITS;
    }

    private boolean isSorted(int from, int to) {
        for (int i = from + 1; i < to; i++) {
            if (Long.compareUnsigned(ranks[i - 1], ranks[i]) > 0) {
                return false;
            }
        }
        return true;
    }

    private long differingBits(int from, int to) {
        long differing = 0;
        for (int i = from + 1; i < to; i++) {
            differing |= ranks[i] ^ ranks[from];
        }
        return differing;
    }

    private void count(int shift, int mask, int from, int to) {
        Arrays.fill(counts, 0, mask + 2, 0);
        counts[0] = from;
        for (int i = from; i < to; i++) {
            counts[((int) (ranks[i] >>> shift) & mask) + 1]++;
        }
        for (int digit = 1; digit <= mask; digit++) {
            counts[digit] += counts[digit - 1];
        }
    }

    private void distribute(int shift, int mask, int from, int to) {
        for (int i = from; i < to; i++) {
            long rank = ranks[i];
            int row = rows[i];
            int target = counts[(int) (rank >>> shift) & mask]++;
            spareRanks[target] = rank;
            spareRows[target] = row;
        }
        System.arraycopy(spareRanks, from, ranks, from, to - from);
        System.arraycopy(spareRows, from, rows, from, to - from);
    }

    private void insertionSort(int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long rank = ranks[i];
            int row = rows[i];
            int target = i;
            for (; target > from && Long.compareUnsigned(rank, ranks[target - 1]) < 0; target--) {
                ranks[target] = ranks[target - 1];
                rows[target] = rows[target - 1];
            }
            ranks[target] = rank;
            rows[target] = row;
        }
    }
}
