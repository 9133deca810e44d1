package dev.pando.query.internal.function.number;

import dev.pando.core.column.Column;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IntegerType;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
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
        registry.define("round", 1, 2, arguments -> round(arguments, RoundingMode.HALF_UP, Math::rint))
                .anyCase();
        registry.define("roundBankers", 1, 2, arguments -> round(arguments, RoundingMode.HALF_EVEN, Math::rint));
        registry.define("floor", 1, 2, arguments -> round(arguments, RoundingMode.FLOOR, Math::floor))
                .anyCase();
        registry.define("ceil", 1, 2, arguments -> round(arguments, RoundingMode.CEILING, Math::ceil))
                .anyCase("ceil", "ceiling");
        registry.define(
                        "trunc",
                        1,
                        2,
                        arguments -> round(
                                arguments,
                                RoundingMode.DOWN,
                                value -> value < 0 ? Math.ceil(value) : Math.floor(value)))
                .anyCase("trunc", "truncate");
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
