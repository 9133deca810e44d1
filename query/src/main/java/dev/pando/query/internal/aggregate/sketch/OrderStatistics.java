package dev.pando.query.internal.aggregate.sketch;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;

/**
 * Finds the longs at given ranks without sorting them all. It counts how many fall into each of some equal spans, and
 * looks further only into the span that holds a rank.
 */
public final class OrderStatistics {
    private static final int MOST_VALUES_TO_SORT = 256;
    private static final int MOST_SPAN_BITS = 16;

    private final List<long[]> arrays;
    private final long least;
    private final int shift;

    /** How many values lie below each span, and then how many there are. */
    private final long[] starts;

    private final Map<Integer, LongUnaryOperator> spans = new HashMap<>();

    private OrderStatistics(List<long[]> arrays, long count) {
        this.arrays = arrays;
        long[] extremes = {Long.MAX_VALUE, Long.MIN_VALUE};
        arrays.forEach(values -> widen(extremes, values));
        least = extremes[0];
        long range = extremes[1] - least;
        int spanBits = Math.min(MOST_SPAN_BITS, Long.SIZE - Long.numberOfLeadingZeros(count / 8));
        shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(range) - spanBits);
        starts = new long[(int) (range >>> shift) + 2];
        arrays.forEach(this::count);
        for (int span = 1; span < starts.length; span++) {
            starts[span] += starts[span - 1];
        }
    }

    /** Returns what gives the value at a rank, from 0 for the least to {@code count - 1}. */
    public static LongUnaryOperator of(List<long[]> arrays, long count) {
        if (count > MOST_VALUES_TO_SORT) {
            return new OrderStatistics(arrays, count)::valueAt;
        }
        long[] sorted = new long[(int) count];
        int size = 0;
        for (long[] values : arrays) {
            System.arraycopy(values, 0, sorted, size, values.length);
            size += values.length;
        }
        Arrays.sort(sorted);
        return rank -> sorted[(int) rank];
    }

    private long valueAt(long rank) {
        int span = 0;
        while (starts[span + 1] <= rank) {
            span++;
        }
        return shift == 0
                ? least + span
                : spans.computeIfAbsent(span, this::ofSpan).applyAsLong(rank - starts[span]);
    }

    private LongUnaryOperator ofSpan(int span) {
        List<long[]> inside = new ArrayList<>();
        long[] scratch =
                new long[arrays.stream().mapToInt(values -> values.length).max().orElse(0)];
        arrays.forEach(values -> inside.add(Arrays.copyOf(scratch, select(values, span, scratch))));
        return of(inside, starts[span + 1] - starts[span]);
    }

    private static void widen(long[] extremes, long[] values) {
        long low = extremes[0];
        long high = extremes[1];
        for (long value : values) {
            low = Math.min(low, value);
            high = Math.max(high, value);
        }
        extremes[0] = low;
        extremes[1] = high;
    }

    private void count(long[] values) {
        for (long value : values) {
            starts[1 + (int) ((value - least) >>> shift)]++;
        }
    }

    private int select(long[] values, int span, long[] selected) {
        int count = 0;
        for (long value : values) {
            if ((value - least) >>> shift == span) {
                selected[count++] = value;
            }
        }
        return count;
    }
}
