package dev.pando.query.internal.function.time;

import dev.pando.core.internal.expression.Expression;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Declaration;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.value.Civil;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Numbers that are read off a date or a time. */
public final class DatePartFunctions {
    private DatePartFunctions() {}

    public static void declare(Registry registry) {
        ofDay(registry, "toYear", Types.UINT16, Civil::year, day -> 0).anyCase("YEAR");
        ofDay(registry, "toISOYear", Types.UINT16, Civil::isoYear, day -> 0);
        ofDay(registry, "toYYYYMM", Types.UINT32, day -> Civil.digits(day) / 100, day -> 0);
        ofDay(registry, "toYYYYMMDD", Types.UINT32, Civil::digits, day -> 0);
        ofDay(registry, "toRelativeDayNum", Types.UINT32, day -> Math.max(0, day), day -> 0);
        ofDay(registry, "toRelativeMonthNum", Types.UINT32, day -> Civil.monthNumber(day) + 1, day -> 0);
        ofDay(registry, "toQuarter", Types.UINT8, day -> (Civil.month(day) + 2L) / 3, Civil::year)
                .anyCase("QUARTER");
        ofDay(registry, "toMonth", Types.UINT8, Civil::month, Civil::year).anyCase("MONTH");
        ofDay(registry, "toDayOfYear", Types.UINT16, Civil::dayOfYear, Civil::year)
                .anyCase("DAYOFYEAR");
        ofDay(registry, "toDayOfMonth", Types.UINT8, Civil::dayOfMonth, Civil::monthNumber)
                .anyCase("DAY", "DAYOFMONTH");
        ofDay(registry, "toISOWeek", Types.UINT8, Civil::isoWeek, Civil::isoYear);
        ofDay(registry, "toRelativeYearNum", Types.UINT16, Civil::year, day -> 0);
        ofDay(registry, "toYearNumSinceEpoch", Types.UINT16, day -> Civil.year(day) - 1970, day -> 0);
        ofDay(registry, "toMonthNumSinceEpoch", Types.UINT32, day -> Civil.monthNumber(day) - 1970 * 12, day -> 0);
        ofDay(registry, "toRelativeQuarterNum", Types.UINT32, day -> Civil.monthNumber(day) / 3, day -> 0);
        ofDay(registry, "toRelativeWeekNum", Types.UINT32, day -> (day + 8 - Civil.dayOfWeek(day)) / 7, day -> 0);
        ofDay(
                registry,
                "toDaysInMonth",
                Types.UINT8,
                day -> Civil.firstDayOf(Civil.monthNumber(day) + 1) - Civil.firstDayOf(Civil.monthNumber(day)),
                Civil::monthNumber);
        ofInstant(registry, "toRelativeHourNum", 3600);
        ofInstant(registry, "toRelativeMinuteNum", 60);
        ofInstant(registry, "toRelativeSecondNum", 1);
        registry.define("toWeek", 1, 3, arguments -> ofWeek(arguments, Types.UINT8, Weeks::week))
                .rewrittenBy(DatePartFunctions::ofText)
                .anyCase("week");
        registry.define("toYearWeek", 1, 3, arguments -> ofWeek(arguments, Types.UINT32, Weeks::yearAndWeek))
                .rewrittenBy(DatePartFunctions::ofText)
                .anyCase("yearweek");
        registry.define("timezoneOffset", 1, 2, arguments -> {
                    Moments moments = Moments.ofTime(arguments, 1);
                    return Binding.ofLongs(Types.INT32, value -> moments.zone().offsetAt(moments.instant(value)));
                })
                .alias("timeZoneOffset");
        registry.rewrite(
                        "timezoneOf",
                        1,
                        1,
                        arguments -> Expression.Constant.of(
                                Types.STRING,
                                Moments.ofTime(arguments, 1)
                                        .namedZone()
                                        .orElse(arguments.resolver().zone())
                                        .getId()))
                .alias("timeZoneOf");
        registry.define("toDayOfWeek", 1, 3, DatePartFunctions::dayOfWeek)
                .rewrittenBy(DatePartFunctions::ofText)
                .anyCase("DAYOFWEEK");
        registry.define("toYYYYMMDDhhmmss", 1, 2, arguments -> {
            Moments moments = Moments.of(arguments, 0, 1);
            return moments.rising(Types.UINT64, value -> {
                long second = moments.secondOfDay(value);
                return Civil.digits(moments.day(value)) * 1_000_000
                        + second / 3600 * 10_000
                        + second / 60 % 60 * 100
                        + second % 60;
            });
        });

        ofTime(registry, "toHour", 3600, 24).anyCase("HOUR");
        ofTime(registry, "toMinute", 60, 60).anyCase("MINUTE");
        ofTime(registry, "toSecond", 1, 60).anyCase("SECOND");
        ofSecond(registry, "toMillisecond", Types.UINT16, 1_000_000).anyCase("MILLISECOND");
        ofSecond(registry, "toMicrosecond", Types.UINT32, 1000).anyCase("MICROSECOND");
        ofSecond(registry, "toNanosecond", Types.UINT32, 1).anyCase("NANOSECOND");
    }

