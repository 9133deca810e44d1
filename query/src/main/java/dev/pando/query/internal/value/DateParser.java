package dev.pando.query.internal.value;

import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.LongColumn;
import dev.pando.core.type.DateType;
import dev.pando.core.type.Types;
import java.time.ZoneOffset;

/** Reads YYYY-MM-DD with any separators, or YYYYMMDD. A time of day after it is dropped. */
record DateParser(DateType type, boolean strict) implements ValueParser {
    private static final TimeParser WITH_TIME = new TimeParser(Types.dateTime64(0), new Zone(ZoneOffset.UTC), false);

    @Override
    public boolean parse(byte[] text, int from, int to, ColumnBuilder into) {
        int end = endOfDate(text, from, to);
        if (end < 0 || (end < to && WITH_TIME.read(text, from, to) == TimeParser.INVALID)) {
            return false;
        }
        int digits = digitsOf(text, from, end);
        int year = digits / 10_000;
        int month = digits / 100 % 100;
        int dayOfMonth = digits % 100;
        // 0000-00-00 is how MySQL and older ClickHouse write the zero date.
        if (strict && digits != 0 && !Civil.exists(year, month, dayOfMonth)) {
            return false;
        }
        boolean isDate = month >= 1 && month <= 12 && dayOfMonth >= 1 && dayOfMonth <= 31;
        long day = isDate ? Civil.day(year, month, dayOfMonth) : 0;
        long held = type == DateType.DATE
                ? Civil.clamp(day, 0, Civil.LAST_DATE)
                : Civil.clamp(day, Civil.FIRST_DATE32, Civil.LAST_DATE32);
        if (strict && held != day) {
            return false;
        }
        ((LongColumn.Builder) into).append(held);
        return true;
    }

    /** Returns where the date that starts the text ends, or -1 if there is none. */
    static int endOfDate(byte[] text, int from, int to) {
        int yearEnd = Digits.skip(text, from, to);
        if (yearEnd - from == 8) {
            return yearEnd;
        }
        int monthEnd = Digits.skip(text, yearEnd + 1, to);
        int dayEnd = Digits.skip(text, monthEnd + 1, to);
        int monthDigits = monthEnd - yearEnd - 1;
        int dayDigits = dayEnd - monthEnd - 1;
        return yearEnd - from == 4 && monthDigits >= 1 && monthDigits <= 2 && dayDigits >= 1 && dayDigits <= 2
                ? dayEnd
                : -1;
    }

    /** Returns a date that {@link #endOfDate} found as the number YYYYMMDD. */
    static int digitsOf(byte[] text, int from, int end) {
        if (Digits.isDigit(text[from + 4])) {
            return Digits.read(text, from, 8);
        }
        int monthEnd = Digits.isDigit(text[from + 6]) ? from + 7 : from + 6;
        return Digits.read(text, from, 4) * 10_000
                + Digits.read(text, from + 5, monthEnd - from - 5) * 100
                + Digits.read(text, monthEnd + 1, end - monthEnd - 1);
    }
}
