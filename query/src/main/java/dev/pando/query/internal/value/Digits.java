package dev.pando.query.internal.value;

import dev.pando.core.internal.binary.ByteWriter;
import java.util.stream.LongStream;

/** Decimal digits of integers, and the powers of ten. */
public final class Digits {
    private static final long[] POWERS =
            LongStream.iterate(1, power -> power * 10).limit(19).toArray();

    private Digits() {}

    /** Returns 10 to a power from 0 to 18. */
    public static long power(int exponent) {
        return POWERS[exponent];
    }

    public static boolean isDigit(int character) {
        return character >= '0' && character <= '9';
    }

    /** Returns how many digits a number that is not negative has. */
    static int count(long value) {
        int estimate = ((Long.SIZE - Long.numberOfLeadingZeros(value)) * 1233) >> 12;
        return Math.max(1, value >= POWERS[estimate] ? estimate + 1 : estimate);
    }

    /** Returns the number that exactly {@code count} digits spell, or -1. */
    static int read(byte[] text, int from, int count) {
        int value = 0;
        for (int i = from; i < from + count; i++) {
            if (!isDigit(text[i])) {
                return -1;
            }
            value = value * 10 + text[i] - '0';
        }
        return value;
    }

    /** Returns where a run of digits ends. */
    public static int skip(byte[] text, int from, int to) {
        int position = from;
        while (position < to && isDigit(text[position])) {
            position++;
        }
        return position;
    }

    /** Returns whether bytes spell a lower-case ASCII word, in any case. */
    public static boolean spells(byte[] text, int from, int to, String word) {
        if (to - from != word.length()) {
            return false;
        }
        for (int i = from; i < to; i++) {
            int next = text[i] >= 'A' && text[i] <= 'Z' ? text[i] + 32 : text[i];
            if (next != word.charAt(i - from)) {
                return false;
            }
        }
        return true;
    }

    static void writeSigned(long value, ByteWriter out) {
        if (value < 0) {
            out.writeByte('-');
        }
        writeUnsigned(Math.abs(value), out);
    }

    public static void writeUnsigned(long value, ByteWriter out) {
        if (value >= 0) {
            writePadded(value, count(value), out);
        } else {
            long tens = (value >>> 1) / 5;
            writePadded(tens, count(tens), out);
            writePadded(value - tens * 10, 1, out);
        }
    }

    /** Writes the last {@code width} digits of a number that is not negative, with zeros before them. */
    public static void writePadded(long value, int width, ByteWriter out) {
        int start = out.allocate(width);
        byte[] bytes = out.array();
        long rest = value;
        for (int i = start + width - 1; i >= start; i--) {
            bytes[i] = (byte) ('0' + rest % 10);
            rest /= 10;
        }
    }

    public static void writeAscii(String text, ByteWriter out) {
        for (int i = 0; i < text.length(); i++) {
            out.writeByte(text.charAt(i));
        }
    }
}
