package dev.pando.query.internal.function.time;

import dev.pando.core.column.Column;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.DateTimeType;
import dev.pando.core.type.DateType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.IntervalType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Longs;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.value.Civil;
import dev.pando.query.internal.value.Digits;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** Moves dates and times, and measures between them. Days and longer units keep the local time of day. */
public final class TimeArithmeticFunctions {
    /** Amounts stop here, far outside every type's range, so that the arithmetic cannot overflow. */
    private static final long MOST_DAYS = 1L << 31;

    private TimeArithmeticFunctions() {}

    public static void declare(Registry registry) {
        for (IntervalType unit : IntervalType.values()) {
            String plural = unit.toString().substring("Interval".length()) + "s";
            registry.define("add" + plural, 2, 3, arguments -> move(arguments, unit, 1))
                    .rewrittenBy(arguments -> widen(arguments, unit));
            registry.define("subtract" + plural, 2, 3, arguments -> move(arguments, unit, -1))
                    .rewrittenBy(arguments -> widen(arguments, unit));
        }
        registry.rewrite("addDate", 2, 2, arguments -> arguments.resolver().call("plus", arguments.all()))
                .anyCase();
        registry.rewrite("subDate", 2, 2, arguments -> arguments.resolver().call("minus", arguments.all()))
                .anyCase();
        registry.define("dateDiff", 3, 4, arguments -> difference(arguments, false))
                .anyCase("dateDiff", "DATE_DIFF", "date_diff", "timestampDiff", "TIMESTAMP_DIFF", "timestamp_diff");
        registry.formula("timeDiff(start, finish)", "dateDiff('second', start, finish)")
                .anyCase();
        registry.formula("addInterval(a, b)", "a + b");
        registry.formula("subtractInterval(a, b)", "a - b");
        registry.formula("addTupleOfIntervals(t, intervals)", "t + intervals");
        registry.formula("subtractTupleOfIntervals(t, intervals)", "t - intervals");
        registry.formula(
                "timeSlots(start, duration, size = 1800)",
                "arrayMap(slot -> start + (slot * size - toUInt32(start)), range(intDiv(toUInt32(start), size), intDiv(toUInt32(start) + duration, size) + 1))");
        registry.define("age", 3, 4, arguments -> difference(arguments, true)).anyCase();
    }

    /** Converts the time to the result's type, and the amount to an integer. */
    private static @Nullable Expression widen(Arguments arguments, IntervalType unit) {
        DataType from = arguments.type(0);
        DataType to = Kinds.isString(from)
                ? Types.dateTime64(3)
                : arguments.require(0, Kinds::isDateOrTime, "a date or a time");
        Optional<ZoneId> zone = arguments.namedZone(2);
        if (Units.scale(unit) > 0 && to instanceof DateType) {
            throw arguments.illegal(0, "a DateTime or DateTime64");
        }
        if (Units.scale(unit) > 0 || to instanceof DateTime64Type) {
            to = new DateTime64Type(Math.max(Units.scale(unit), Kinds.scale(to)), zone);
        } else if (Units.isWithinDay(unit) || to instanceof DateTimeType) {
            to = to == DateType.DATE32 ? new DateTime64Type(3, zone) : new DateTimeType(zone);
        }
        boolean isInteger = Kinds.isInteger(arguments.require(1, Kinds::isNativeNumber, "a number"));
        if (to.equals(from) && isInteger && arguments.count() == 2) {
            return null;
        }
        return arguments.call(
                arguments.name(),
                arguments.castValues(0, to),
                isInteger ? arguments.get(1) : arguments.castValues(1, Types.INT64));
    }

    private static Binding move(Arguments arguments, IntervalType unit, int sign) {
        Moments moments = Moments.of(arguments, 0, 2);
        LongBinaryOperator exact = mover(moments, unit, sign * Units.size(unit));
        boolean stopsAtEpoch =
                Units.isMonths(unit) && (moments.type() == DateType.DATE || moments.type() instanceof DateTimeType);
        LongBinaryOperator mover =
                stopsAtEpoch ? (value, amount) -> Math.max(0, exact.applyAsLong(value, amount)) : exact;
        IntegerType storage = Kinds.storage(moments.type());
        // Adding months maps several days to one, and then the time of day starts over.
        boolean isMonotonic = arguments.isConstant(1)
                && !(moments.type() instanceof DateTime64Type)
                && (moments.isDate() || Units.isWithinDay(unit))
                && Math.abs((double) arguments.constantLong(1)) < MOST_DAYS;
        if (isMonotonic) {
            long amount = arguments.constantLong(1);
            return Binding.rising(moments.type(), value -> mover.applyAsLong(value, amount));
        }
        return Binding.ofLongPairs(moments.type(), (value, amount) -> storage.wrap(mover.applyAsLong(value, amount)));
    }

