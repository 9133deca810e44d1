package dev.pando.core.internal.binary;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Hashes and compares runs of bytes for tables in memory. Those of up to 8 bytes are handled as one word. */
public final class ByteRuns {
    private static final Hasher64 HASHER = Hashing.wyhashFinal4();
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long GOLDEN_RATIO = 0x9E37_79B9_7F4A_7C15L;

    private ByteRuns() {}

    /** Returns a hash whose high bits are the best. */
    public static long hash(byte[] bytes, int start, int length) {
        if (length > Long.BYTES) {
            return HASHER.hashBytesToLong(bytes, start, length);
        }
        long mixed = word(bytes, start, length) * GOLDEN_RATIO + length;
        return (mixed ^ mixed >>> 32) * GOLDEN_RATIO;
    }

    public static boolean areEqual(byte[] left, int leftStart, byte[] right, int rightStart, int length) {
        return length <= Long.BYTES
                ? word(left, leftStart, length) == word(right, rightStart, length)
                : Arrays.equals(left, leftStart, leftStart + length, right, rightStart, rightStart + length);
    }

    /** Returns up to 8 bytes as a little-endian number. */
    public static long word(byte[] bytes, int start, int length) {
        if (bytes.length - start >= Long.BYTES) {
            // In two shifts, because one of 64 bits would shift by none.
            return (long) LONGS.get(bytes, start) & ~(-1L << (4 * length) << (4 * length));
        }
        long word = 0;
        for (int i = 0; i < length; i++) {
            word |= (bytes[start + i] & 0xFFL) << (8 * i);
        }
        return word;
    }
}
