package dev.pando.query.internal.function.text;

import dev.pando.core.column.BytesColumn;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Finds bytes in bytes, and steps through UTF-8. */
public final class ByteSearch {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101_0101_0101_0101L;

    private ByteSearch() {}

    /** Tests eight positions at a time by the needle's first, middle and last byte. */
    public static int find(byte[] text, int from, int to, byte[] needle, int start, int length) {
        if (length == 0) {
            return from <= to ? from : -1;
        }
        if (length == 1) {
            int hit = skipTo(text, from, to, needle[start], needle[start]);
            return hit < to ? hit : -1;
        }
        long first = (needle[start] & 0xFFL) * ONES;
        long middle = (needle[start + length / 2] & 0xFFL) * ONES;
        long last = (needle[start + length - 1] & 0xFFL) * ONES;
        int position = from;
        // Words may reach past the range, as long as they stay in the array.
        for (int end = Math.min(to - length, text.length - length - 7); position <= end; position += 8) {
            long differences = (word(text, position) ^ first)
                    | (word(text, position + length / 2) ^ middle)
                    | (word(text, position + length - 1) ^ last);
            for (long hits = zeroBytes(differences); hits != 0; hits &= hits - 1) {
                int candidate = position + Long.numberOfTrailingZeros(hits) / 8;
                if (candidate <= to - length && liesAt(text, candidate, needle, start, length)) {
                    return candidate;
                }
            }
        }
        for (; position <= to - length; position++) {
            if (liesAt(text, position, needle, start, length)) {
                return position;
            }
        }
        return -1;
    }

    /** Returns the position of the first of either of two bytes, or {@code to}. */
    static int skipTo(byte[] text, int from, int to, int one, int other) {
        long ones = (one & 0xFFL) * ONES;
        long others = (other & 0xFFL) * ONES;
        int position = from;
        for (int end = Math.min(to, text.length - 7); position < end; position += 8) {
            long word = word(text, position);
            long hits = zeroBytes(word ^ ones) | zeroBytes(word ^ others);
            if (hits != 0) {
                return Math.min(to, position + (Long.numberOfTrailingZeros(hits) >>> 3));
            }
        }
        while (position < to && text[position] != (byte) one && text[position] != (byte) other) {
            position++;
        }
        return Math.min(to, position);
    }

    static int skipTo(byte[] text, int from, int to, int wanted) {
        return skipTo(text, from, to, wanted, wanted);
    }

    /** Returns a bit for each of up to 64 bytes, set where it is the wanted one. */
    static long positions(byte[] text, int from, int count, byte wanted) {
        long found = 0;
        if (from > text.length - Long.SIZE) {
            for (int i = 0; i < count; i++) {
                found |= text[from + i] == wanted ? 1L << i : 0;
            }
            return found;
        }
        for (int i = 0; i < Long.SIZE; i += 8) {
            long differences = word(text, from + i) ^ ((wanted & 0xFFL) * ONES);
            long zeros = ~(((differences & (0x7F * ONES)) + 0x7F * ONES) | differences) & (ONES << 7);
            // The product gathers the top bits of the eight bytes in its top byte.
            found |= ((zeros * 0x0002_0408_1020_4081L) >>> 56) << i;
        }
        return found & (-1L >>> (Long.SIZE - count));
    }

    /** Returns 1 for each row that starts, or ends, with some bytes. */
    static long[] rowsWithAffix(BytesColumn column, byte[] affix, boolean isSuffix) {
        byte[] text = column.bytes();
        int[] offsets = column.offsets();
        int length = affix.length;
        long head = word(Arrays.copyOf(affix, 8), 0);
        long headMask = length >= 8 ? -1 : (1L << (8 * length)) - 1;
        long tail = length > 8 ? word(affix, length - 8) : 0;
        long[] found = new long[column.size()];
        for (int row = 0; row < found.length; row++) {
            int at = isSuffix ? offsets[row + 1] - length : offsets[row];
            if (offsets[row + 1] - offsets[row] < length) {
                continue;
            }
            if (length <= 16 && at <= text.length - 16) {
                long difference =
                        ((word(text, at) ^ head) & headMask) | (length > 8 ? word(text, at + length - 8) ^ tail : 0);
                found[row] = ~(difference | -difference) >>> 63;
            } else {
                found[row] = liesAt(text, at, affix, 0, length) ? 1 : 0;
            }
        }
        return found;
    }

    /** Compares bytes that the caller knows to be there. For short ones, words beat a call of the JDK's comparison. */
    static boolean liesAt(byte[] text, int at, byte[] needle, int start, int length) {
        if (length > 16) {
            return Arrays.equals(text, at, at + length, needle, start, start + length);
        }
        if (length >= 8) {
            return ((word(text, at) ^ word(needle, start))
                            | (word(text, at + length - 8) ^ word(needle, start + length - 8)))
                    == 0;
        }
        int difference = 0;
        for (int i = 0; i < length; i++) {
            difference |= text[at + i] ^ needle[start + i];
        }
        return difference == 0;
    }

    /** Returns the position after {@code count} code points, or {@code to}. */
    static int skipCodePoints(byte[] text, int from, int to, long count) {
        int position = from;
        for (long skipped = 0; skipped < count && position < to; skipped++) {
            do {
                position++;
            } while (position < to && (text[position] & 0xC0) == 0x80);
        }
        return position;
    }

    static int countCodePoints(byte[] text, int from, int to) {
        int count = to - from;
        int position = from;
        for (int end = Math.min(to, text.length - 7); position < end; position += 8) {
            long word = word(text, position);
            long inRange = -1L >>> (8 * Math.max(0, position + 8 - to));
            count -= Long.bitCount(word & ~(word << 1) & (ONES << 7) & inRange);
        }
        for (; position < to; position++) {
            count -= (text[position] & 0xC0) == 0x80 ? 1 : 0;
        }
        return count;
    }

    /** Returns the position of the first byte outside ASCII, or {@code to}. */
    static int skipAscii(byte[] text, int from, int to) {
        int position = from;
        while (position <= to - 8 && (word(text, position) & (ONES << 7)) == 0) {
            position += 8;
        }
        while (position < to && text[position] >= 0) {
            position++;
        }
        return position;
    }

    /** Sets the top bit of each zero byte. Above the lowest, it may set that of a byte of 1 too. */
    private static long zeroBytes(long word) {
        return (word - ONES) & ~word & (ONES << 7);
    }

    private static long word(byte[] text, int at) {
        return (long) LONGS.get(text, at);
    }
}
