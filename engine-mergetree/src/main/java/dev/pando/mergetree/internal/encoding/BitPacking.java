package dev.pando.mergetree.internal.encoding;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Integers as their distances from the least of them, each in as many bits as the greatest distance needs. */
final class BitPacking {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    /** The most bits that one 8-byte load yields wherever in a byte they start. */
    private static final int BITS_IN_ONE_LOAD = 56;

    private BitPacking() {}

    /** Returns how many bits each value takes if the greatest distance, an unsigned number, is {@code range}. */
    static int width(long range) {
        int bits = Long.SIZE - Long.numberOfLeadingZeros(range);
        return bits > BITS_IN_ONE_LOAD ? Long.SIZE : bits;
    }

    static void write(ByteWriter out, long[] values, int count) {
        long least = count == 0 ? 0 : values[0];
        long greatest = least;
        for (int i = 0; i < count; i++) {
            least = Math.min(least, values[i]);
            greatest = Math.max(greatest, values[i]);
        }
        write(out, values, count, least, width(greatest - least));
    }

    static void write(ByteWriter out, long[] values, int count, long least, int width) {
        writeSigned(out, least);
        out.writeByte(width);
        if (width > 0) {
            int start = out.allocate(Math.toIntExact(byteCount(count, width)));
            pack(values, count, least, width, out.array(), start);
        }
    }

    /** Fills the first {@code count} places of {@code values}. */
    static void read(ByteReader in, long[] values, int count) {
        long least = readSigned(in);
        int width = in.readByte();
        if (width == 0) {
            Arrays.fill(values, 0, count, least);
            return;
        }
        int start = in.skip(byteCount(count, width));
        byte[] bytes = in.array();
        // A load takes 8 bytes, so the values at the very end of the array are put together byte by byte.
        int loadable = (int) Math.max(0, Math.min(count, (bytes.length - Long.BYTES - (long) start) * 8 / width));
        int done = width * 4 <= BITS_IN_ONE_LOAD ? loadable & ~3 : 0;
        unpackInFours(bytes, start, least, width, values, done);
        unpackSingly(bytes, start, least, width, values, done, loadable);
        for (int i = loadable; i < count; i++) {
            long bit = (long) i * width;
            long word = 0;
            for (int at = start + (int) (bit >>> 3), shift = 0; at < bytes.length && shift < Long.SIZE; shift += 8) {
                word |= (bytes[at++] & 0xFFL) << shift;
            }
            values[i] = least + (word >>> (bit & 7) & -1L >>> -width);
        }
    }

    /** Writes a number so that those near zero are short, whatever their sign. */
    static void writeSigned(ByteWriter out, long value) {
        out.writeVarLong(value << 1 ^ value >> 63);
    }

    static long readSigned(ByteReader in) {
        long folded = in.readVarLong();
        return folded >>> 1 ^ -(folded & 1);
    }

    private static long byteCount(int count, int width) {
        return ((long) count * width + 7) >>> 3;
    }

    private static void pack(long[] values, int count, long least, int width, byte[] bytes, int start) {
        int position = start;
        long word = 0;
        int filled = 0;
        for (int i = 0; i < count; i++) {
            long distance = values[i] - least;
            word |= distance << filled;
            filled += width;
            if (filled >= Long.SIZE) {
                LONGS.set(bytes, position, word);
                position += Long.BYTES;
                filled -= Long.SIZE;
                word = filled == 0 ? 0 : distance >>> (width - filled);
            }
        }
        for (; filled > 0; filled -= 8) {
            bytes[position++] = (byte) word;
            word >>>= 8;
        }
    }

    private static void unpackInFours(byte[] bytes, int start, long least, int width, long[] values, int count) {
        long mask = -1L >>> -width;
        long bit = 0;
        for (int i = 0; i < count; i += 4) {
            long word = (long) LONGS.get(bytes, start + (int) (bit >>> 3)) >>> (bit & 7);
            values[i] = least + (word & mask);
            word >>>= width;
            values[i + 1] = least + (word & mask);
            word >>>= width;
            values[i + 2] = least + (word & mask);
            values[i + 3] = least + (word >>> width & mask);
            bit += 4L * width;
        }
    }

    private static void unpackSingly(byte[] bytes, int start, long least, int width, long[] values, int from, int to) {
        long mask = -1L >>> -width;
        long bit = (long) from * width;
        for (int i = from; i < to; i++) {
            values[i] = least + ((long) LONGS.get(bytes, start + (int) (bit >>> 3)) >>> (bit & 7) & mask);
            bit += width;
        }
    }
}
