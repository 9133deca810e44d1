package dev.pando.query.internal.function.time;

/** Divides by a positive number that the JIT cannot see as a constant, by multiplying where that is exact. */
final class Divisor {
    private final long divisor;
    private final long reciprocal;

    /** Below this, the reciprocal's error adds up to less than one. */
    private final long limit;

    Divisor(long divisor) {
        this.divisor = divisor;
        this.reciprocal = (1L << 62) / divisor + 1;
        this.limit = Math.min(1L << 61, (1L << 62) / divisor);
    }

    long floorDiv(long value) {
        return value >= 0 && value < limit ? Math.multiplyHigh(value << 2, reciprocal) : Math.floorDiv(value, divisor);
    }

    long floorMod(long value) {
        return value - floorDiv(value) * divisor;
    }
}
