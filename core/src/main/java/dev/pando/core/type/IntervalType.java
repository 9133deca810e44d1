package dev.pando.core.type;

import java.util.Locale;

/** A signed count of one unit of time, as {@code INTERVAL 3 DAY} gives. */
public enum IntervalType implements DataType {
    NANOSECOND,
    MICROSECOND,
    MILLISECOND,
    SECOND,
    MINUTE,
    HOUR,
    DAY,
    WEEK,
    MONTH,
    QUARTER,
    YEAR;

    @Override
    public Representation representation() {
        return Representation.LONG;
    }

    @Override
    public String toString() {
        return "Interval" + name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
    }
}
