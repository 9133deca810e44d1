package dev.pando.query.internal.function.time;

import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.Expression.Constant;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.DateTimeType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Unscaled;
import dev.pando.query.internal.value.Civil;
import java.util.ArrayList;
import java.util.List;

/** The present, and conversions between times and the numbers that stand for them. */
public final class EpochFunctions {
    private EpochFunctions() {}

    public static void declare(Registry registry) {
        registry.rewrite(
                        "now",
                        0,
                        1,
                        arguments -> Constant.of(
                                new DateTimeType(arguments.namedZone(0)),
                                arguments.resolver().now()))
                .anyCase("now", "current_timestamp", "localtimestamp");
        registry.rewrite(
                        "now64",
                        0,
                        2,
                        arguments -> Constant.of(
                                new DateTime64Type(
                                        arguments.count() > 0
                                                ? (int) Civil.clamp(arguments.constantLong(0), -1, 10)
                                                : 3,
                                        arguments.namedZone(1)),
                                arguments.resolver().now()))
                .anyCase();
        registry.rewrite("today", 0, 0, arguments -> arguments.call("toDate", arguments.call("now")))
                .anyCase("today", "curdate", "current_date");
        registry.rewrite(
                "yesterday",
                0,
                0,
                arguments -> arguments.call("minus", arguments.call("today"), Constant.of(Types.UINT8, 1)));
        registry.rewrite(
                        "timezone",
                        0,
                        0,
                        arguments -> Constant.of(
                                Types.STRING, arguments.resolver().zone().getId()))
                .anyCase("timezone", "timeZone");

        registry.rewrite(
                "toUnixTimestamp",
                1,
                2,
                arguments -> arguments.call(
                        "toUInt32",
                        Kinds.isNumber(arguments.type(0)) || arguments.type(0) instanceof DateTimeType
                                ? arguments.get(0)
                                : arguments.resolver().call("toDateTime", arguments.all())));
        registry.rewrite("fromUnixTimestamp", 1, 3, arguments -> {
                    List<Expression> converted = new ArrayList<>(arguments.all());
                    converted.set(0, arguments.call("toDateTime", arguments.get(0)));
                    return converted.size() == 1
                            ? converted.get(0)
                            : arguments.resolver().call("formatDateTime", converted);
                })
                .anyCase("FROM_UNIXTIME");
        ticks(registry, "Second", 0);
        ticks(registry, "Milli", 3);
        ticks(registry, "Micro", 6);
        ticks(registry, "Nano", 9);
        registry.formula(
                "fromUnixTimestampInJodaSyntax(seconds, pattern, zone = timezone())",
                "formatDateTimeInJodaSyntax(toDateTime(seconds), pattern, zone)");
        registry.formula("serverTimezone()", "timezone()").alias("serverTimeZone");
        registry.formula("UTCTimestamp()", "now('UTC')").anyCase("UTCTimestamp", "UTC_timestamp");
        registry.formula("fromUTCTimestamp(t, zone)", "addSeconds(t, timezoneOffset(t, zone))")
                .anyCase("from_utc_timestamp");
        registry.formula("toUTCTimestamp(t, zone)", "subtractSeconds(t, timezoneOffset(t, zone))")
                .anyCase("to_utc_timestamp");
        registry.formula(
                        "timestamp(s, time = '00:00:00')",
                        "addMicroseconds(toDateTime64(s, 6), toUnixTimestamp64Micro(toDateTime64(concat('1970-01-01 ', time), 6, 'UTC')))")
                .anyCase();
    }

    private static void ticks(Registry registry, String unit, int scale) {
        registry.define("toUnixTimestamp64" + unit, 1, 1, arguments -> {
            int digits = scale - Kinds.scale(arguments.require(0, DateTime64Type.class::isInstance, "a DateTime64"));
            return Unscaled.map(
                    Types.INT64, value -> Unscaled.rescale(value, digits), value -> Unscaled.rescale(value, digits));
        });
        registry.define("fromUnixTimestamp64" + unit, 1, 2, arguments -> {
            arguments.requireInteger(0);
            return Binding.rising(new DateTime64Type(scale, arguments.namedZone(1)), value -> value);
        });
    }
}
