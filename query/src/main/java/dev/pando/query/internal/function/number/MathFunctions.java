package dev.pando.query.internal.function.number;

import dev.pando.core.ErrorCode;
import dev.pando.core.internal.expression.Expression.Constant;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Declaration;
import dev.pando.query.internal.function.kernel.Doubles;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.value.Digits;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleToLongFunction;
import java.util.function.DoubleUnaryOperator;

/** Functions of floats. They use StrictMath, because replicas on different machines must compute the same bits. */
public final class MathFunctions {
    private static final double LOG_OF_TWO = StrictMath.log(2);

    private MathFunctions() {}

    public static void declare(Registry registry) {
        unary(registry, "sqrt", Math::sqrt).anyCase();
        unary(registry, "cbrt", StrictMath::cbrt);
        unary(registry, "exp", StrictMath::exp).anyCase();
        unary(registry, "exp2", value -> StrictMath.pow(2, value));
        unary(registry, "exp10", value -> StrictMath.pow(10, value));
        unary(registry, "log", StrictMath::log).anyCase("log", "ln");
        unary(registry, "log2", MathFunctions::log2).anyCase();
        unary(registry, "log10", StrictMath::log10).anyCase();
        unary(registry, "log1p", StrictMath::log1p);
        unary(registry, "sin", StrictMath::sin).anyCase();
        unary(registry, "cos", StrictMath::cos).anyCase();
        unary(registry, "tan", StrictMath::tan).anyCase();
        unary(registry, "asin", StrictMath::asin).anyCase();
        unary(registry, "acos", StrictMath::acos).anyCase();
        unary(registry, "atan", StrictMath::atan).anyCase();
        unary(registry, "sinh", StrictMath::sinh);
        unary(registry, "cosh", StrictMath::cosh);
        unary(registry, "tanh", StrictMath::tanh).anyCase();
        unary(registry, "asinh", SpecialFunctions::asinh);
        unary(registry, "acosh", SpecialFunctions::acosh);
        unary(registry, "atanh", SpecialFunctions::atanh);
        unary(registry, "erf", SpecialFunctions::erf);
        unary(registry, "erfc", SpecialFunctions::erfc);
        unary(registry, "tgamma", SpecialFunctions::gamma);
        unary(registry, "lgamma", SpecialFunctions::logGamma);
        unary(registry, "sigmoid", value -> 1 / (1 + StrictMath.exp(-value)));
        binary(registry, "max2", (a, b) -> a > b ? a : b).anyCase();
        binary(registry, "min2", (a, b) -> a < b ? a : b).anyCase();
        classify(
                registry,
                "intExp2",
                Types.UINT64,
                value -> value < 0 ? 0 : (value < Long.SIZE ? 1L << (int) value : -1));
        classify(
                registry,
                "intExp10",
                Types.UINT64,
                value -> value < 0
                        ? 0
                        : (value < 19 ? Digits.power((int) value) : (value < 20 ? 10 * Digits.power(18) : -1)));
        registry.define("factorial", 1, 1, MathFunctions::factorial).anyCase();
        registry.formula(
                        "widthBucket(x, low, high, count)",
                        "if(low > high, multiIf(x > low, 0, x <= high, count + 1, toUInt16(count * (low - x) / (low - high) + 1)), multiIf(x < low, 0, x >= high, count + 1, toUInt16(count * (x - low) / (high - low) + 1)))")
                .anyCase("width_bucket");
        unary(registry, "degrees", StrictMath::toDegrees).anyCase();
        unary(registry, "radians", StrictMath::toRadians).anyCase();
        binary(registry, "pow", MathFunctions::power).anyCase("pow", "power");
        binary(registry, "atan2", StrictMath::atan2).anyCase();
        binary(registry, "hypot", StrictMath::hypot).anyCase();
        registry.rewrite("pi", 0, 0, arguments -> Constant.of(Types.FLOAT64, Math.PI))
                .anyCase();
        registry.rewrite("e", 0, 0, arguments -> Constant.of(Types.FLOAT64, Math.E));
        classify(registry, "sign", Types.INT8, value -> value == 0 ? 0 : (value < 0 ? -1 : 1))
                .anyCase();
        classify(registry, "isNaN", Types.UINT8, value -> Double.isNaN(value) ? 1 : 0);
        classify(registry, "isFinite", Types.UINT8, value -> Double.isFinite(value) ? 1 : 0);
        classify(registry, "isInfinite", Types.UINT8, value -> Double.isInfinite(value) ? 1 : 0);
        registry.rewrite(
                "ifNotFinite",
                2,
                2,
                arguments -> arguments.call(
                        "if", arguments.call("isFinite", arguments.get(0)), arguments.get(0), arguments.get(1)));
    }

    /** As in C, and unlike in Java, 1 to any power is 1, and so is -1 to an infinite one. */
    private static double power(double base, double exponent) {
        return base == 1 || (base == -1 && Double.isInfinite(exponent)) ? 1 : StrictMath.pow(base, exponent);
    }

    /** Exact for powers of two. */
    private static double log2(double value) {
        int exponent = Math.getExponent(value * Math.sqrt(2));
        return exponent + StrictMath.log(Math.scalb(value, -exponent)) / LOG_OF_TWO;
    }

    private static Declaration unary(Registry registry, String name, DoubleUnaryOperator function) {
        return registry.define(name, 1, 1, arguments -> {
            arguments.requireNumber(0);
            return Binding.ofDoubles(Types.FLOAT64, function);
        });
    }

    private static Declaration binary(Registry registry, String name, DoubleBinaryOperator function) {
        return registry.define(name, 2, 2, arguments -> {
            arguments.requireNumber(0);
            arguments.requireNumber(1);
            return Binding.ofDoublePairs(function);
        });
    }

    private static Declaration classify(Registry registry, String name, DataType type, DoubleToLongFunction function) {
        return registry.define(name, 1, 1, arguments -> {
            arguments.requireNumber(0);
            return Binding.total(type, operands -> {
                Doubles values = operands.doubles(0);
                return operands.mapRows(type, row -> function.applyAsLong(values.get(row)));
            });
        });
    }

    private static Binding factorial(Arguments arguments) {
        boolean isSigned = arguments.requireInteger(0).isSigned();
        return Binding.ofLongs(Types.UINT64, value -> {
                    if (value > 20 || (value < 0 && !isSigned)) {
                        throw arguments.error(ErrorCode.BAD_ARGUMENTS, "takes numbers up to 20");
                    }
                    long product = 1;
                    for (long factor = 2; factor <= value; factor++) {
                        product *= factor;
                    }
                    return product;
                })
                .failingIf(true);
    }
}
