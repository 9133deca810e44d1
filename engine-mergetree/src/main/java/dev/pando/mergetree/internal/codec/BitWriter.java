package dev.pando.mergetree.internal.codec;

import dev.pando.core.internal.binary.ByteWriter;

/** Writes fields of 1 to 64 bits, lowest bit first, in little-endian words of 8 bytes. */
final class BitWriter {
    private final ByteWriter out;
    private long word;
    private int filled;

    BitWriter(ByteWriter out) {
        this.out = out;
    }

    /** Takes a value that fits {@code bits}. */
    void write(long value, int bits) {
        word |= value << filled;
        filled += bits;
        if (filled >= Long.SIZE) {
            out.writeLong(word);
            filled -= Long.SIZE;
            word = filled == 0 ? 0 : value >>> (bits - filled);
        }
    }

    void finish() {
        if (filled > 0) {
            out.writeLong(word);
        }
    }
}
