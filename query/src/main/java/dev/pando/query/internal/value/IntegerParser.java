package dev.pando.query.internal.value;

import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.binary.ByteRuns;
import dev.pando.core.type.IntegerType;

/** Reads an optional sign and decimal digits. */
public record IntegerParser(IntegerType type, boolean strict) implements ValueParser {
    /** So many digits cannot overflow a long. */
    private static final int SAFE_DIGITS = 18;

    private static final long UNSIGNED_MAX_TENS = Long.divideUnsigned(-1, 10);

    @Override
    public boolean parse(byte[] text, int from, int to, ColumnBuilder into) {
        if (from == to) {
            return false;
        }
        boolean negative = text[from] == '-';
        int start = negative || text[from] == '+' ? from + 1 : from;
        if (start == to || (negative && !type.isSigned())) {
            return false;
        }
        long magnitude = 0;
        int next = start;
        for (; next < to && next - start < 2 * Long.BYTES; next += Long.BYTES) {
            int count = Math.min(Long.BYTES, to - next);
            long digits = eightDigits(ByteRuns.word(text, next, count), count);
            if (digits < 0) {
                return false;
            }
            magnitude = magnitude * Digits.power(count) + digits;
        }
        for (int i = next; i < to; i++) {
            int digit = text[i] - '0';
            if (digit < 0 || digit > 9 || (i - start >= SAFE_DIGITS && strict && overflows(magnitude, digit))) {
                return false;
            }
            magnitude = magnitude * 10 + digit;
        }
        long value = negative ? -magnitude : magnitude;
        long wrapped = type.wrap(value);
        if (strict && (wrapped != value || (type.isSigned() && value != 0 && (value < 0) != negative))) {
            return false;
        }
        ((LongColumn.Builder) into).append(wrapped);
        return true;
    }

    /** Returns the number that the first {@code count} bytes of a word spell, or -1. No branch depends on their count. */
    private static long eightDigits(long word, int count) {
        long digits = (word ^ 0x3030_3030_3030_3030L) << (Long.SIZE - Byte.SIZE * count);
        if ((((digits + 0x7676_7676_7676_7676L) | digits) & 0x8080_8080_8080_8080L) != 0) {
            return -1;
        }
        long pairs = (digits * 10 + (digits >>> 8)) & 0x00FF_00FF_00FF_00FFL;
        long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000_FFFF_0000_FFFFL;
        return (fours * 10_000 + (fours >>> 32)) & 0xFFFF_FFFFL;
    }

    private static boolean overflows(long tens, int digit) {
        return Long.compareUnsigned(tens, UNSIGNED_MAX_TENS) > 0 || (tens == UNSIGNED_MAX_TENS && digit > 5);
    }
}
