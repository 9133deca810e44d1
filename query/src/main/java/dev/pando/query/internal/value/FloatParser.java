package dev.pando.query.internal.value;

import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.type.FloatType;
import java.nio.charset.StandardCharsets;
import java.util.stream.IntStream;

/** Reads floats, correctly rounded. Up to 15 digits take one exact operation; the JDK reads longer ones. */
record FloatParser(FloatType type) implements ValueParser {
    /** What {@link #exponent} returns for text that is not one. */
    static final int MALFORMED = Integer.MIN_VALUE;

    private static final long EXACT_INTEGERS = 1L << 53;
    private static final double[] EXACT_POWERS = IntStream.rangeClosed(0, 22)
            .mapToDouble(power -> Double.parseDouble("1e" + power))
            .toArray();

    @Override
    public boolean parse(byte[] text, int from, int to, ColumnBuilder into) {
        int start = afterSign(text, from, to);
        long mantissa = 0;
        int point = -1;
        int position = start;
        for (; position < to; position++) {
            if (Digits.isDigit(text[position])) {
                mantissa = mantissa > EXACT_INTEGERS ? mantissa : mantissa * 10 + text[position] - '0';
            } else if (text[position] == '.' && point < 0) {
                point = position;
            } else {
                break;
            }
        }
        double magnitude;
        if (position - start > (point < 0 ? 0 : 1)) {
            int exponent = exponent(text, position, to);
            if (exponent == MALFORMED) {
                return false;
            }
            magnitude = round(mantissa, (long) exponent - (point < 0 ? 0 : position - point - 1), text, start, to);
        } else if (Digits.spells(text, start, to, "inf") || Digits.spells(text, start, to, "infinity")) {
            magnitude = Double.POSITIVE_INFINITY;
        } else if (Digits.spells(text, start, to, "nan")) {
            magnitude = Double.NaN;
        } else {
            return false;
        }
        ((DoubleColumn.Builder) into).append(text[from] == '-' ? -magnitude : magnitude);
        return true;
    }

    private double round(long mantissa, long exponent, byte[] text, int from, int to) {
        if (mantissa <= EXACT_INTEGERS && Math.abs(exponent) < EXACT_POWERS.length) {
            double power = EXACT_POWERS[(int) Math.abs(exponent)];
            double value = exponent < 0 ? (double) mantissa / power : (double) mantissa * power;
            if (type == FloatType.FLOAT64) {
                return value;
            }
            // Rounding twice goes wrong only from exactly halfway between two floats.
            if ((Double.doubleToRawLongBits(value) & 0x1FFF_FFFF) != 0x1000_0000) {
                return (float) value;
            }
        }
        String number = new String(text, from, to - from, StandardCharsets.ISO_8859_1);
        return type == FloatType.FLOAT64 ? Double.parseDouble(number) : Float.parseFloat(number);
    }

    static int afterSign(byte[] text, int from, int to) {
        return from < to && (text[from] == '-' || text[from] == '+') ? from + 1 : from;
    }

    /** Reads what follows a number's digits: nothing, or an exponent such as {@code e-3}. */
    static int exponent(byte[] text, int from, int to) {
        if (from == to) {
            return 0;
        }
        int start = afterSign(text, from + 1, to);
        if ((text[from] | 32) != 'e' || start == to || Digits.skip(text, start, to) != to) {
            return MALFORMED;
        }
        int value = 0;
        for (int i = start; i < to; i++) {
            value = Math.min(100_000_000, value * 10 + text[i] - '0');
        }
        return text[from + 1] == '-' ? -value : value;
    }

    static boolean isNumber(byte[] text, int from, int to) {
        return Digits.skip(text, afterSign(text, from, to), to) > afterSign(text, from, to)
                && new FloatParser(FloatType.FLOAT64).parse(text, from, to, ColumnBuilder.of(FloatType.FLOAT64, 1));
    }
}
