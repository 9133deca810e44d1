package dev.pando.query.internal.function.time;

import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.Expression.Constant;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.DateTimeType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Doubles;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Unscaled;
import dev.pando.query.internal.value.Civil;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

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
                .anyCase("now", "current_timestamp");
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
                .anyCase();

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
        registry.define("makeDate", 3, 3, EpochFunctions::makeDate).anyCase();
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

    /** A date that does not exist, or that a Date cannot hold, gives the zero date. */
    private static Binding makeDate(Arguments arguments) {
        IntStream.range(0, 3).forEach(arguments::requireNumber);
        return Binding.total(Types.DATE, operands -> {
            Doubles years = operands.doubles(0);
            Doubles months = operands.doubles(1);
            Doubles days = operands.doubles(2);
            return operands.mapRows(Types.DATE, row -> {
                int month = (int) months.get(row);
                int dayOfMonth = (int) days.get(row);
                long day = Civil.day((int) years.get(row), month, dayOfMonth);
                return month >= 1
                                && month <= 12
                                && dayOfMonth >= 1
                                && dayOfMonth <= 31
                                && day >= 0
                                && day <= Civil.LAST_DATE
                        ? day
                        : 0;
            });
        });
    }
}
