package dev.pando.query.internal.function.number;

import dev.pando.core.column.Column;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Declaration;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Unscaled;
import dev.pando.query.internal.value.Civil;
import dev.pando.query.internal.value.Digits;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;

/** Rounding to a number of digits after the point, or before it if that is negative. */
public final class RoundingFunctions {
    private static final int MOST_DIGITS = 308;

    private RoundingFunctions() {}

    public static void declare(Registry registry) {
        define(registry, "round", RoundingMode.HALF_UP, Math::rint).anyCase();
        define(registry, "roundBankers", RoundingMode.HALF_EVEN, Math::rint);
        define(registry, "floor", RoundingMode.FLOOR, Math::floor).anyCase();
        define(registry, "ceil", RoundingMode.CEILING, Math::ceil).anyCase("ceil", "ceiling");
        define(registry, "trunc", RoundingMode.DOWN, value -> value < 0 ? Math.ceil(value) : Math.floor(value))
                .anyCase("trunc", "truncate");
        registry.formula(
                        "roundDown(x, bounds)",
                        "greatest(arrayMin(bounds), if(x < arrayMin(bounds), arrayMin(bounds), arrayMax(arrayFilter(bound -> bound <= x, bounds))), least(x, arrayMin(bounds)))")
                .keepingNulls();
        registry.formula(
                "roundDuration(x)",
                "toUInt16(roundDown(toFloat64(x), [0, 1, 10, 30, 60, 120, 180, 240, 300, 600, 1200, 1800, 3600, 7200, 18000, 36000]))");
        registry.formula(
                        "roundAge(x)",
                        "multiIf(x < 1, 0, x < 18, 17, x < 25, 18, x < 35, 25, x < 45, 35, x < 55, 45, 55)")
                .keepingNulls();
        registry.define("roundToExp2", 1, 1, arguments -> {
            DataType type = arguments.require(0, Kinds::isNativeNumber, "a number");
            return type instanceof FloatType
                    ? Binding.ofDoubles(type, value -> value <= 0 ? 0 : Math.scalb(1.0, Math.getExponent(value)))
                    : Binding.ofLongs(
                            Kinds.storage(type),
                            value -> value < 0 && type != Types.UINT64 ? 0 : Long.highestOneBit(value));
        });
        registry.define("countDigits", 1, 1, arguments -> {
            arguments.require(
                    0, type -> Kinds.isInteger(type) || type instanceof DecimalType, "an integer or a decimal");
            return Binding.total(Types.UINT8, operands -> {
                Column values = operands.flat(0);
                return operands.mapRows(
                        Types.UINT8, row -> Unscaled.toBigDecimal(values, row).precision());
            });
        });
    }

    private static Declaration define(Registry registry, String name, RoundingMode mode, DoubleUnaryOperator toWhole) {
        return registry.define(name, 1, 2, arguments -> round(arguments, mode, toWhole))
                .varying(1);
    }

    private static Binding round(Arguments arguments, RoundingMode mode, DoubleUnaryOperator toWhole) {
        DataType type = arguments.requireNumber(0);
        int digits =
                arguments.count() == 2 ? (int) Civil.clamp(arguments.constantLong(1), -MOST_DIGITS, MOST_DIGITS) : 0;
        if (type instanceof FloatType) {
            return roundFloats(type, digits, toWhole);
        }
        int dropped = Kinds.scale(type) - digits;
        if (dropped <= 0) {
            return Binding.identity(type);
        }
        LongUnaryOperator small = value -> dropped > DecimalType.MAX_LONG_PRECISION || value == Unscaled.TOO_LARGE
                ? Unscaled.TOO_LARGE
                : toMultiple(value, Digits.power(dropped), mode);
        UnaryOperator<BigInteger> big =
                value -> new BigDecimal(value).setScale(-dropped, mode).toBigInteger();
        if (!(type instanceof IntegerType integer)) {
            return Unscaled.map(type, small, big);
        }
        return Binding.total(type, operands -> {
            Column values = operands.flat(0);
            return operands.mapRows(type, row -> {
                long result = small.applyAsLong(Unscaled.small(values, row));
                return integer.wrap(
                        result == Unscaled.TOO_LARGE
                                ? big.apply(Unscaled.big(values, row)).longValue()
                                : result);
            });
        });
    }

    private static Binding roundFloats(DataType type, int digits, DoubleUnaryOperator toWhole) {
        double power = Double.parseDouble("1e" + Math.abs(digits));
        DoubleUnaryOperator narrow = type == FloatType.FLOAT32 ? value -> (float) value : value -> value;
        return Binding.ofDoubles(type, value -> {
            double scaled = narrow.applyAsDouble(digits < 0 ? value / power : value * power);
            if (Double.isInfinite(scaled)) {
                return value;
            }
            return digits < 0 ? toWhole.applyAsDouble(scaled) * power : toWhole.applyAsDouble(scaled) / power;
        });
    }

    private static long toMultiple(long value, long step, RoundingMode mode) {
        long quotient = value / step;
        long rest = value % step;
        long twice = 2 * Math.abs(rest);
        boolean awayFromZero = switch (mode) {
            case FLOOR -> rest < 0;
            case CEILING -> rest > 0;
            case HALF_UP -> twice >= step;
            case HALF_EVEN -> twice + (quotient & 1) > step;
            default -> false;
        };
        return Unscaled.multiply(awayFromZero ? quotient + Long.signum(rest) : quotient, step);
    }
}
