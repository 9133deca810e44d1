package dev.pando.mergetree.internal.index;

/** The values for which a test holds. It has neither NULL nor NaN. */
sealed interface ValueSet permits Range, Points {
    /** Returns false only if no value of the range is in the set. */
    boolean intersects(Range range);

    /** Returns true only if every value of the range is in the set. */
    boolean contains(Range range);
}
