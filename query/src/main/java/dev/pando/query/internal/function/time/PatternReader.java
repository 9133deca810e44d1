package dev.pando.query.internal.function.time;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.query.internal.function.time.TimePattern.Part;
import dev.pando.query.internal.function.time.TimePattern.Piece;
import dev.pando.query.internal.value.Civil;
import dev.pando.query.internal.value.Digits;
import dev.pando.query.internal.value.Zone;
import java.util.Arrays;
import java.util.List;

/** Reads times by a pattern. It belongs to one thread. */
final class PatternReader {
    static final long INVALID = Long.MIN_VALUE;
    private static final int UNSET = Integer.MIN_VALUE;

    private final List<Piece> pieces;
    private final Zone zone;
    private final int scale;
    private final byte[] text;
    private final int[] values = new int[Part.values().length];
    private int position;
    private int end;

    PatternReader(TimePattern pattern, Zone zone, int scale, byte[] text) {
        this.pieces = pattern.pieces();
        this.zone = zone;
        this.scale = scale;
        this.text = text;
    }

    /** Returns the ticks that all of a range spells, or {@link #INVALID}. */
    long read(int from, int to) {
        position = from;
        end = to;
        Arrays.fill(values, UNSET);
        for (int i = 0; i < pieces.size(); i++) {
            int value = read(pieces.get(i));
            if (value == UNSET) {
                return INVALID;
            }
            values[slot(pieces.get(i).part())] = value;
        }
        long day = day();
        int clockHour = get(Part.HOUR_OF_CLOCK, 12);
        int hour = get(Part.HOUR, clockHour % 12 + 12 * get(Part.HALF_OF_DAY, 1) - 12);
        if (position < end
                || day == INVALID
                || clockHour < 1
                || clockHour > 12
                || hour > 23
                || get(Part.MINUTE, 0) > 59
                || get(Part.SECOND, 0) > 59) {
            return INVALID;
        }
        long local = day * Civil.SECONDS_PER_DAY + hour * 3600L + get(Part.MINUTE, 0) * 60L + get(Part.SECOND, 0);
        long instant = has(Part.OFFSET) ? local - get(Part.OFFSET, 0) : zone.toInstant(local);
        return instant * Digits.power(scale) + get(Part.FRACTION, 0) / Digits.power(9 - scale);
    }

    @SuppressWarnings("EnumOrdinal") // An EnumMap would box a value for each piece of each row.
    private static int slot(Part part) {
        return part.ordinal();
    }

    private boolean has(Part part) {
        return values[slot(part)] != UNSET;
    }

    private int get(Part part, int fallback) {
        return has(part) ? values[slot(part)] : fallback;
    }

    private long day() {
        int shortYear = get(Part.SHORT_YEAR, get(Part.SHORT_ISO_YEAR, 70));
        int year = get(Part.YEAR, get(Part.ISO_YEAR, shortYear + (shortYear < 70 ? 2000 : 1900)));
        if (year < 1900 || year > 2299) {
            return INVALID;
        }
        if (has(Part.ISO_WEEK)) {
            int weekday = get(Part.WEEKDAY, get(Part.WEEKDAY_NAME, (get(Part.WEEKDAY_FROM_SUNDAY, 1) + 6) % 7 + 1));
            return Weeks.of(3).start(Civil.day(year, 1, 4)) + 7L * get(Part.ISO_WEEK, 1) + weekday - 8;
        }
        if (has(Part.DAY_OF_YEAR)) {
            long day = Civil.day(year, 1, get(Part.DAY_OF_YEAR, 1));
            return Civil.year(day) == year ? day : INVALID;
        }
        int month = get(Part.MONTH, get(Part.MONTH_NAME, 1));
        int dayOfMonth = get(Part.DAY, 1);
        return Civil.exists(year, month, dayOfMonth) ? Civil.day(year, month, dayOfMonth) : INVALID;
    }

    private int read(Piece piece) {
        return switch (piece.part()) {
            case LITERAL -> accept(piece.width()) ? 0 : UNSET;
            case MONTH_NAME, WEEKDAY_NAME, HALF_OF_DAY -> name(TimePattern.names(piece.part()), piece.width());
            case YEAR, ISO_YEAR -> number(4, 4);
            case DAY_OF_YEAR -> number(1, 3);
            case DAY -> number(1, piece.width() == 1 && accept(' ') ? 1 : 2);
            case OFFSET -> offset();
            case FRACTION -> {
                int start = position;
                int digits = number(1, piece.width());
                yield digits == UNSET ? UNSET : digits * (int) Digits.power(9 - (position - start));
            }
            case ZONE, CENTURY, QUARTER ->
                throw new PandoException(ErrorCode.NOT_IMPLEMENTED, "A time cannot be read by its " + piece.part());
            default -> number(1, Math.max(2, piece.width()));
        };
    }

    private boolean accept(int character) {
        boolean isNext = position < end && text[position] == character;
        position += isNext ? 1 : 0;
        return isNext;
    }

    private int number(int leastDigits, int mostDigits) {
        int start = position;
        int value = 0;
        while (position < end && position - start < mostDigits && Digits.isDigit(text[position])) {
            value = value * 10 + text[position++] - '0';
        }
        return position - start < leastDigits ? UNSET : value;
    }

    /** Returns the name's number, from 1. */
    private int name(List<String> names, int width) {
        for (int candidate = 0; candidate < names.size(); candidate++) {
            String name = names.get(candidate);
            int length = Math.min(width, name.length());
            int same = 0;
            while (same < length && position + same < end && (text[position + same] | 32) == (name.charAt(same) | 32)) {
                same++;
            }
            if (same == length) {
                position += length;
                return candidate + 1;
            }
        }
        return UNSET;
    }

    private int offset() {
        int sign = accept('+') ? 1 : (accept('-') ? -1 : 0);
        int hours = number(2, 2);
        accept(':');
        int minutes = number(2, 2);
        return sign == 0 || hours == UNSET || minutes == UNSET ? UNSET : sign * (hours * 3600 + minutes * 60);
    }
}
