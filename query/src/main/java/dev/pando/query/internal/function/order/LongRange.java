package dev.pando.query.internal.function.order;

import dev.pando.core.column.LongColumn;

/**
 * The longs that satisfy a comparison with a constant. On the circle of 64-bit values these always form one arc, so a
 * subtraction and a comparison test any operator, signed or not.
 *
 * @param count how many values the arc has from {@code first} on, unsigned
 * @param outside 1 if it is the values outside the arc that satisfy the comparison, and otherwise 0
 */
public record LongRange(long first, long count, int outside) {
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
    private int test(long value) {
        long distance = value - first;
        return (int) (((~distance & count) | ((~distance | count) & (distance - count))) >>> 63) ^ outside;
    }

    /** Returns 1 or 0 for each value. */
    public long[] test(long[] values, int size) {
        long[] results = new long[size];
        for (int row = 0; row < size; row++) {
            results[row] = test(values[row]);
        }
        return results;
    }

    /** Keeps the selected rows that satisfy the comparison, and returns their number. */
    public int narrow(long[] values, int[] selected, int selectedCount) {
        int kept = 0;
        for (int i = 0; i < selectedCount; i++) {
            int row = selected[i];
            selected[kept] = row;
            kept += test(values[row]);
        }
        return kept;
    }
}
