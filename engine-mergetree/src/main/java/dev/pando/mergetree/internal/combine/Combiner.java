package dev.pando.mergetree.internal.combine;

import dev.pando.core.column.Block;

/** Turns each group of rows with one sorting key into the rows that stand for it. It keeps no state. */
interface Combiner {
    /** Returns the result of each group, in order. Rows past the last group are left out. */
    Block combine(Block rows, Groups groups);

    /**
     * Returns as few rows as can stand for the start of a group whose other rows are still to come, so that a long
     * group need not fit in memory.
     */
    default Block shorten(Block rows, Groups one) {
        return combine(rows, one);
    }
}
