package dev.pando.query.internal.value;

import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.WideColumn;
import dev.pando.core.type.DecimalType;

/** Reads decimals, with or without an exponent, and drops the digits past the scale. */
final class DecimalParser implements ValueParser {
    private final int scale;
    private final int precision;

    /** Unless strict, all the digits of the type's width may be used, as in ClickHouse's CAST. */
    DecimalParser(DecimalType type, boolean strict) {
        scale = type.scale();
        int widest = type.bits() == 128 ? DecimalType.MAX_PRECISION : type.bits() / 32 * 9;
        precision = strict ? type.precision() : widest;
    }

    @Override
    public boolean parse(byte[] text, int from, int to, ColumnBuilder into) {
        int start = FloatParser.afterSign(text, from, to);
        int point = Digits.skip(text, start, to);
        int end = point < to && text[point] == '.' ? Digits.skip(text, point + 1, to) : point;
        int exponent = FloatParser.exponent(text, end, to);
        if ((point == start && end <= point + 1) || exponent == FloatParser.MALFORMED) {
            return false;
        }
        long high = 0;
        long low = 0;
        int significant = 0;
        int position = start;
        for (long wanted = (long) point - start + exponent + scale; wanted > 0; wanted--) {
            position += position == point ? 1 : 0;
            if (position >= end && significant == 0) {
                break;
            }
            int digit = position < end ? text[position++] - '0' : 0;
            if ((significant > 0 || digit > 0) && ++significant > precision) {
                return false;
            }
            long next = low * 10 + digit;
            if (significant > DecimalType.MAX_LONG_PRECISION) {
                long carry = Math.multiplyHigh(low, 10) + (low < 0 ? 10 : 0);
                high = high * 10 + carry + (Long.compareUnsigned(next, digit) < 0 ? 1 : 0);
            }
            low = next;
        }
        if (text[from] == '-') {
            high = low == 0 ? -high : ~high;
            low = -low;
        }
        if (into instanceof LongColumn.Builder longs) {
            longs.append(low);
        } else {
            ((WideColumn.Builder) into).append(high, low);
        }
        return true;
    }
}
