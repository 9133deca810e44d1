package dev.pando.query.internal.function.time;

import dev.pando.core.column.Column;
import dev.pando.core.column.LongColumn;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTimeType;
import dev.pando.core.type.DateType;
import dev.pando.core.type.IntegerType;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Vectors;
import dev.pando.query.internal.value.Civil;
import dev.pando.query.internal.value.Digits;
import dev.pando.query.internal.value.Zone;
import java.time.ZoneId;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;

/** Reads the longs of a Date, Date32, DateTime or DateTime64 argument in a time zone. */
record Moments(DataType type, Optional<ZoneId> namedZone, Zone zone, long ticksPerSecond) {
    /** Reads an argument in the zone that argument {@code zoneIndex} names if there is one, or else in its own. */
    static Moments of(Arguments arguments, int index, int zoneIndex) {
        DataType type = arguments.require(index, Kinds::isDateOrTime, "a date or a time");
        Optional<ZoneId> named = zoneIndex < arguments.count() ? arguments.namedZone(zoneIndex) : Zone.namedBy(type);
        return new Moments(
                type, named, new Zone(named.orElse(arguments.resolver().zone())), Digits.power(Kinds.scale(type)));
    }

    /** Like {@link #of} for the first argument, which must have a time of day. */
    static Moments ofTime(Arguments arguments, int zoneIndex) {
        arguments.require(0, Kinds::isTime, "a DateTime or DateTime64");
        return of(arguments, 0, zoneIndex);
    }

    boolean isDate() {
        return type instanceof DateType;
    }

    long instant(long value) {
        if (isDate()) {
            return zone.startOfDay(value);
        }
        return ticksPerSecond == 1 ? value : Math.floorDiv(value, ticksPerSecond);
    }

    long local(long value) {
        return isDate() ? value * Civil.SECONDS_PER_DAY : zone.toLocal(instant(value));
    }

    long day(long value) {
        return isDate() ? value : zone.dayOf(instant(value));
    }

    long secondOfDay(long value) {
        return Math.floorMod(local(value), Civil.SECONDS_PER_DAY);
    }

    long nanosecond(long value) {
        return Math.floorMod(value, ticksPerSecond) * (1_000_000_000 / ticksPerSecond);
    }

    DataType dateTime() {
        return new DateTimeType(namedZone);
    }

    /** Binds a function that never falls while the zone's offset stays the same. */
    Binding rising(DataType result, LongUnaryOperator function) {
        return Binding.rising(result, function).monotonicOnlyIf((low, high) -> rises(function, low, high));
    }

    /** Binds a function that starts over in each period, as the month does in each year. */
    Binding cyclic(DataType result, LongUnaryOperator function, LongUnaryOperator period) {
        return rising(result, function)
                .monotonicOnlyIf((low, high) ->
                        period.applyAsLong(Vectors.firstLong(low)) == period.applyAsLong(Vectors.firstLong(high))
                                && rises(period, low, high));
    }

    /** Like {@link #rising} for a function of the local date. */
    Binding risingByDay(DataType result, LongUnaryOperator ofDay) {
        return inBlocks(rising(result, value -> ofDay.applyAsLong(day(value))), block -> block.ofDays(ofDay));
    }

    /** Like {@link #cyclic} for functions of the local date. */
    Binding cyclicByDay(DataType result, LongUnaryOperator ofDay, LongUnaryOperator periodOfDay) {
        return inBlocks(
                cyclic(result, value -> ofDay.applyAsLong(day(value)), value -> periodOfDay.applyAsLong(day(value))),
                block -> block.ofDays(ofDay));
    }

    /** Keeps a binding's trend, and computes its values a block at a time. */
    Binding inBlocks(Binding binding, Function<MomentBlock, long[]> function) {
        return inBlocks(binding.type(), function).withTrend(binding.trend());
    }

    /** Binds a function of the first argument's whole block. Its results wrap around to fit the type. */
    Binding inBlocks(DataType result, Function<MomentBlock, long[]> function) {
        IntegerType storage = Kinds.storage(result);
        return Binding.total(result, operands -> {
            long[] results = function.apply(new MomentBlock(this, operands.flat(0)));
            wrap(results, storage);
            return new LongColumn(result, results);
        });
    }

    private static void wrap(long[] values, IntegerType storage) {
        if (storage.isSigned()) {
            for (int row = 0; row < values.length; row++) {
                values[row] = storage.wrap(values[row]);
            }
        } else {
            long mask = storage.wrap(-1);
            for (int row = 0; row < values.length; row++) {
                values[row] &= mask;
            }
        }
    }

    private boolean rises(LongUnaryOperator function, Column low, Column high) {
        return isDate()
                || zone.risesAcrossTransitions(
                        second -> function.applyAsLong(second * ticksPerSecond),
                        instant(Vectors.firstLong(low)),
                        instant(Vectors.firstLong(high)));
    }
}
