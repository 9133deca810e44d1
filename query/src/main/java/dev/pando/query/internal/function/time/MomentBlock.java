package dev.pando.query.internal.function.time;

import dev.pando.core.column.Column;
import dev.pando.core.column.LongColumn;
import dev.pando.query.internal.value.Civil;
import dev.pando.query.internal.value.Zone;
import java.util.Arrays;
import java.util.function.LongUnaryOperator;

/** Does for a whole column what {@link Moments} does for a value, in loops with no call. Each result is a new array. */
final class MomentBlock {
    private static final int MOST_REMEMBERED_DAYS = 1024;

    private final Moments moments;
    private final long[] values;
    private final int size;

    MomentBlock(Moments moments, Column flat) {
        this.moments = moments;
        this.values = ((LongColumn) flat).values();
        this.size = flat.size();
    }

    long[] instants() {
        if (moments.isDate()) {
            return ofDays(moments.zone()::startOfDay);
        }
        long[] instants = Arrays.copyOf(values, size);
        return moments.ticksPerSecond() == 1 ? instants : divide(instants, moments.ticksPerSecond());
    }

    long[] locals() {
        if (moments.isDate()) {
            long[] locals = new long[size];
            for (int row = 0; row < size; row++) {
                locals[row] = values[row] * Civil.SECONDS_PER_DAY;
            }
            return locals;
        }
        long[] times = instants();
        Zone zone = moments.zone();
        if (hasOneOffset(zone, times)) {
            long offset = zone.offsetAt(times[0]);
            for (int row = 0; row < times.length && offset != 0; row++) {
                times[row] += offset;
            }
        } else {
            for (int row = 0; row < times.length; row++) {
                times[row] = zone.toLocal(times[row]);
            }
        }
        return times;
    }

    /** Applies a function of the local date. A block has few dates, so the results are remembered. */
    long[] ofDays(LongUnaryOperator function) {
        long[] days = moments.isDate() ? Arrays.copyOf(values, size) : divide(locals(), Civil.SECONDS_PER_DAY);
        long[] known = new long[Math.min(MOST_REMEMBERED_DAYS, Integer.highestOneBit(size))];
        long[] results = new long[known.length];
        Arrays.fill(known, Long.MIN_VALUE);
        for (int row = 0; row < days.length; row++) {
            long day = days[row];
            int slot = (int) day & (known.length - 1);
            if (known[slot] != day) {
                known[slot] = day;
                results[slot] = function.applyAsLong(day);
            }
            days[row] = results[slot];
        }
        return days;
    }

    /** Returns how many units have passed in each local cycle of {@code count} units, such as the hours of a day. */
    long[] unitsInCycle(long seconds, long count) {
        long[] times = locals();
        Divisor cycle = new Divisor(seconds * count);
        Divisor unit = new Divisor(seconds);
        for (int row = 0; row < times.length; row++) {
            times[row] = unit.floorDiv(cycle.floorMod(times[row]));
        }
        return times;
    }

    /** Rounds the instants down to whole steps since the epoch. */
    long[] floored(long step) {
        long[] times = instants();
        Divisor divisor = new Divisor(step);
        for (int row = 0; row < times.length; row++) {
            times[row] = divisor.floorDiv(times[row]) * step;
        }
        return times;
    }

    /** Moves the instants back to where the local clock shows a whole unit, which must divide a day. */
    long[] startsOfUnits(long seconds) {
        if (moments.isDate()) {
            return instants();
        }
        long[] times = instants();
        Zone zone = moments.zone();
        Divisor unit = new Divisor(seconds);
        if (hasOneOffset(zone, times)) {
            long offset = zone.offsetAt(times[0]);
            for (int row = 0; row < times.length; row++) {
                times[row] = unit.floorDiv(times[row] + offset) * seconds - offset;
            }
        } else {
            for (int row = 0; row < times.length; row++) {
                times[row] -= unit.floorMod(zone.toLocal(times[row]));
            }
        }
        return times;
    }

    /** Returns the instants at which the local clock last showed whole steps since midnight. */
    long[] startsOfSteps(long seconds) {
        long[] times = locals();
        Zone zone = moments.zone();
        Divisor day = new Divisor(Civil.SECONDS_PER_DAY);
        Divisor step = new Divisor(seconds);
        for (int row = 0; row < times.length; row++) {
            times[row] = zone.toInstant(times[row] - step.floorMod(day.floorMod(times[row])));
        }
        return times;
    }

    /** Divides in place, rounding down. */
    static long[] divide(long[] numbers, long by) {
        Divisor divisor = new Divisor(by);
        for (int row = 0; row < numbers.length; row++) {
            numbers[row] = divisor.floorDiv(numbers[row]);
        }
        return numbers;
    }

    private static boolean hasOneOffset(Zone zone, long[] instants) {
        if (hasOneOffset(zone, Long.MIN_VALUE, Long.MAX_VALUE)) {
            return true;
        }
        long low = instants[0];
        long high = instants[0];
        for (long instant : instants) {
            if (instant < low || instant > high) {
                low = Math.min(low, instant);
                high = Math.max(high, instant);
            }
        }
        return hasOneOffset(zone, low, high);
    }

    /** A function that always falls rises across the transitions only if there are none. */
    private static boolean hasOneOffset(Zone zone, long low, long high) {
        return zone.risesAcrossTransitions(instant -> -instant, low, high);
    }
}
