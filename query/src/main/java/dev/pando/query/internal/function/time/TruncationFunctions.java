package dev.pando.query.internal.function.time;

import dev.pando.core.ErrorCode;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.DateTimeType;
import dev.pando.core.type.DateType;
import dev.pando.core.type.IntervalType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.cast.Casts;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Declaration;
import dev.pando.query.internal.function.kernel.Formula;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.value.Civil;
import dev.pando.query.internal.value.Digits;
import dev.pando.query.internal.value.Zone;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Rounds dates and times down to the start of a period. */
public final class TruncationFunctions {
    /** 1970-01-05, the first Monday. */
    private static final long FIRST_MONDAY = 4;

    private TruncationFunctions() {}

    public static void declare(Registry registry) {
        toStart(registry, "toStartOfYear", IntervalType.YEAR, 1);
        toStart(registry, "toStartOfQuarter", IntervalType.QUARTER, 1);
        toStart(registry, "toStartOfMonth", IntervalType.MONTH, 1);
        toStart(registry, "toMonday", IntervalType.WEEK, 1);
        toStart(registry, "toStartOfDay", IntervalType.DAY, 1);
        toStart(registry, "toStartOfHour", IntervalType.HOUR, 1);
        toStart(registry, "timeSlot", IntervalType.MINUTE, 30);
        toStart(registry, "toStartOfFifteenMinutes", IntervalType.MINUTE, 15);
        toStart(registry, "toStartOfTenMinutes", IntervalType.MINUTE, 10);
        toStart(registry, "toStartOfFiveMinutes", IntervalType.MINUTE, 5).alias("toStartOfFiveMinute");
        toStart(registry, "toStartOfMinute", IntervalType.MINUTE, 1);

        registry.define("toStartOfWeek", 1, 3, arguments -> dayOfWeek(arguments, 0));
        registry.define("toLastDayOfWeek", 1, 3, arguments -> dayOfWeek(arguments, 6));
        registry.define(
                "toStartOfISOYear",
                1,
                2,
                arguments -> toDate(
                        Moments.of(arguments, 0, 1),
                        Types.DATE,
                        day -> Weeks.of(3).start(Civil.day(Civil.isoYear(day), 1, 4))));
        toStartOfFraction(registry, "toStartOfSecond", 0);
        toStartOfFraction(registry, "toStartOfMillisecond", 3);
        toStartOfFraction(registry, "toStartOfMicrosecond", 6);
        toStartOfFraction(registry, "toStartOfNanosecond", 9);
        registry.formula("tumbleStart(t, size)", "toStartOfInterval(t, size)");
        registry.formula("tumbleEnd(t, size)", "toStartOfInterval(t, size) + size");
        registry.formula("tumble(t, size)", "(tumbleStart(t, size), tumbleEnd(t, size))");
        registry.define(
                        "toLastDayOfMonth",
                        1,
                        2,
                        arguments -> toDate(
                                Moments.of(arguments, 0, 1),
                                Types.DATE,
                                day -> Civil.firstDayOf(Civil.monthNumber(day) + 1) - 1))
                .anyCase("LAST_DAY");
        registry.define("toStartOfInterval", 2, 4, TruncationFunctions::toStartOfInterval)
                .rewrittenBy(TruncationFunctions::fromOrigin)
                .anyCase("date_bin", "time_bucket");
        registry.define("dateTrunc", 2, 3, TruncationFunctions::dateTrunc).anyCase("dateTrunc", "DATE_TRUNC");
    }

    private static Declaration toStart(Registry registry, String name, IntervalType unit, long count) {
        return registry.define(
                name, 1, 2, arguments -> start(arguments, Moments.of(arguments, 0, 1), unit, count, false));
    }

    private static Binding dayOfWeek(Arguments arguments, int offset) {
        Weeks weeks = Weeks.of(arguments.count() > 1 ? arguments.constantLong(1) : 0);
        return toDate(Moments.of(arguments, 0, 2), Types.DATE, day -> weeks.start(day) + offset);
    }

    /** The result keeps the argument's scale, unless that is too small for the unit. */
    private static void toStartOfFraction(Registry registry, String name, int digits) {
        registry.define(name, 1, 2, arguments -> {
            int given = Kinds.scale(arguments.require(0, DateTime64Type.class::isInstance, "a DateTime64"));
            int scale = Math.max(given, digits);
            Moments moments = Moments.of(arguments, 0, 1);
            return moments.rising(
                    new DateTime64Type(scale, moments.namedZone()),
                    value -> floor(value * Digits.power(scale - given), Digits.power(scale - digits)));
        });
    }

