package dev.pando.query.internal.function.kernel;

/** An operand of longs. Masking the row lets one loop serve a column and a constant alike. */
public final class Longs {
    private final long[] values;
    private final int mask;

    Longs(long[] values, int mask) {
        this.values = values;
        this.mask = mask;
    }

    /** Returns the operand that stands in for an argument that was left out. */
    public static Longs constant(long value) {
        return new Longs(new long[] {value}, 0);
    }

    public long get(int row) {
        return values[row & mask];
    }

    /** Returns a value for each row. */
    public static Longs of(long[] values) {
        return new Longs(values, -1);
    }

    public boolean isConstant() {
        return mask == 0;
    }

    /** Returns the value of each row, or the only one of a constant. A loop over this needs no check of its bounds. */
    public long[] values() {
        return values;
    }
}
