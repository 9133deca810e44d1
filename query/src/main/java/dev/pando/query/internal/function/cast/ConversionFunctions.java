package dev.pando.query.internal.function.cast;

import dev.pando.core.ErrorCode;
import dev.pando.core.column.Column;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.DateTimeType;
import dev.pando.core.type.DateType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.IntervalType;
import dev.pando.core.type.StringType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Declaration;
import dev.pando.query.internal.function.kernel.Declaration.Trait;
import dev.pando.query.internal.function.kernel.Formula;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.value.Civil;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** CAST, the accurate casts, and the toX functions with their OrNull and OrZero forms. */
public final class ConversionFunctions {
    private ConversionFunctions() {}

    public static void declare(Registry registry) {
        registry.define("CAST", 1, 1, ConversionFunctions::cast)
                .anyCase("CAST", "_CAST")
                .with(Trait.TYPED, Trait.SEES_NULLS);
        registry.define("accurateCast", 1, 1, arguments -> accurate(arguments, false))
                .with(Trait.TYPED);
        registry.define("accurateCastOrNull", 1, 1, arguments -> accurate(arguments, true))
                .with(Trait.TYPED);

        List<DataType> simple = new ArrayList<>(List.of(IntegerType.values()));
        simple.addAll(List.of(Types.FLOAT32, Types.FLOAT64, Types.UUID, Types.IPV4, Types.IPV6));
        for (DataType type : simple) {
            declareTo(registry, "to" + type, 1, 1, arguments -> type);
        }
        declareTo(registry, "toDate", 1, 2, arguments -> Types.DATE).anyCase("DATE");
        declareTo(registry, "toDate32", 1, 2, arguments -> Types.DATE32);
        declareTo(
                registry,
                "toDateTime",
                1,
                3,
                arguments -> arguments.count() > 1 && Kinds.isInteger(arguments.type(1))
                        ? dateTime64(arguments)
                        : new DateTimeType(arguments.namedZone(1)));
        declareTo(registry, "toDateTime64", 1, 3, ConversionFunctions::dateTime64);
        for (int bits : List.of(32, 64, 128)) {
            declareTo(registry, "toDecimal" + bits, 2, 2, arguments -> Kinds.decimal(bits, size(arguments)));
        }
        for (IntervalType type : IntervalType.values()) {
            registry.define("to" + type, 1, 1, arguments -> convert(arguments, type));
        }
        registry.rewrite("toInterval", 2, 2, arguments -> {
            String unit = arguments.constantString(1);
            IntervalType type = Arrays.stream(IntervalType.values())
                    .filter(known -> known.name().equalsIgnoreCase(unit))
                    .findFirst()
                    .orElseThrow(
                            () -> arguments.error(ErrorCode.BAD_ARGUMENTS, "knows no unit " + Quoting.string(unit)));
            return arguments.castValues(0, type);
        });
        declareOrDefault(registry, simple);
        registry.define("toString", 1, 2, arguments -> convert(arguments, Types.STRING));
        registry.define(
                "toFixedString",
                2,
                2,
                arguments -> Casts.between(
                        arguments.requireString(0),
                        Types.fixedString(size(arguments)),
                        arguments.resolver().zone()));
        registry.define(
                        "toTimezone",
                        2,
                        2,
                        arguments -> Binding.identity(withZone(
                                arguments.require(0, Kinds::isTime, "a DateTime or DateTime64"),
                                arguments.namedZone(1))))
                .alias("toTimeZone");

        declareTo(registry, "parseDateTimeBestEffort", 1, 2, arguments -> new DateTimeType(arguments.namedZone(1)));
        declareTo(registry, "parseDateTime32BestEffort", 1, 2, arguments -> new DateTimeType(arguments.namedZone(1)));
        declareTo(registry, "parseDateTime64BestEffort", 1, 3, ConversionFunctions::dateTime64);
        registry.define(
                "toDateTime32", 1, 2, arguments -> convert(arguments, new DateTimeType(arguments.namedZone(1))));
        for (String name : List.of("parseDateTimeBestEffort", "parseDateTime64BestEffort")) {
            for (String onFailure : List.of("", "OrZero", "OrNull")) {
                registry.rewrite(name + "US" + onFailure, 1, 3, arguments -> withDayFirst(arguments, name + onFailure));
            }
        }
    }

    private static Expression withDayFirst(Arguments arguments, String function) {
        List<Expression> swapped = new ArrayList<>(arguments.all());
        swapped.set(
                0,
                Formula.of(
                                "s",
                                "replaceRegexpOne(s, '^([0-9]{1,2})([-/.])([0-9]{1,2})([-/.])', '\\\\3\\\\2\\\\1\\\\4')")
                        .apply(arguments, arguments.get(0)));
        return arguments.resolver().call(function, swapped);
    }

