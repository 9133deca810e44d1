package dev.pando.query.internal.value;

import java.util.List;

/** Reads the dates that do not start with the year: {@code Tue, 5 Mar 2024}, {@code March 5, 2024}, 05/03/2024. */
final class SpelledDates {
    private SpelledDates() {}

    /** Returns where the date ends in the high half, and the number YYYYMMDD in the low half; or -1. */
    static long read(byte[] text, int from, int to) {
        int year = 0;
        int month = 0;
        int day = 0;
        int position = from;
        while (year == 0 || month == 0 || day == 0) {
            while (position < to && " ,./-".indexOf(text[position]) >= 0) {
                position++;
            }
            int end = Digits.skip(text, position, to);
            int digits = end - position;
            if (digits == 4 && year == 0) {
                year = Digits.read(text, position, digits);
            } else if ((digits == 1 || digits == 2) && day == 0) {
                day = Digits.read(text, position, digits);
            } else if ((digits == 1 || digits == 2) && month == 0) {
                month = Digits.read(text, position, digits);
            } else {
                while (end < to && (text[end] | 32) >= 'a' && (text[end] | 32) <= 'z') {
                    end++;
                }
                int named = find(Civil.MONTH_NAMES, text, position, end);
                if (named >= 0 && month == 0) {
                    month = named + 1;
                } else if (find(Civil.WEEKDAY_NAMES, text, position, end) < 0) {
                    return -1;
                }
            }
            position = end;
        }
        // What cannot be a month is the day of an American date.
        int monthAndDay = month > 12 ? day * 100 + month : month * 100 + day;
        return ((long) position << 32) | (year * 10_000L + monthAndDay);
    }

    /** Returns the position of the name that the text spells or abbreviates, or -1. */
    private static int find(List<String> names, byte[] text, int from, int to) {
        for (int candidate = 0; candidate < names.size() && to - from >= 3; candidate++) {
            String name = names.get(candidate);
            int same = 0;
            while (from + same < to && same < name.length() && (text[from + same] | 32) == (name.charAt(same) | 32)) {
                same++;
            }
            if (from + same == to) {
                return candidate;
            }
        }
        return -1;
    }
}
