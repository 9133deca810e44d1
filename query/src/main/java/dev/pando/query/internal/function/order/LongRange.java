package dev.pando.query.internal.function.order;

import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.sort.FloatOrder;

/**
 * The longs that satisfy a comparison with a constant. On the circle of 64-bit values these always form one arc, so a
 * subtraction and a comparison test any operator, signed or not.
 *
 * @param count how many values the arc has from {@code first} on, unsigned
 * @param outside 1 if it is the values outside the arc that satisfy the comparison, and otherwise 0
 */
public record LongRange(long first, long count, int outside) {
    private static final int SAMPLED_ROWS = 64;
    private static final int ROWS_PER_BATCH = 512;
    /** Returns the values v for which {@code v comparison bound} holds. */
    public static LongRange of(Comparison comparison, LongColumn bound) {
        long value = bound.values()[0];
        long least = bound.isUnsigned64() ? 0 : Long.MIN_VALUE;
        return switch (comparison) {
            case EQUALS -> new LongRange(value, 1, 0);
            case NOT_EQUALS -> new LongRange(value, 1, 1);
            case LESS -> new LongRange(least, value - least, 0);
            case GREATER_OR_EQUALS -> new LongRange(least, value - least, 1);
            case GREATER -> new LongRange(value + 1, least - value - 1, 0);
            case LESS_OR_EQUALS -> new LongRange(value + 1, least - value - 1, 1);
        };
    }

    /** Takes the borrow of an unsigned subtraction, because the JIT may turn a conditional into a branch. */
    private long test(long value) {
        long distance = value - first;
        return (((~distance & count) | ((~distance | count) & (distance - count))) >>> 63) ^ outside;
    }

    /** Returns 1 or 0 for each value. */
    public long[] test(long[] values, int size) {
        long[] results = new long[size];
        test(values, size, results);
        return results;
    }

    private void test(long[] values, int size, long[] results) {
        for (int row = 0; row < size; row++) {
            results[row] = test(values[row]);
        }
    }

    /** Writes the rows that satisfy the comparison, and returns their number. */
    public int select(long[] values, int rows, int[] selected) {
        if (count == 1 && outside == 0 && isRare(values, rows)) {
            return selectEqual(values, rows, selected);
        }
        // Tests become vector instructions only in a loop of their own, over arrays at equal indexes.
        long[] batch = new long[Math.min(rows, ROWS_PER_BATCH)];
        int kept = 0;
        for (int from = 0; from < rows; from += batch.length) {
            int size = Math.min(batch.length, rows - from);
            System.arraycopy(values, from, batch, 0, size);
            test(batch, size, batch);
            kept = append(batch, from, size, selected, kept);
        }
        return kept;
    }

    private static int append(long[] passes, int firstRow, int size, int[] selected, int before) {
        int kept = before;
        for (int i = 0; i < size; i++) {
            selected[kept] = firstRow + i;
            kept += (int) passes[i];
        }
        return kept;
    }

    /** Guesses from a few rows whether a branch on equality would nearly always go one way. */
    private boolean isRare(long[] values, int rows) {
        long found = 0;
        for (int row = 0; row < rows; row += 1 + rows / SAMPLED_ROWS) {
            found += test(values[row]);
        }
        return found == 0;
    }

    private int selectEqual(long[] values, int rows, int[] selected) {
        int kept = 0;
        for (int row = 0; row < rows; row++) {
            if (values[row] == first) {
                selected[kept++] = row;
            }
        }
        return kept;
    }

    /** Returns the doubles v, as {@link #ordered} gives them, for which {@code v comparison bound} holds. */
    public static LongRange of(Comparison comparison, double bound) {
        if (Double.isNaN(bound)) {
            return new LongRange(0, 0, comparison == Comparison.NOT_EQUALS ? 1 : 0);
        }
        long value = ordered(bound);
        long least = ordered(Double.NEGATIVE_INFINITY);
        long greatest = ordered(Double.POSITIVE_INFINITY);
        return switch (comparison) {
            case EQUALS -> new LongRange(value, 1, 0);
            case NOT_EQUALS -> new LongRange(value, 1, 1);
            case LESS -> new LongRange(least, value - least, 0);
            case LESS_OR_EQUALS -> new LongRange(least, value - least + 1, 0);
            case GREATER -> new LongRange(value + 1, greatest - value, 0);
            case GREATER_OR_EQUALS -> new LongRange(value, greatest - value + 1, 0);
        };
    }

    /** Returns 1 or 0 for each value. */
    public long[] test(double[] values, int size) {
        long[] results = new long[size];
        for (int row = 0; row < size; row++) {
            results[row] = ordered(values[row]);
        }
        test(results, size, results);
        return results;
    }

    /** Returns a long in the order of the doubles. The zeros agree, and NaN lies beyond an infinity. */
    private static long ordered(double value) {
        return FloatOrder.flipNegative(Double.doubleToRawLongBits(value + 0.0));
    }
}
