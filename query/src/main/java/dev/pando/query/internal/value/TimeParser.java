package dev.pando.query.internal.value;

import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.LongColumn;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTime64Type;

/**
 * Reads a DateTime or DateTime64: a Unix timestamp, or a date with an optional time of day, fraction and offset. The
 * date is YYYY-MM-DD, YYYYMMDD, DD/MM/YYYY or one with a month's name, which covers ISO 8601, RFC 1123 and web logs.
 */
final class TimeParser implements ValueParser {
    static final long INVALID = Long.MIN_VALUE;

    private final Zone zone;
    private final boolean strict;
    private final boolean isDateTime64;
    private final int scale;
    private final long ticksPerSecond;
    private final long lastSecond;

    TimeParser(DataType type, Zone zone, boolean strict) {
        this.zone = zone;
        this.strict = strict;
        isDateTime64 = type instanceof DateTime64Type;
        scale = type instanceof DateTime64Type time ? time.scale() : 0;
        ticksPerSecond = Digits.power(scale);
        lastSecond = Long.MAX_VALUE / ticksPerSecond - 1;
    }

    @Override
    public boolean parse(byte[] text, int from, int to, ColumnBuilder into) {
        long ticks = read(text, from, to);
        long held = isDateTime64 ? ticks : Civil.clamp(ticks, 0, Civil.LAST_DATE_TIME);
        if (ticks == INVALID || (strict && held != ticks)) {
            return false;
        }
        ((LongColumn.Builder) into).append(held);
        return true;
    }

    long read(byte[] text, int from, int to) {
        if (to - from == 19
                && text[from + 4] == '-'
                && text[from + 7] == '-'
                && text[from + 10] == ' '
                && text[from + 13] == ':'
                && text[from + 16] == ':') {
            return readCanonical(text, from);
        }
        int digitsEnd = Digits.skip(text, from, to);
        int digits = digitsEnd - from;
        if (digits == 14) {
            return readTime(Digits.read(text, from, 8), text, from + 8, to);
        }
        int dateEnd = DateParser.endOfDate(text, from, to);
        if (dateEnd >= 0) {
            long ticks = readTime(DateParser.digitsOf(text, from, dateEnd), text, dateEnd, to);
            if (ticks != INVALID || digits != 8) {
                return ticks;
            }
        }
        if (digits >= 5 || (digits == 1 && text[from] == '0' && digitsEnd == to)) {
            return readTimestamp(text, from, digitsEnd, to);
        }
        long spelled = SpelledDates.read(text, from, to);
        return spelled < 0 ? INVALID : readTime((int) spelled, text, (int) (spelled >> 32), to);
    }

    private long readCanonical(byte[] text, int from) {
        int year = Digits.read(text, from, 4);
        int month = Digits.read(text, from + 5, 2);
        int day = Digits.read(text, from + 8, 2);
        int hour = Digits.read(text, from + 11, 2);
        int minute = Digits.read(text, from + 14, 2);
        int second = Digits.read(text, from + 17, 2);
        int any = year | month | day | hour | minute | second;
        if (any == 0) {
            return 0;
        }
        if (any < 0 || !Civil.exists(year, month, day) || !isTimeOfDay(hour, minute, second)) {
            return INVALID;
        }
        long local = Civil.day(year, month, day) * Civil.SECONDS_PER_DAY + hour * 3600L + minute * 60L + second;
        return ticks(zone.toInstant(local), 0);
    }

    private boolean isTimeOfDay(int hour, int minute, int second) {
        return !strict || (hour < 24 && minute < 60 && second <= 60);
    }

    private long readTimestamp(byte[] text, int from, int digitsEnd, int to) {
        int digits = digitsEnd - from;
        // 13, 16 and 19 digits are milliseconds, microseconds and nanoseconds.
        boolean isFine = digitsEnd == to && (digits == 13 || digits == 16 || digits == 19);
        int secondsEnd = isFine ? from + 10 : digitsEnd;
        int fractionStart = isFine || digitsEnd == to ? secondsEnd : secondsEnd + 1;
        if (secondsEnd - from > 10
                || (digitsEnd < to && text[digitsEnd] != '.')
                || Digits.skip(text, fractionStart, to) != to) {
            return INVALID;
        }
        long seconds = Digits.read(text, from, secondsEnd - from - 1) * 10L + text[secondsEnd - 1] - '0';
        return ticks(seconds, fraction(text, fractionStart, to));
    }

    /** Reads what follows a date, which is given as the number YYYYMMDD. */
    private long readTime(int date, byte[] text, int from, int to) {
        if (!Civil.exists(date / 10_000, date / 100 % 100, date % 100)) {
            return date == 0 && from == to ? 0 : INVALID;
        }
        int position = from < to && (text[from] == 'T' || text[from] == ' ' || text[from] == ':') ? from + 1 : from;
        int time = 0;
        int fields = 0;
        for (; fields < 3 && position < to && Digits.isDigit(text[position]); fields++) {
            int width = position + 1 < to && Digits.isDigit(text[position + 1]) ? 2 : 1;
            time += Digits.read(text, position, width) * (int) Digits.power(4 - 2 * fields);
            position += width;
            position += fields < 2 && position + 1 < to && text[position] == ':' ? 1 : 0;
        }
        long fraction = 0;
        if (fields == 3 && position < to && text[position] == '.') {
            int end = Digits.skip(text, position + 1, to);
            fraction = fraction(text, position + 1, end);
            position = end;
        }
        int hour = time / 10_000;
        position = Literals.skipSpaces(text, position, to);
        boolean isAfternoon = Digits.spells(text, position, Math.min(to, position + 2), "pm");
        if (isAfternoon || Digits.spells(text, position, Math.min(to, position + 2), "am")) {
            hour = hour % 12 + (isAfternoon ? 12 : 0);
            position = Literals.skipSpaces(text, position + 2, to);
        }
        long offset = position == to ? 0 : offset(text, position, to);
        if (offset == INVALID || !isTimeOfDay(hour, time / 100 % 100, time % 100)) {
            return INVALID;
        }
        long local = Civil.day(date / 10_000, date / 100 % 100, date % 100) * Civil.SECONDS_PER_DAY
                + hour * 3600L
                + time / 100 % 100 * 60L
                + time % 100;
        return ticks(position == to ? zone.toInstant(local) : local - offset, fraction);
    }

    private static long offset(byte[] text, int from, int to) {
        if (Digits.spells(text, from, to, "z")
                || Digits.spells(text, from, to, "utc")
                || Digits.spells(text, from, to, "gmt")) {
            return 0;
        }
        int length = to - from - 1;
        boolean hasMinutes = length == 4 || (length == 5 && text[from + 3] == ':');
        if ((text[from] != '+' && text[from] != '-') || (length != 2 && !hasMinutes)) {
            return INVALID;
        }
        int hours = Digits.read(text, from + 1, 2);
        int minutes = hasMinutes ? Digits.read(text, to - 2, 2) : 0;
        if (hours < 0 || hours > 23 || minutes < 0 || minutes > 59) {
            return INVALID;
        }
        return (hours * 3600L + minutes * 60L) * (text[from] == '-' ? -1 : 1);
    }

    private long fraction(byte[] text, int from, int to) {
        int digits = Math.min(scale, to - from);
        return Digits.read(text, from, digits) * Digits.power(scale - digits);
    }

    private long ticks(long seconds, long fraction) {
        return Math.abs(seconds) > lastSecond ? INVALID : seconds * ticksPerSecond + fraction;
    }
}
