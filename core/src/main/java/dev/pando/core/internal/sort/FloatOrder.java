package dev.pando.core.internal.sort;

/** Lets code that orders longs order doubles too. */
public final class FloatOrder {
    private FloatOrder() {}

    /** Turns the bits of doubles into longs whose signed order is theirs, and such longs back into the bits. */
    public static long flipNegative(long bits) {
        return bits ^ (bits >> 63 >>> 1);
    }
}
