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
        unpack(in.array(), in.skip(byteCount(count, width)), least, width, values, 0, count);
    }

    /** Reads values that are known to fit an int, given scratch space for as many longs. */
    static void read(ByteReader in, int[] values, int count, long[] scratch) {
        long least = readSigned(in);
        int width = in.readByte();
        int start = in.skip(byteCount(count, width));
        int done = width > 0 && width <= Short.SIZE && least == 0 ? loadable(in.array(), start, width, count) & ~7 : 0;
        unpackCodes(in.array(), start, width, values, done);
        unpack(in.array(), start, least, width, scratch, done, count);
        narrow(scratch, values, done, count);
    }

    static void narrow(long[] wide, int[] values, int from, int to) {
        for (int i = from; i < to; i++) {
            values[i] = (int) wide[i];
        }
    }

    /** A load takes 8 bytes, so the values at the very end of an array are not among those that one can fetch. */
    private static int loadable(byte[] bytes, int start, int width, int count) {
        return (int) Math.max(0, Math.min(count, (bytes.length - Long.BYTES - (long) start) * 8 / width));
    }

    private static void unpack(byte[] bytes, int start, long least, int width, long[] values, int from, int count) {
        if (width == 0) {
            Arrays.fill(values, from, count, least);
            return;
        }
        int loadable = Math.max(from, loadable(bytes, start, width, count));
        int done = from == 0 && width <= Short.SIZE ? loadable & ~7 : from;
        if (from == 0) {
            unpackInEights(bytes, start, least, width, values, done);
        }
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

    /** Eight values of up to 16 bits take whole bytes, and each four of them come in one load. */
    private static void unpackInEights(byte[] bytes, int start, long least, int width, long[] values, int count) {
        long mask = -1L >>> -width;
        for (int i = 0, at = start; i < count; i += 8, at += width) {
            long low = (long) LONGS.get(bytes, at);
            long high = (long) LONGS.get(bytes, at + (width >> 1)) >>> ((width & 1) << 2);
            values[i] = least + (low & mask);
            values[i + 4] = least + (high & mask);
            values[i + 1] = least + ((low >>>= width) & mask);
            values[i + 5] = least + ((high >>>= width) & mask);
            values[i + 2] = least + ((low >>>= width) & mask);
            values[i + 6] = least + ((high >>>= width) & mask);
            values[i + 3] = least + (low >>> width & mask);
            values[i + 7] = least + (high >>> width & mask);
        }
    }

    /** As {@link #unpackInEights}, into ints. */
    private static void unpackCodes(byte[] bytes, int start, int width, int[] codes, int count) {
        int mask = (1 << width) - 1;
        for (int i = 0, at = start; i < count; i += 8, at += width) {
            long low = (long) LONGS.get(bytes, at);
            long high = (long) LONGS.get(bytes, at + (width >> 1)) >>> ((width & 1) << 2);
            codes[i] = (int) low & mask;
            codes[i + 4] = (int) high & mask;
            codes[i + 1] = (int) (low >>>= width) & mask;
            codes[i + 5] = (int) (high >>>= width) & mask;
            codes[i + 2] = (int) (low >>>= width) & mask;
            codes[i + 6] = (int) (high >>>= width) & mask;
            codes[i + 3] = (int) (low >>> width) & mask;
            codes[i + 7] = (int) (high >>> width) & mask;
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
