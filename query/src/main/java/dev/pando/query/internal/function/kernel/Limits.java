package dev.pando.query.internal.function.kernel;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;

/** How much one call may make for one block. Functions that know their size beforehand check it before they allocate. */
public final class Limits {
    public static final int MOST_BYTES = 1 << 30;
    public static final int MOST_ELEMENTS = 1 << 27;

    /** The longest string or array that one row may ask for by a number. */
    public static final int LONGEST_REQUEST = 1_000_000;

    private Limits() {}

    public static void checkBytes(long count) {
        if (count > MOST_BYTES) {
            throw new PandoException(
                    ErrorCode.TOO_LARGE_STRING_SIZE, "A function would make over 1 GiB of strings for one block");
        }
    }

    public static void checkElements(long count) {
        if (count > MOST_ELEMENTS) {
            throw new PandoException(
                    ErrorCode.TOO_LARGE_ARRAY_SIZE,
                    "A function would make over " + MOST_ELEMENTS + " array elements for one block");
        }
    }
}
