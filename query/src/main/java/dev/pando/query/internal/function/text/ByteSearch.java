package dev.pando.query.internal.function.text;

import dev.pando.core.column.BytesColumn;
import dev.pando.query.internal.function.kernel.Strings;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Finds bytes in bytes, and steps through UTF-8. */
public final class ByteSearch {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101_0101_0101_0101L;

    private ByteSearch() {}

    /** Returns where a row's needle first lies in {@code text[from..to)}, or -1. */
    static int find(byte[] text, int from, int to, Strings needles, int row) {
        return find(text, from, to, needles.bytes(), needles.start(row), needles.length(row));
    }

    /** Tests eight positions at a time by the needle's first, middle and last byte. */
    public static int find(byte[] text, int from, int to, byte[] needle, int start, int length) {
        if (length == 0) {
            return from <= to ? from : -1;
        }
        long first = (needle[start] & 0xFFL) * ONES;
        long middle = (needle[start + length / 2] & 0xFFL) * ONES;
        long last = (needle[start + length - 1] & 0xFFL) * ONES;
        int position = from;
        for (; position <= to - length - 7; position += 8) {
            long differences = (word(text, position) ^ first)
                    | (word(text, position + length / 2) ^ middle)
                    | (word(text, position + length - 1) ^ last);
            for (long hits = (differences - ONES) & ~differences & (ONES << 7); hits != 0; hits &= hits - 1) {
                int candidate = position + Long.numberOfTrailingZeros(hits) / 8;
                if (Arrays.equals(text, candidate, candidate + length, needle, start, start + length)) {
                    return candidate;
                }
            }
        }
        for (; position <= to - length; position++) {
            if (text[position] == needle[start]
                    && Arrays.equals(text, position, position + length, needle, start, start + length)) {
                return position;
            }
        }
        return -1;
    }

    /** Returns 1 for each row that contains the needle, from one pass over the whole column's bytes. */
    static long[] rowsContaining(BytesColumn column, byte[] needle) {
        long[] found = new long[column.size()];
        int[] offsets = column.offsets();
        int row = 0;
        while (row < found.length) {
            int hit = find(column.bytes(), offsets[row], offsets[found.length], needle, 0, needle.length);
            if (hit < 0) {
                break;
            }
            while (offsets[row + 1] < hit + Math.min(1, needle.length)) {
                row++;
            }
            found[row] = hit + needle.length <= offsets[row + 1] ? 1 : 0;
            row++;
        }
        return found;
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
        int count = 0;
        for (int i = from; i < to; i++) {
            count += (text[i] & 0xC0) == 0x80 ? 0 : 1;
        }
        return count;
    }

    private static long word(byte[] text, int at) {
        return (long) LONGS.get(text, at);
    }
}
