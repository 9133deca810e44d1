package dev.pando.query.internal.function.regex;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** One instruction of a {@link Program}, which alone writes its fields. */
final class Step {
    /** Takes one code point of the set. */
    static final int ONE = 0;
    /** Takes as many code points of the set as lead to a match. */
    static final int RUN = 1;
    /** Goes to {@link #next}, and if that fails to {@link #other}. */
    static final int FORK = 2;
    /** Notes the position as a bound of a group. */
    static final int SAVE = 3;

    static final int ANCHOR = 4;
    static final int MATCH = 5;

    /** The index in {@link #starts} for the end of the text. */
    static final int END_OF_TEXT = 256;

    static final int NO_STOP = 0x80;
    static final int SEVERAL_STOPS = -1;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101_0101_0101_0101L;

    final int kind;
    final int number;

    /** The bytes at which a match can go on from here. It may hold too many, but not of ASCII for {@link #ONE}. */
    final boolean[] starts;

    Step next = this;
    Step other = this;
    CodePoints set = CodePoints.NONE;

    /** The bytes that may start a code point of the set. */
    boolean[] members;

    Anchor anchor = Anchor.TEXT_START;

    /** The bound that a save writes, or the place of a run or a fork among the marks of a position. */
    int slot;

    /** Whether a shorter run than the longest can lead to a match. */
    boolean givesBack;

    /** The only ASCII byte that ends a run, or {@link #NO_STOP} or {@link #SEVERAL_STOPS}. */
    int stop = SEVERAL_STOPS;

    Step(int kind, int number, boolean[] starts) {
        this.kind = kind;
        this.number = number;
        this.starts = starts;
        this.members = starts;
    }

    /** Returns the first position at which a match can go on from this step, or {@code to}. */
    int skipToStart(byte[] text, int from, int to) {
        int position = from;
        while (position < to && !starts[text[position] & 0xFF]) {
            position++;
        }
        return position;
    }

    /** Returns the end of the ASCII members of a run. */
    int skipAsciiMembers(byte[] text, int from, int to) {
        int position = from;
        if (stop != SEVERAL_STOPS) {
            for (int end = Math.min(to, text.length - 7); position < end; position += 8) {
                long word = (long) LONGS.get(text, position);
                long differences = word ^ (stop * ONES);
                long stops = (((differences - ONES) & ~differences) | word) & (ONES << 7);
                if (stops != 0) {
                    return Math.min(to, position + (Long.numberOfTrailingZeros(stops) >>> 3));
                }
            }
        }
        while (position < to && text[position] >= 0 && members[text[position]]) {
            position++;
        }
        return Math.min(to, position);
    }
}
