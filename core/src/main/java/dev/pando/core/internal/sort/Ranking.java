package dev.pando.core.internal.sort;

import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.DictionaryColumn;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.column.WideColumn;
import dev.pando.core.internal.binary.ByteRuns;
import dev.pando.core.type.DecimalType;

/**
 * Gives rows numbers whose unsigned order is that of a key. A key that no one number can stand for takes several rounds,
 * each of which only has to tell apart the rows that all earlier ones found equal.
 */
interface Ranking {
    /** Writes the ranks of {@code rows[from]} up to, and without, {@code rows[to]}, to the same places. */
    void rank(int round, int[] rows, int from, int to, long[] ranks);

    /** Returns whether rows that share this rank may still differ. */
    default boolean goesOn(int round, long rank) {
        return false;
    }

    static Ranking of(SortKey key) {
        long direction = key.descending() ? -1 : 0;
        Column column = key.column();
        if (column instanceof LongColumn longs) {
            return new OfLongs(longs, direction ^ (longs.isUnsigned64() ? 0 : Long.MIN_VALUE));
        }
        if (column instanceof DoubleColumn doubles) {
            return new OfDoubles(doubles, direction, key.nullsFirst() ? 0 : -1);
        }
        if (column instanceof WideColumn wide && wide.type() instanceof DecimalType) {
            return new OfDecimals(wide, direction);
        }
        if (column instanceof BytesColumn || column instanceof DictionaryColumn) {
            return new OfStrings(column, direction);
        }
        if (column instanceof NullableColumn nullable) {
            return new OfNullable(
                    nullable,
                    key.nullsFirst() ? 0 : 2,
                    of(new SortKey(nullable.values(), key.descending(), key.nullsFirst())));
        }
        return new ByComparing(key);
    }

    record OfLongs(LongColumn column, long flip) implements Ranking {
        @Override
        public void rank(int round, int[] rows, int from, int to, long[] ranks) {
            long[] values = column.values();
            for (int i = from; i < to; i++) {
                ranks[i] = values[rows[i]] ^ flip;
            }
        }
    }

    record OfDoubles(DoubleColumn column, long direction, long rankOfNaN) implements Ranking {
        @Override
        public void rank(int round, int[] rows, int from, int to, long[] ranks) {
            double[] values = column.values();
            for (int i = from; i < to; i++) {
                double value = values[rows[i]] + 0.0;
                long bits = Double.doubleToRawLongBits(value);
                ranks[i] = Double.isNaN(value) ? rankOfNaN : bits ^ (bits >> 63 | Long.MIN_VALUE) ^ direction;
            }
        }
    }

    /** By the high half, and then by the low. */
    record OfDecimals(WideColumn column, long direction) implements Ranking {
        @Override
        public void rank(int round, int[] rows, int from, int to, long[] ranks) {
            long[] half = round == 0 ? column.highs() : column.lows();
            long flip = direction ^ (round == 0 ? Long.MIN_VALUE : 0);
            for (int i = from; i < to; i++) {
                ranks[i] = half[rows[i]] ^ flip;
            }
        }

        @Override
        public boolean goesOn(int round, long rank) {
            return round == 0;
        }
    }

    /** By seven bytes in each round, and then by how many are left, of which eight stands for any more. */
    record OfStrings(Column column, long direction) implements Ranking {
        private static final int BYTES_PER_ROUND = Long.BYTES - 1;

        @Override
        public void rank(int round, int[] rows, int from, int to, long[] ranks) {
            int[] codes = column instanceof DictionaryColumn dictionary ? dictionary.codes() : null;
            BytesColumn strings =
                    column instanceof DictionaryColumn dictionary ? dictionary.entries() : (BytesColumn) column;
            int[] offsets = strings.offsets();
            for (int i = from; i < to; i++) {
                int entry = codes == null ? rows[i] : codes[rows[i]];
                int start = offsets[entry] + round * BYTES_PER_ROUND;
                int left = Math.min(offsets[entry + 1] - start, Long.BYTES);
                long word = ByteRuns.word(strings.bytes(), start, Math.min(left, BYTES_PER_ROUND));
                ranks[i] = (Long.reverseBytes(word) | left) ^ direction;
            }
        }

        @Override
        public boolean goesOn(int round, long rank) {
            return (byte) (rank ^ direction) == Long.BYTES;
        }
    }

    /** First by whether a row is NULL; a value ranks 1. */
    record OfNullable(NullableColumn column, long rankOfNull, Ranking values) implements Ranking {
        @Override
        public void rank(int round, int[] rows, int from, int to, long[] ranks) {
            if (round > 0) {
                values.rank(round - 1, rows, from, to, ranks);
                return;
            }
            for (int i = from; i < to; i++) {
                ranks[i] = column.nulls()[rows[i]] ? rankOfNull : 1;
            }
        }

        @Override
        public boolean goesOn(int round, long rank) {
            return round == 0 ? rank != rankOfNull : values.goesOn(round - 1, rank);
        }
    }

    /** For any key: it puts the rows in order by merging, and numbers the distinct values. */
    record ByComparing(SortKey key) implements Ranking {
        @Override
        public void rank(int round, int[] rows, int from, int to, long[] ranks) {
            int[] left = new int[to - from];
            for (long width = 1; width < to - from; width *= 2) {
                for (long start = from; start + width < to; start += 2 * width) {
                    merge(rows, (int) start, (int) (start + width), (int) Math.min(to, start + 2 * width), left);
                }
            }
            ranks[from] = 0;
            for (int i = from + 1; i < to; i++) {
                ranks[i] = ranks[i - 1] + (compare(rows[i - 1], rows[i]) == 0 ? 0 : 1);
            }
        }

        private void merge(int[] rows, int from, int middle, int to, int[] left) {
            if (compare(rows[middle - 1], rows[middle]) <= 0) {
                return;
            }
            System.arraycopy(rows, from, left, 0, middle - from);
            for (int target = from, taken = 0, right = middle; taken < middle - from; target++) {
                rows[target] = right < to && compare(rows[right], left[taken]) < 0 ? rows[right++] : left[taken++];
            }
        }

        private int compare(int row, int otherRow) {
            return key.compare(row, key.column(), otherRow);
        }
    }
}
