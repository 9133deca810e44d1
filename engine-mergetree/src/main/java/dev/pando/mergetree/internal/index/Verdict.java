package dev.pando.mergetree.internal.index;

/** What a condition says about a run of rows, from the spans of its key. The constants are in rising order. */
enum Verdict {
    /** No row can match. This is the only verdict that an answer depends on. */
    EXCLUDED,
    /** A closer look may exclude some of the rows. */
    UNDECIDED,
    /** A closer look would exclude nothing. */
    INCLUDED;

    Verdict and(Verdict other) {
        return compareTo(other) <= 0 ? this : other;
    }

    Verdict or(Verdict other) {
        return compareTo(other) >= 0 ? this : other;
    }

    /** Returns the verdict on two runs together. */
    Verdict beside(Verdict other) {
        return this == other ? this : UNDECIDED;
    }
}
