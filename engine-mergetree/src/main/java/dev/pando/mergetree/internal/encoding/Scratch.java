package dev.pando.mergetree.internal.encoding;

/** An array that is used again from granule to granule. What it holds means nothing to the next user. */
final class Scratch {
    private long[] longs = new long[0];

    long[] atLeast(int length) {
        if (longs.length < length) {
            longs = new long[length];
        }
        return longs;
    }
}