    private static void declareOrDefault(Registry registry, List<DataType> simple) {
        registry.rewrite("accurateCastOrDefault", 1, 2, arguments -> orDefault(arguments, arguments.requestedType(), 1))
                .with(Trait.TYPED, Trait.SEES_NULLS);
        for (DataType type : Stream.concat(
                        simple.stream().filter(type -> type != Types.BOOL), Stream.of(Types.DATE, Types.DATE32))
                .toList()) {
            registry.rewrite("to" + type + "OrDefault", 1, 2, arguments -> orDefault(arguments, type, 1))
                    .with(Trait.SEES_NULLS);
        }
        registry.rewrite(
                        "toDateTimeOrDefault",
                        1,
                        3,
                        arguments -> arguments.count() > 1 && Kinds.isString(arguments.type(1))
                                ? orDefault(arguments, new DateTimeType(arguments.namedZone(1)), 2)
                                : orDefault(arguments, Types.DATE_TIME, 1))
                .with(Trait.SEES_NULLS);
        registry.rewrite("toDateTime64OrDefault", 2, 4, arguments -> orDefault(arguments, dateTime64(arguments), 3))
                .with(Trait.SEES_NULLS);
        for (int bits : List.of(32, 64, 128)) {
            registry.rewrite(
                            "toDecimal" + bits + "OrDefault",
                            2,
                            3,
                            arguments -> orDefault(arguments, Kinds.decimal(bits, size(arguments)), 2))
                    .with(Trait.SEES_NULLS);
        }
    }

    private static Expression orDefault(Arguments arguments, DataType type, int defaultIndex) {
        Expression fallback = defaultIndex < arguments.count()
                ? arguments.get(defaultIndex)
                : new Expression.Constant(TextCasts.zero(type));
        if (!fallback.type().plain().equals(type.plain())) {
            throw arguments.error(
                    ErrorCode.BAD_ARGUMENTS, "needs a default of the type " + type + ", but got " + fallback.type());
        }
        return arguments.call(
                "ifNull", arguments.resolver().callAs("accurateCastOrNull", List.of(arguments.get(0)), type), fallback);
    }

    private static Declaration declareTo(
            Registry registry, String name, int least, int most, Function<Arguments, DataType> target) {
        registry.define(
                name + "OrNull",
                least,
                most,
                arguments -> parseOrDefault(arguments, Types.nullable(target.apply(arguments))));
        registry.define(name + "OrZero", least, most, arguments -> parseOrDefault(arguments, target.apply(arguments)));
        return registry.define(name, least, most, arguments -> convert(arguments, target.apply(arguments)));
    }

    private static Binding cast(Arguments arguments) {
        DataType type = arguments.requestedType();
        Binding cast = Casts.between(
                arguments.type(0), type.plain(), arguments.resolver().zone());
        return new Binding(type, cast.kernel(), cast.canFail(), cast.trend());
    }

    private static Binding convert(Arguments arguments, DataType to) {
        DataType from = arguments.type(0);
        if (Casts.isParsed(from, to) && arguments.get(0).type().isNullable()) {
            return parseOrDefault(arguments, Types.nullable(to));
        }
        if (arguments.count() == 2 && (to instanceof DateType || to instanceof StringType)) {
            // The named zone takes the place of the argument's own.
            return Casts.between(
                    withZone(from, arguments.namedZone(1)),
                    to,
                    arguments.namedZone(1).orElseThrow());
        }
        return Casts.between(from, to, arguments.resolver().zone());
    }

    private static Binding parseOrDefault(Arguments arguments, DataType to) {
        return TextCasts.parseOrDefault(
                arguments.requireString(0), to, arguments.resolver().zone());
    }

    private static Binding accurate(Arguments arguments, boolean orNull) {
        DataType to = arguments.requestedType().nonNull();
        ZoneId zone = arguments.resolver().zone();
        boolean isNullable = orNull || arguments.requestedType().isNullable();
        return Binding.fallible(isNullable ? Types.nullable(to) : to, operands -> {
            Column values = operands.flat(0);
            boolean[] lost = new boolean[values.size()];
            Column converted = ExactCasts.convert(values, to, zone, lost);
            for (int row = 0; row < values.size() && !orNull; row++) {
                if (lost[row]) {
                    throw arguments.error(
                            ErrorCode.CANNOT_CONVERT_TYPE,
                            "cannot convert " + values.get(row) + " to " + to + " exactly");
                }
            }
            return isNullable ? new NullableColumn(converted, lost) : converted;
        });
    }

    private static DataType dateTime64(Arguments arguments) {
        return new DateTime64Type(arguments.count() > 1 ? size(arguments) : 3, arguments.namedZone(2));
    }

    /** Returns the scale or length in the second argument. One that is too large stays so, for the type to refuse. */
    private static int size(Arguments arguments) {
        return (int) Civil.clamp(arguments.constantLong(1), -1, Integer.MAX_VALUE);
    }

    private static DataType withZone(DataType type, Optional<ZoneId> zone) {
        if (type instanceof DateTime64Type time) {
            return new DateTime64Type(time.scale(), zone);
        }
        return type instanceof DateTimeType ? new DateTimeType(zone) : type;
    }
}
