package dev.pando.query.internal.function.kernel;

import dev.pando.query.internal.value.Civil;

/** The rule by which substring and arraySlice turn an offset and a length into a range of {@code size} items. */
public final class Slices {
    /** The length that reaches the end. */
    public static final long REST = Integer.MAX_VALUE * 4L;

    private Slices() {}

    /** Offsets count from 1, or back from the end if negative. Offset 0 gives nothing. */
    public static int start(int size, long offset) {
        return (int) Civil.clamp(unclampedStart(size, offset), 0, size);
    }

    /** A negative length leaves that many items off the end. */
    public static int end(int size, long offset, long length) {
        long end = length < 0 ? size + length : unclampedStart(size, offset) + Math.min(length, REST);
        return (int) Civil.clamp(end, start(size, offset), size);
    }

    private static long unclampedStart(int size, long offset) {
        return offset > 0 ? Math.min(offset - 1, size) : size + Math.max(offset, -Integer.MAX_VALUE);
    }
}
