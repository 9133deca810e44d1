package dev.pando.query.internal.value;

import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.LongColumn;
import dev.pando.core.type.IntegerType;

/** Reads an optional sign and decimal digits. */
record IntegerParser(IntegerType type, boolean strict) implements ValueParser {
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
        for (int i = start; i < to; i++) {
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

    private static boolean overflows(long tens, int digit) {
        return Long.compareUnsigned(tens, UNSIGNED_MAX_TENS) > 0 || (tens == UNSIGNED_MAX_TENS && digit > 5);
    }
}
