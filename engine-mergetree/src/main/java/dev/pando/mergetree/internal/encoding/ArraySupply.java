package dev.pando.mergetree.internal.encoding;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/**
 * The arrays of one decoded granule. A column that is only lent gets those of the granule before, which are still in the
 * cache and need no clearing. So what an array holds means nothing.
 */
final class ArraySupply {
    private final List<Object> lent = new ArrayList<>();
    private boolean lends;
    private int next;

    /** Starts a granule. If it {@code isLent}, it overwrites the last one that was. */
    void start(boolean isLent) {
        lends = isLent;
        next = 0;
    }

    long[] longs(int length) {
        return take(long[].class, length, long[]::new);
    }

    double[] doubles(int length) {
        return take(double[].class, length, double[]::new);
    }

    int[] ints(int length) {
        return take(int[].class, length, int[]::new);
    }

    byte[] bytes(int length) {
        return take(byte[].class, length, byte[]::new);
    }

    boolean[] booleans(int length) {
        return take(boolean[].class, length, boolean[]::new);
    }

    private <T> T take(Class<T> type, int length, IntFunction<T> create) {
        if (!lends) {
            return create.apply(length);
        }
        if (next == lent.size()) {
            lent.add(create.apply(length));
        } else if (!type.isInstance(lent.get(next)) || Array.getLength(lent.get(next)) < length) {
            // With room to spare, so that a slightly longer granule needs no new array.
            lent.set(next, create.apply(Math.max(length, length + Math.min(length / 4, 1 << 20))));
        }
        return type.cast(lent.get(next++));
    }
}
