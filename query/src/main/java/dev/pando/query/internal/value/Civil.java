package dev.pando.query.internal.value;

import java.util.List;

/** The proleptic Gregorian calendar on days since 1970-01-01, without the objects that java.time makes. */
public final class Civil {
    public static final long SECONDS_PER_DAY = 86_400;
    public static final long LAST_DATE = 65_535;
    public static final long LAST_DATE_TIME = 0xFFFF_FFFFL;
    public static final long FIRST_DATE32 = day(1900, 1, 1);
    public static final long LAST_DATE32 = day(2299, 12, 31);
    public static final List<String> MONTH_NAMES = List.of(
            "January",
            "February",
            "March",
            "April",
            "May",
            "June",
            "July",
            "August",
            "September",
            "October",
            "November",
            "December");
    public static final List<String> WEEKDAY_NAMES =
            List.of("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday");

    private static final long DAYS_PER_400_YEARS = 146_097;
    private static final long DAYS_FROM_MARCH_OF_YEAR_ZERO = 719_468;

    private Civil() {}

    /** Returns the number of a date. A day past the end of its month runs on into the next. */
    public static long day(long year, int month, int dayOfMonth) {
        // Years start in March here, which puts the leap day last.
        long years = month <= 2 ? year - 1 : year;
        int months = month <= 2 ? month + 9 : month - 3;
        long leapDays = (years >> 2) - Math.floorDiv(years, 100) + Math.floorDiv(years, 400);
        return 365 * years + leapDays + (153 * months + 2) / 5 + dayOfMonth - 1 - DAYS_FROM_MARCH_OF_YEAR_ZERO;
    }

    /** Returns the year, the month and the day of the month, as {@code year << 9 | month << 5 | day}. */
    private static long fields(long day) {
        long quarterDays = 4 * (day + DAYS_FROM_MARCH_OF_YEAR_ZERO) + 3;
        long century = Math.floorDiv(quarterDays, DAYS_PER_400_YEARS);
        int inCentury = (int) (quarterDays - century * DAYS_PER_400_YEARS) | 3;
        int dayOfYear = inCentury % 1461 / 4;
        int months = (5 * dayOfYear + 2) / 153;
        long year = 100 * century + inCentury / 1461 + (months >= 10 ? 1 : 0);
        int month = months >= 10 ? months - 9 : months + 3;
        return (year << 9) | (month << 5) | (dayOfYear - (153 * months + 2) / 5 + 1);
    }

    public static long year(long day) {
        return fields(day) >> 9;
    }

    public static int month(long day) {
        return (int) (fields(day) >> 5) & 15;
    }

    public static int dayOfMonth(long day) {
        return (int) fields(day) & 31;
    }

    /** Returns a date as the number YYYYMMDD. */
    public static long digits(long day) {
        long fields = fields(day);
        return (fields >> 9) * 10_000 + ((fields >> 5) & 15) * 100 + (fields & 31);
    }

    /** Returns 1 for Monday, up to 7 for Sunday. */
    public static int dayOfWeek(long day) {
        return Math.floorMod(day + 3, 7) + 1;
    }

    public static long dayOfYear(long day) {
        return day - day(year(day), 1, 1) + 1;
    }

    /** Returns the months since January of year 0. */
    public static long monthNumber(long day) {
        long fields = fields(day);
        return (fields >> 9) * 12 + ((fields >> 5) & 15) - 1;
    }

    /** Returns the first day of a {@linkplain #monthNumber month}. */
    public static long firstDayOf(long monthNumber) {
        return day(Math.floorDiv(monthNumber, 12), Math.floorMod(monthNumber, 12) + 1, 1);
    }

    /** Moves by whole months, to the month's last day if it is too short. */
    public static long addMonths(long day, long months) {
        long month = monthNumber(day) + months;
        return Math.min(firstDayOf(month) + dayOfMonth(day), firstDayOf(month + 1)) - 1;
    }

    public static boolean exists(int year, int month, int dayOfMonth) {
        return month >= 1
                && month <= 12
                && dayOfMonth >= 1
                && (dayOfMonth <= 28 || day(year, month, dayOfMonth) < firstDayOf(year * 12L + month));
    }

    /** Returns the ISO 8601 year, which is that of the week's Thursday. */
    public static long isoYear(long day) {
        return year(day - dayOfWeek(day) + 4);
    }

    public static long isoWeek(long day) {
        return (dayOfYear(day - dayOfWeek(day) + 4) + 6) / 7;
    }

    public static long clamp(long value, long low, long high) {
        return Math.max(low, Math.min(high, value));
    }
}