    /** Counts the intervals from a third argument that is a time. */
    private static @Nullable Expression fromOrigin(Arguments arguments) {
        if (arguments.count() < 3 || !Kinds.isDateOrTime(arguments.type(2))) {
            return null;
        }
        String unit = arguments
                .require(1, IntervalType.class::isInstance, "an interval")
                .toString()
                .substring("Interval".length());
        String steps =
                "intDiv(age('%s', origin, t), toInt64(size)) + throwIf(origin > t, 'The origin lies after the time')"
                        .formatted(unit);
        Expression start = Formula.of("t, size, origin", "add%ss(origin, (%s) * toInt64(size))".formatted(unit, steps))
                .apply(arguments, arguments.get(0), arguments.get(1), arguments.get(2));
        return arguments.count() == 4 ? arguments.call("toTimezone", start, arguments.get(3)) : start;
    }

    private static Binding toStartOfInterval(Arguments arguments) {
        IntervalType unit = (IntervalType) arguments.require(1, IntervalType.class::isInstance, "an interval");
        long count = arguments.constantLong(1);
        if (count <= 0 || count > Integer.MAX_VALUE) {
            throw arguments.error(
                    ErrorCode.ARGUMENT_OUT_OF_BOUND, "needs an interval from 1 to 2^31 - 1 units, but got " + count);
        }
        return start(arguments, Moments.of(arguments, 0, 2), unit, count, false);
    }

    private static Binding dateTrunc(Arguments arguments) {
        Moments moments = Moments.of(arguments, 1, 2);
        Binding start = start(
                arguments,
                moments,
                Units.named(arguments, 0),
                1,
                moments.type() == DateType.DATE32 || moments.type() instanceof DateTime64Type);
        return new Binding(start.type(), operands -> start.apply(operands.raw(1)), start.canFail(), start.trend());
    }

    /** An {@code extended} result has the range of Date32 or DateTime64. */
    private static Binding start(
            Arguments arguments, Moments moments, IntervalType unit, long count, boolean extended) {
        if (moments.isDate() && Units.isWithinDay(unit)) {
            throw arguments.error(
                    ErrorCode.ILLEGAL_TYPE_OF_ARGUMENT, "needs a time of day, which " + moments.type() + " lacks");
        }
        DataType date = extended ? Types.DATE32 : Types.DATE;
        DataType time = extended ? new DateTime64Type(0, moments.namedZone()) : moments.dateTime();
        Zone zone = moments.zone();
        long step = count * Units.size(unit);
        return switch (unit) {
            case YEAR -> toDate(moments, date, day -> Civil.firstDayOf(floor(Civil.monthNumber(day), step)));
            case QUARTER, MONTH ->
                toDate(
                        moments,
                        date,
                        day -> Civil.firstDayOf(floor(Civil.monthNumber(day) - 1900 * 12, step) + 1900 * 12));
            case WEEK -> toDate(moments, date, day -> floor(day - FIRST_MONDAY, step) + FIRST_MONDAY);
            case DAY -> moments.risingByDay(time, day -> notBeforeEpoch(moments, zone.startOfDay(floor(day, count))));
            case HOUR -> startOfHours(moments, time, step);
            case MINUTE, SECOND ->
                moments.inBlocks(
                        moments.rising(time, value -> floor(moments.instant(value), step)),
                        block -> block.floored(step));
            case MILLISECOND, MICROSECOND, NANOSECOND -> {
                int scale = Units.scale(unit);
                Binding ticks = Casts.between(
                        moments.type(),
                        new DateTime64Type(scale, moments.namedZone()),
                        arguments.resolver().zone());
                Binding floored = Binding.ofLongs(ticks.type(), value -> floor(value, count));
                yield Binding.fallible(
                        ticks.type(), operands -> floored.apply(ticks.kernel().apply(operands)));
            }
        };
    }

    private static Binding startOfHours(Moments moments, DataType type, long step) {
        Binding single = moments.rising(
                type,
                value -> notBeforeEpoch(
                        moments,
                        step == 3600
                                ? moments.instant(value) - moments.secondOfDay(value) % step
                                : moments.zone().toInstant(moments.local(value) - moments.secondOfDay(value) % step)));
        return moments.inBlocks(single, block -> {
            long[] starts = step == 3600 ? block.startsOfUnits(step) : block.startsOfSteps(step);
            for (int row = 0; row < starts.length; row++) {
                if (starts[row] < 0) {
                    starts[row] = notBeforeEpoch(moments, starts[row]);
                }
            }
            return starts;
        });
    }

    /** The period of an early DateTime may start before 1970; it then counts from the epoch. */
    private static long notBeforeEpoch(Moments moments, long instant) {
        return moments.type() instanceof DateTimeType ? Math.max(0, instant) : instant;
    }

    private static Binding toDate(Moments moments, DataType type, LongUnaryOperator start) {
        long first = type == DateType.DATE ? 0 : Integer.MIN_VALUE;
        long last = type == DateType.DATE ? Civil.LAST_DATE : Integer.MAX_VALUE;
        return moments.risingByDay(type, day -> Civil.clamp(start.applyAsLong(day), first, last));
    }

    private static long floor(long value, long step) {
        return value - Math.floorMod(value, step);
    }
}
