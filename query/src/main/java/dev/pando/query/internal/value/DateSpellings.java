package dev.pando.query.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.text.Quoting;

/**
 * Reads the dates and times of loaded data. Those that do not start with the year are rewritten so that they do. One
 * that reads two ways, as 01/02/2024 does, is refused unless the order is known; dots mean that the day is first.
 */
public final class DateSpellings implements ValueParser {
    private final ValueParser yearFirst;
    private final Order order;
    private final ByteWriter rewritten = new ByteWriter();

    /** What comes first in a date that ends with its year. */
    public enum Order {
        UNKNOWN,
        DAY_FIRST,
        MONTH_FIRST
    }

    /** Takes the parser of a date or time type. The result belongs to one thread. */
    public DateSpellings(ValueParser yearFirst, Order order) {
        this.yearFirst = yearFirst;
        this.order = order;
    }

    @Override
    public boolean parse(byte[] text, int from, int to, ColumnBuilder into) {
        long spelled = startsWithYear(text, from, to) ? -1 : SpelledDates.read(text, from, to);
        if (spelled < 0) {
            return yearFirst.parse(text, from, to, into);
        }
        int end = (int) (spelled >> 32);
        int month = (int) spelled / 100 % 100;
        int day = (int) spelled % 100;
        if (day <= 12 && day != month && !hasLetter(text, from, end)) {
            if (order == Order.UNKNOWN && text[Digits.skip(text, from, to)] != '.') {
                throw new PandoException(
                        ErrorCode.CANNOT_PARSE_DATETIME,
                        "%s may have its day or its month first. Set date_time_input_format to 'best_effort' for the day, or 'best_effort_us' for the month"
                                .formatted(Quoting.string(new String(text, from, end - from, UTF_8))));
            }
            if (order == Order.MONTH_FIRST) {
                day = month;
                month = (int) spelled % 100;
            }
        }
        rewritten.truncate(0);
        Digits.writePadded((int) spelled / 10_000, 4, rewritten);
        rewritten.writeByte('-');
        Digits.writePadded(month, 2, rewritten);
        rewritten.writeByte('-');
        Digits.writePadded(day, 2, rewritten);
        rewritten.write(text, end, to - end);
        return yearFirst.parse(rewritten.array(), 0, rewritten.size(), into);
    }

    /** Returns whether text needs no rewriting. A Unix time does not either. */
    public static boolean startsWithYear(byte[] text, int from, int to) {
        return to - from > 2
                && Digits.isDigit(text[from + 2])
                && Digits.isDigit(text[from + 1])
                && Digits.isDigit(text[from]);
    }

    private static boolean hasLetter(byte[] text, int from, int to) {
        for (int at = from; at < to; at++) {
            if (text[at] >= 'A') {
                return true;
            }
        }
        return false;
    }
}
