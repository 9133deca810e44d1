package dev.pando.mergetree.internal.codec;

import dev.pando.core.internal.binary.ByteReader;

/** Reads what {@link BitWriter} wrote. */
final class BitReader {
    private final ByteReader in;
    private long word;
    private int left;

    BitReader(ByteReader in) {
        this.in = in;
    }

    long read(int bits) {
        long value = word;
        int taken = bits;
        if (bits > left) {
            word = in.readLong();
            value |= word << left;
            taken -= left;
            left = Long.SIZE;
        }
        // In two shifts, because one of 64 bits would shift by none.
        word = word >>> (taken - 1) >>> 1;
        left -= taken;
        return value & (-1L >>> -bits);
    }
}
