package dev.pando.query.internal.format.scan;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Searches text eight bytes at a time. */
public final class ByteWords {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private ByteWords() {}

    /** Returns the first position from {@code from} that holds either ASCII byte or a line feed, or else {@code to}. */
    public static int find(byte[] text, int from, int to, byte first, byte second) {
        int at = from;
        for (; at + Long.BYTES <= to; at += Long.BYTES) {
            long word = (long) WORDS.get(text, at);
            long hits = zeroBytes(word ^ (first * ONES))
                    | zeroBytes(word ^ (second * ONES))
                    | zeroBytes(word ^ ('\n' * ONES));
            if (hits != 0) {
                return at + (Long.numberOfTrailingZeros(hits) >>> 3);
            }
        }
        while (at < to && text[at] != first && text[at] != second && text[at] != '\n') {
            at++;
        }
        return at;
    }

    /** Returns the position of the first line feed from {@code from}, or else {@code to}. */
    public static int lineEnd(byte[] text, int from, int to) {
        return find(text, from, to, (byte) '\n', (byte) '\n');
    }

    static int countLines(byte[] text, int from, int to) {
        int count = 0;
        int wordsEnd = to - (to - from) % Long.BYTES;
        for (int at = from; at < wordsEnd; at += Long.BYTES) {
            long word = (long) WORDS.get(text, at) ^ ('\n' * ONES);
            count += Long.bitCount(~(((word & ~HIGH_BITS) + ~HIGH_BITS) | word) & HIGH_BITS);
        }
        for (int at = wordsEnd; at < to; at++) {
            count += text[at] == '\n' ? 1 : 0;
        }
        return count;
    }

    /** Sets the high bit of the lowest zero byte, and perhaps of higher bytes. */
    private static long zeroBytes(long word) {
        return (word - ONES) & ~word & HIGH_BITS;
    }
}
