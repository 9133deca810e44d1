package dev.pando.query.internal.function.kernel;

/** An operand of doubles, which is a column or a constant. */
public final class Doubles {
    private final double[] values;
    private final int mask;

    Doubles(double[] values, int mask) {
        this.values = values;
        this.mask = mask;
    }

    public double get(int row) {
        return values[row & mask];
    }
}
