package dev.pando.query.internal.function.time;

import dev.pando.query.internal.value.Civil;

/**
 * One of MySQL's ways to number weeks, or ClickHouse's modes 8 and 9, in which week 1 is the one that has January 1.
 *
 * @param firstDay 1 for Monday, or 7 for Sunday
 * @param deciding which day of a week, counted from 0, must lie in a year for the week to be that year's
 * @param hasWeekZero whether the days outside a year's own weeks are still counted in that year
 */
record Weeks(int firstDay, int deciding, boolean hasWeekZero) {
    static Weeks of(long mode) {
        boolean startsOnMonday = (mode & 1) != 0;
        if ((mode & 8) != 0) {
            return new Weeks(startsOnMonday ? 1 : 7, 6, false);
        }
        boolean needsFourDays = startsOnMonday == ((mode & 4) == 0);
        return new Weeks(startsOnMonday ? 1 : 7, needsFourDays ? 3 : 0, (mode & 2) == 0);
    }

    long start(long day) {
        return day - Math.floorMod(Civil.dayOfWeek(day) - firstDay, 7);
    }

    long year(long day) {
        return Civil.year(start(day) + deciding);
    }

    long week(long day) {
        return hasWeekZero ? weekIn(Civil.year(day), day) : weekIn(year(day), day);
    }

    long yearAndWeek(long day) {
        return year(day) * 100 + weekIn(year(day), day);
    }

    private long weekIn(long year, long day) {
        return Math.floorDiv(start(day) + deciding - Civil.day(year, 1, 1), 7L) + 1;
    }
}
