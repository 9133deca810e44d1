package dev.pando.query.internal.function.time;

import dev.pando.core.ErrorCode;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.DateTimeType;
import dev.pando.core.type.DateType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Doubles;
import dev.pando.query.internal.function.kernel.Formula;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Operands;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.value.Civil;
import dev.pando.query.internal.value.Digits;
import dev.pando.query.internal.value.Zone;
import java.util.List;
import java.util.stream.IntStream;

/** Builds dates and times from their parts, and converts them to and from other counts of days. */
public final class CalendarFunctions {
    private static final List<String> PARTS = List.of("Year", "Month", "Day", "Hour", "Minute", "Second");

    private CalendarFunctions() {}

    public static void declare(Registry registry) {
        registry.define("makeDate", 2, 3, arguments -> makeDate(arguments, Types.DATE, 0, Civil.LAST_DATE))
                .anyCase();
        registry.define(
                        "makeDate32",
                        2,
                        3,
                        arguments -> makeDate(arguments, Types.DATE32, Civil.FIRST_DATE32, Civil.LAST_DATE32))
                .anyCase();
        registry.define(
                        "makeDateTime",
                        6,
                        7,
                        arguments -> makeTime(arguments, new DateTimeType(arguments.namedZone(6))))
                .anyCase();
        registry.define(
                        "makeDateTime64",
                        6,
                        9,
                        arguments -> makeTime(
                                arguments,
                                new DateTime64Type(
                                        arguments.count() > 7
                                                ? (int) Civil.clamp(arguments.constantLong(7), -1, 10)
                                                : 3,
                                        arguments.namedZone(8))))
                .anyCase();
        String date = "intDiv(%1$s, 10000), intDiv(%1$s, 100) %% 100, %1$s %% 100";
        registry.formula("YYYYMMDDToDate(n)", "makeDate(" + date.formatted("toUInt64(n)") + ")")
                .anyCase();
        registry.formula("YYYYMMDDToDate32(n)", "makeDate32(" + date.formatted("toUInt64(n)") + ")")
                .anyCase();
        String time = date.formatted("intDiv(n, 1000000)") + ", " + date.formatted("(toUInt64(n) % 1000000)");
        registry.rewrite(
                        "YYYYMMDDhhmmssToDateTime",
                        1,
                        2,
                        arguments -> (arguments.count() == 1
                                        ? Formula.of("n", "makeDateTime(" + time + ")")
                                        : Formula.of("n, zone", "makeDateTime(" + time + ", zone)"))
                                .rewrite(arguments))
                .anyCase();
        registry.formula("toDaysSinceYearZero(t)", "toUInt32(toInt64(toDate32(t)) + 719528)")
                .anyCase("TO_DAYS");
        registry.formula("fromDaysSinceYearZero(n)", "toDate(0) + (n - 719528)").anyCase("FROM_DAYS");
        registry.formula("fromDaysSinceYearZero32(n)", "toDate32(0) + (n - 719528)");
        registry.formula("toModifiedJulianDay(s)", "toInt32(toInt64(toDate32(toDateTime64(s, 0, 'UTC'))) + 40587)");
        registry.formula("toModifiedJulianDayOrNull(s)", "toInt32(toInt64(toDate32OrNull(s)) + 40587)");
        registry.formula("fromModifiedJulianDay(n)", "toString(toDate32(0) + (n - 40587))");
        registry.formula(
                "toTimeWithFixedDate(t)",
                "t - (toUInt32(t) - 86400 - (toHour(t) * 3600 + toMinute(t) * 60 + toSecond(t)) + timezoneOffset(t - toUInt32(t)))");
        for (String part : PARTS) {
            registry.define("change" + part, 2, 2, arguments -> change(arguments, PARTS.indexOf(part)));
        }
    }

    private static Doubles[] numbers(Operands operands, int count) {
        return IntStream.range(0, count).mapToObj(operands::doubles).toArray(Doubles[]::new);
    }

    private static boolean isMonthAndDay(long month, long dayOfMonth) {
        return month >= 1 && month <= 12 && dayOfMonth >= 1 && dayOfMonth <= 31;
    }

