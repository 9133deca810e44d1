package dev.pando.query.internal.function.text;

import dev.pando.core.column.BytesColumn;
import java.util.Arrays;

/**
 * Finds one needle in the bytes of a whole column, from front to back. It marks, a window at a time, the positions at
 * which the needle's first, middle and last byte agree, in a loop that the JIT turns into vector instructions.
 */
final class BlockSearch {
    private static final int WINDOW = 4096;
    private static final byte[] NO_MARKS = new byte[WINDOW];

    private final byte[] text;
    private final byte[] needle;

    /** The position after the last at which the needle fits. */
    private final int limit;

    // The JIT vectorizes only a loop that reads all its arrays at one index, so the shifted bytes are copied.
    private final byte[] marks;
    private final byte[] middles;
    private final byte[] lasts;

    private int windowStart;
    private int windowEnd;
    private int hit = -1;

    BlockSearch(BytesColumn column, byte[] needle) {
        this.text = column.bytes();
        this.needle = needle;
        this.limit = column.offsets()[column.size()] - needle.length + 1;
        int size = needle.length == 0 ? 0 : Math.max(0, Math.min(WINDOW, limit));
        this.marks = new byte[size];
        this.middles = new byte[size];
        this.lasts = new byte[size];
    }

    /** Sets {@code found} to 1 for each row that contains the needle. */
    static void markRows(BytesColumn column, byte[] needle, long[] found) {
        if (needle.length == 0) {
            Arrays.fill(found, 1);
            return;
        }
        BlockSearch search = new BlockSearch(column, needle);
        int[] offsets = column.offsets();
        int row = 0;
        for (int hit = search.next(0); hit < search.limit; hit = search.next(offsets[++row])) {
            while (offsets[row + 1] <= hit) {
                row++;
            }
            found[row] |= hit + needle.length <= offsets[row + 1] ? 1 : 0;
        }
    }

    /** Returns where the needle first lies in {@code from..to}, or -1. No call may start before an earlier one. */
    int find(int from, int to) {
        if (hit < from) {
            hit = needle.length == 0 ? from : next(from);
        }
        return hit <= to - needle.length ? hit : -1;
    }

    private int next(int from) {
        int position = from;
        while (position < limit) {
            if (position >= windowEnd) {
                markWindow(position);
            }
            int skipped = Arrays.mismatch(
                    marks, position - windowStart, windowEnd - windowStart, NO_MARKS, 0, windowEnd - position);
            if (skipped < 0) {
                position = windowEnd;
            } else if (needle.length <= 3 || ByteSearch.liesAt(text, position + skipped, needle, 0, needle.length)) {
                return position + skipped;
            } else {
                position += skipped + 1;
            }
        }
        return Integer.MAX_VALUE;
    }

    private void markWindow(int start) {
        int size = Math.min(WINDOW, limit - start);
        int middle = needle.length / 2;
        int last = needle.length - 1;
        System.arraycopy(text, start, marks, 0, size);
        System.arraycopy(text, start + middle, middles, 0, size);
        System.arraycopy(text, start + last, lasts, 0, size);
        mark(marks, middles, lasts, needle[0], needle[middle], needle[last]);
        windowStart = start;
        windowEnd = start + size;
    }

    private static void mark(byte[] firsts, byte[] middles, byte[] lasts, byte first, byte middle, byte last) {
        for (int i = 0; i < firsts.length; i++) {
            int difference = (firsts[i] ^ first) | (middles[i] ^ middle) | (lasts[i] ^ last);
            firsts[i] = (byte) ((difference - 1) & ~difference & 0x80);
        }
    }
}
