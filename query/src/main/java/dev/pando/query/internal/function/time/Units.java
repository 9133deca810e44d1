package dev.pando.query.internal.function.time;

import dev.pando.core.ErrorCode;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.IntervalType;
import dev.pando.query.internal.function.kernel.Arguments;
import java.util.List;
import java.util.Locale;

/** The units of intervals. */
final class Units {
    private Units() {}

    /** Returns the unit that a constant argument names, in the singular or the plural. */
    static IntervalType named(Arguments arguments, int index) {
        String name = arguments.constantString(index);
        for (IntervalType unit : IntervalType.values()) {
            if (name.equalsIgnoreCase(unit.name())
                    || name.equalsIgnoreCase(unit.name() + "S")
                    || abbreviations(unit).contains(name.toLowerCase(Locale.ROOT))) {
                return unit;
            }
        }
        throw arguments.error(ErrorCode.BAD_ARGUMENTS, "knows no unit " + Quoting.string(name));
    }

    private static List<String> abbreviations(IntervalType unit) {
        return switch (unit) {
            case NANOSECOND -> List.of("ns");
            case MICROSECOND -> List.of("us", "u");
            case MILLISECOND -> List.of("ms");
            case SECOND -> List.of("ss", "s");
            case MINUTE -> List.of("mi", "n");
            case HOUR -> List.of("hh", "h");
            case DAY -> List.of("dd", "d");
            case WEEK -> List.of("wk", "ww");
            case MONTH -> List.of("mm", "m");
            case QUARTER -> List.of("qq", "q");
            case YEAR -> List.of("yy", "yyyy");
        };
    }

    static boolean isWithinDay(IntervalType unit) {
        return unit.compareTo(IntervalType.DAY) < 0;
    }

    static boolean isMonths(IntervalType unit) {
        return unit.compareTo(IntervalType.MONTH) >= 0;
    }

    /** Returns how many months, days or seconds a unit has; a fraction of a second is one tick. */
    static long size(IntervalType unit) {
        return switch (unit) {
            case YEAR -> 12;
            case QUARTER -> 3;
            case WEEK -> 7;
            case HOUR -> 3600;
            case MINUTE -> 60;
            default -> 1;
        };
    }

    /** Returns how many digits after the second a unit needs. */
    static int scale(IntervalType unit) {
        return switch (unit) {
            case MILLISECOND -> 3;
            case MICROSECOND -> 6;
            case NANOSECOND -> 9;
            default -> 0;
        };
    }
}