    /** Takes a year with a month and a day, or with a day of the year. What the type cannot hold gives 1970-01-01. */
    private static Binding makeDate(Arguments arguments, DataType type, long first, long last) {
        IntStream.range(0, arguments.count()).forEach(arguments::requireNumber);
        return Binding.total(type, operands -> {
            Doubles[] parts = numbers(operands, operands.count());
            return operands.mapRows(type, row -> {
                int month = parts.length == 3 ? (int) parts[1].get(row) : 1;
                int count = (int) parts[parts.length - 1].get(row);
                boolean exists = parts.length == 3 ? isMonthAndDay(month, count) : count >= 1 && count <= 365;
                long day = exists ? Civil.day((int) parts[0].get(row), month, count) : 0;
                return day >= first && day <= last ? day : 0;
            });
        });
    }

    private static Binding makeTime(Arguments arguments, DataType type) {
        int count = Math.min(arguments.count(), type instanceof DateTimeType ? 6 : 7);
        IntStream.range(0, count).forEach(arguments::requireNumber);
        Zone zone = Zone.of(type, arguments.resolver().zone());
        long ticks = Digits.power(Kinds.scale(type));
        long first = type instanceof DateTimeType ? 0 : Civil.FIRST_DATE32 * Civil.SECONDS_PER_DAY;
        long last = type instanceof DateTimeType
                ? Civil.LAST_DATE_TIME
                : Math.min(Long.MAX_VALUE / ticks, (Civil.LAST_DATE32 + 1) * Civil.SECONDS_PER_DAY) - 1;
        return Binding.total(type, operands -> {
            Doubles[] parts = numbers(operands, count);
            return operands.mapRows(type, row -> {
                boolean exists = isMonthAndDay((long) parts[1].get(row), (long) parts[2].get(row));
                long second = 0;
                for (int i = 3; i < 6; i++) {
                    exists &= parts[i].get(row) >= 0 && parts[i].get(row) <= 99;
                    second = second * 60 + (int) parts[i].get(row);
                }
                if (!exists) {
                    return first * ticks;
                }
                long local = Civil.day((int) parts[0].get(row), (int) parts[1].get(row), (int) parts[2].get(row))
                                * Civil.SECONDS_PER_DAY
                        + second;
                return Civil.clamp(zone.toInstant(local), first, last) * ticks
                        + (count == 7 ? Civil.clamp((long) parts[6].get(row), 0, ticks - 1) : 0);
            });
        });
    }

    private static Binding change(Arguments arguments, int part) {
        Moments moments = Moments.of(arguments, 0, 2);
        arguments.requireInteger(1);
        DataType widened = moments.type() == Types.DATE ? Types.DATE_TIME : Types.dateTime64(3);
        DataType type = moments.isDate() && part >= 3 ? widened : moments.type();
        long ticks = Digits.power(Kinds.scale(type));
        boolean isExtended = type == Types.DATE32 || type instanceof DateTime64Type;
        long least = part < 3 ? 1 : 0;
        long most = List.of(9999, 12, 31, 23, 59, 59).get(part);
        return Binding.ofLongPairs(type, (value, replacement) -> {
                    if (replacement < least || replacement > most) {
                        throw arguments.error(
                                ErrorCode.BAD_ARGUMENTS,
                                "takes %d to %d, but got %d".formatted(least, most, replacement));
                    }
                    long old = moments.day(value);
                    long day = Civil.day(
                            part == 0 ? replacement : Civil.year(old),
                            part == 1 ? (int) replacement : Civil.month(old),
                            part == 2 ? (int) replacement : Civil.dayOfMonth(old));
                    long held = isExtended
                            ? Civil.clamp(day, Civil.FIRST_DATE32, Civil.LAST_DATE32)
                            : Civil.clamp(day, 0, Civil.LAST_DATE);
                    if (type instanceof DateType) {
                        return held;
                    }
                    long second = moments.secondOfDay(value);
                    long unit = part == 3 ? 3600 : (part == 4 ? 60 : 1);
                    long instant = moments.zone()
                            .toInstant(held * Civil.SECONDS_PER_DAY
                                    + second
                                    + (part < 3 ? 0 : (replacement - second / unit % 60) * unit));
                    return isExtended
                            ? instant * ticks + Math.floorMod(value, moments.ticksPerSecond())
                            : Civil.clamp(instant, 0, Civil.LAST_DATE_TIME);
                })
                .failingIf(true);
    }
}