    private static LongBinaryOperator mover(Moments moments, IntervalType unit, long size) {
        if (Units.isWithinDay(unit)) {
            long ticks = size * (moments.ticksPerSecond() / Digits.power(Units.scale(unit)));
            return (value, amount) -> value + amount * ticks;
        }
        LongBinaryOperator days = Units.isMonths(unit)
                ? (day, amount) -> Civil.addMonths(day, Civil.clamp(amount, -MOST_DAYS, MOST_DAYS) * size)
                : (day, amount) -> day + Civil.clamp(amount, -MOST_DAYS, MOST_DAYS) * size;
        if (moments.isDate()) {
            return days;
        }
        return (value, amount) -> {
            long local =
                    days.applyAsLong(moments.day(value), amount) * Civil.SECONDS_PER_DAY + moments.secondOfDay(value);
            return moments.zone().toInstant(local) * moments.ticksPerSecond()
                    + Math.floorMod(value, moments.ticksPerSecond());
        };
    }

    /** Counts the boundaries of a unit that are crossed, or only the {@code whole} units that pass. */
    private static Binding difference(Arguments arguments, boolean whole) {
        IntervalType unit = Units.named(arguments, 0);
        Position start = new Position(Moments.of(arguments, 1, 3), unit);
        Position end = new Position(Moments.of(arguments, 2, 3), unit);
        return Binding.total(Types.INT64, operands -> {
            long[] firstPeriods = start.periods(operands.values(1));
            long[] lastPeriods = end.periods(operands.values(2));
            int firstMask = operands.mask(1);
            int lastMask = operands.mask(2);
            long[] crossed = new long[operands.rows()];
            for (int row = 0; row < crossed.length; row++) {
                crossed[row] = lastPeriods[row & lastMask] - firstPeriods[row & firstMask];
            }
            Longs starts = operands.longs(1);
            Longs ends = operands.longs(2);
            for (int row = 0; whole && row < crossed.length; row++) {
                int order = Long.compare(end.offset(ends.get(row)), start.offset(starts.get(row)));
                crossed[row] += order == -Long.signum(crossed[row]) ? order : 0;
            }
            return new LongColumn(Types.INT64, crossed);
        });
    }

    /** Places a value among the periods of a unit. */
    private record Position(Moments moments, IntervalType unit) {
        private static final long NANOSECONDS = 1_000_000_000;

        long[] periods(Column values) {
            long size = Units.size(unit);
            MomentBlock block = new MomentBlock(moments, values);
            return switch (unit) {
                case YEAR, QUARTER, MONTH -> block.ofDays(day -> Math.floorDiv(Civil.monthNumber(day), size));
                case WEEK -> block.ofDays(day -> Math.floorDiv(day + 3, size));
                case DAY -> block.ofDays(day -> day);
                case HOUR, MINUTE -> MomentBlock.divide(block.startsOfUnits(size), size);
                case SECOND -> block.instants();
                case MILLISECOND, MICROSECOND, NANOSECOND ->
                    Arrays.stream(((LongColumn) values).values(), 0, values.size())
                            .map(value -> moments.instant(value) * Digits.power(Units.scale(unit))
                                    + moments.nanosecond(value) / Digits.power(9 - Units.scale(unit)))
                            .toArray();
            };
        }

        /** Returns a number that grows through each period, and is the same at the same point of any. */
        long offset(long value) {
            long day = moments.day(value);
            long second = moments.secondOfDay(value);
            long seconds = switch (unit) {
                case YEAR, QUARTER, MONTH ->
                    (Math.floorMod(Civil.monthNumber(day), Units.size(unit)) * 32 + Civil.dayOfMonth(day))
                                    * Civil.SECONDS_PER_DAY
                            + second;
                case WEEK -> Civil.dayOfWeek(day) * Civil.SECONDS_PER_DAY + second;
                case DAY -> second;
                default -> second % Units.size(unit);
            };
            return seconds * NANOSECONDS + moments.nanosecond(value) % Digits.power(9 - Units.scale(unit));
        }
    }
}