    /** Reads a number off a day, in one way of counting weeks. */
    private interface WeekPart {
        long of(Weeks weeks, long day);
    }

    private static Declaration ofSecond(Registry registry, String name, DataType type, long nanoseconds) {
        return registry.define(name, 1, 2, arguments -> {
            Moments moments = Moments.ofTime(arguments, 1);
            return Binding.ofLongs(type, value -> moments.nanosecond(value) / nanoseconds);
        });
    }

    private static void ofInstant(Registry registry, String name, long seconds) {
        registry.define(name, 1, 2, arguments -> {
            Moments moments = Moments.of(arguments, 0, 1);
            return moments.rising(Types.UINT32, value -> moments.instant(value) / seconds);
        });
    }

    /** The functions of weeks take a time as text, as MySQL's do. */
    private static @Nullable Expression ofText(Arguments arguments) {
        if (!Kinds.isString(arguments.type(0))) {
            return null;
        }
        List<Expression> converted = new ArrayList<>(arguments.all());
        converted.set(0, arguments.castValues(0, new DateTime64Type(0, arguments.namedZone(2))));
        return arguments.resolver().call(arguments.name(), converted);
    }

    private static Binding ofWeek(Arguments arguments, DataType type, WeekPart part) {
        Weeks weeks = Weeks.of(arguments.count() > 1 ? arguments.constantLong(1) : 0);
        Moments moments = Moments.of(arguments, 0, 2);
        return moments.inBlocks(type, block -> block.ofDays(day -> part.of(weeks, day)));
    }

    private static Declaration ofDay(
            Registry registry, String name, DataType type, LongUnaryOperator part, LongUnaryOperator period) {
        return registry.define(
                name, 1, 2, arguments -> Moments.of(arguments, 0, 1).cyclicByDay(type, part, period));
    }

    private static Declaration ofTime(Registry registry, String name, long seconds, long count) {
        return registry.define(name, 1, 2, arguments -> {
            Moments moments = Moments.ofTime(arguments, 1);
            return moments.inBlocks(
                    moments.cyclic(
                            Types.UINT8,
                            value -> moments.secondOfDay(value) / seconds % count,
                            value -> Math.floorDiv(moments.local(value), seconds * count)),
                    block -> block.unitsInCycle(seconds, count));
        });
    }

    /** Modes 2 and 3 start the week on Sunday; modes 1 and 2 count from zero. */
    private static Binding dayOfWeek(Arguments arguments) {
        long mode = arguments.count() > 1 ? arguments.constantLong(1) & 3 : 0;
        long shift = mode >= 2 ? 4 : 3;
        long first = mode == 1 || mode == 2 ? 0 : 1;
        Moments moments = Moments.of(arguments, 0, 2);
        return moments.cyclicByDay(
                Types.UINT8, day -> Math.floorMod(day + shift, 7L) + first, day -> Math.floorDiv(day + shift, 7L));
    }
}
