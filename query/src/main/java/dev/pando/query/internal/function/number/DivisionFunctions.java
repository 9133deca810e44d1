package dev.pando.query.internal.function.number;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Column;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.internal.expression.ExpressionCompiler.Monotonicity;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTimeType;
import dev.pando.core.type.DateType;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.IpType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Doubles;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Registry;
import java.util.function.LongBinaryOperator;

/** Quotients and remainders. Integers of mixed sign behave as they do in ClickHouse, which follows C++. */
public final class DivisionFunctions {
    private DivisionFunctions() {}

    public static void declare(Registry registry) {
        registry.define("divide", 2, 2, DivisionFunctions::divide).rewrittenBy(ArithmeticFunctions::ofVectors);
        registry.define("intDiv", 2, 2, arguments -> intDiv(arguments, false));
        registry.define("intDivOrZero", 2, 2, arguments -> intDiv(arguments, true));
        registry.define("modulo", 2, 2, arguments -> modulo(arguments, false)).anyCase("mod");
        registry.define("moduloOrZero", 2, 2, arguments -> modulo(arguments, true));
        registry.define("positiveModulo", 2, 2, DivisionFunctions::positiveModulo)
                .anyCase("positiveModulo", "positive_modulo", "pmod");
        registry.formula("divideOrNull(a, b)", "a / nullIf(b, 0)");
        registry.formula("intDivOrNull(a, b)", "intDiv(a, nullIf(b, 0))");
        registry.formula("moduloOrNull(a, b)", "a % nullIf(b, 0)").anyCase("modOrNull");
        registry.formula("positiveModuloOrNull(a, b)", "positiveModulo(a, nullIf(b, 0))")
                .anyCase("positiveModuloOrNull", "positive_modulo_or_null", "pmodOrNull");
        registry.define("gcd", 2, 2, arguments -> ofDivisors(arguments, DivisionFunctions::greatestDivisor));
        registry.define(
                "lcm",
                2,
                2,
                arguments -> ofDivisors(arguments, (a, b) -> Long.divideUnsigned(a, greatestDivisor(a, b)) * b));
    }

    static long byZero(boolean orZero) {
        if (orZero) {
            return 0;
        }
        throw new PandoException(ErrorCode.ILLEGAL_DIVISION, "Division by zero");
    }

    private static long overflow(boolean orZero) {
        if (orZero) {
            return 0;
        }
        throw new PandoException(ErrorCode.ILLEGAL_DIVISION, "The quotient is too large for its integer type");
    }

    private static boolean any(Arguments arguments, Class<? extends DataType> kind) {
        return kind.isInstance(arguments.type(0)) || kind.isInstance(arguments.type(1));
    }

    private static boolean hasSafeDivisor(Arguments arguments) {
        return safeDivisor(arguments) > 0;
    }

    /** Returns the divisor if it is a positive constant, and otherwise 0. */
    private static long safeDivisor(Arguments arguments) {
        return arguments.isConstant(1) ? Math.max(0, arguments.constantLong(1)) : 0;
    }

    private static Binding divide(Arguments arguments) {
        DataType left = arguments.requireNumber(0);
        DataType right = arguments.requireNumber(1);
        return any(arguments, DecimalType.class) && !any(arguments, FloatType.class)
                ? DecimalArithmetic.divide(left, right)
                : Binding.total(
                        Types.FLOAT64, operands -> divide(operands.doubles(0), operands.doubles(1), operands.rows()));
    }

    private static Column divide(Doubles dividends, Doubles divisors, int rows) {
        double[] results = new double[rows];
        for (int row = 0; row < rows; row++) {
            results[row] = dividends.get(row) / divisors.get(row);
        }
        return new DoubleColumn(Types.FLOAT64, results);
    }

    private static Binding intDiv(Arguments arguments, boolean orZero) {
        DataType left = arguments.requireNumber(0);
        DataType right = arguments.requireNumber(1);
        if (any(arguments, FloatType.class)) {
            return intDivFloats(IntegerType.of(Kinds.bits(left), true), orZero);
        }
        if (any(arguments, DecimalType.class)) {
            return DecimalArithmetic.quotient(
                    IntegerType.of(Math.max(Kinds.bits(left), Kinds.bits(right)), true), left, right, orZero);
        }
        IntegerType type = IntegerType.of(
                Kinds.bits(left),
                Kinds.storage(left).isSigned() || Kinds.storage(right).isSigned());
        if (!type.isSigned()) {
            Binding quotient = Binding.ofLongPairs(
                    type, (a, b) -> b == 0 ? byZero(orZero) : ((a | b) >= 0 ? a / b : Long.divideUnsigned(a, b)));
            return ConstantDivision.speedUp(quotient, safeDivisor(arguments), false)
                    .failingIf(!hasSafeDivisor(arguments))
                    .increasingIf((low, high) -> hasSafeDivisor(arguments));
        }
        // Both sides are read as signed, but for a divisor that is narrower than the dividend.
        IntegerType divisorType =
                Kinds.bits(right) < type.bits() ? Kinds.storage(right) : IntegerType.of(Kinds.bits(right), true);
        long least = -1L << (type.bits() - 1);
        long divisor = arguments.isConstant(1) ? divisorType.wrap(arguments.constantLong(1)) : 0;
        return Binding.ofLongPairs(type, (a, b) -> {
                    if (b == 0) {
                        return byZero(orZero);
                    }
                    return type.wrap(a) == least && divisorType.wrap(b) == -1
                            ? overflow(orZero)
                            : type.wrap(a) / divisorType.wrap(b);
                })
                .failingIf(divisor == 0 || divisor == -1)
                .withTrend((low, high) -> {
                    if (divisor == 0 || divisor == -1 || !Kinds.storage(left).isSigned()) {
                        return Monotonicity.UNKNOWN;
                    }
                    return divisor > 0 ? Monotonicity.INCREASING : Monotonicity.DECREASING;
                });
    }

    private static Binding intDivFloats(IntegerType type, boolean orZero) {
        return Binding.fallible(type, operands -> {
            Doubles dividends = operands.doubles(0);
            Doubles divisors = operands.doubles(1);
            return operands.mapRows(type, row -> {
                if (divisors.get(row) == 0) {
                    return byZero(orZero);
                }
                double quotient = dividends.get(row) / divisors.get(row);
                return Math.abs(quotient) < 0x1p63 && Kinds.holds(type, (long) quotient)
                        ? (long) quotient
                        : overflow(orZero);
            });
        });
    }

    private static Binding modulo(Arguments arguments, boolean orZero) {
        DataType left = arguments.require(
                0,
                type -> Kinds.isNumber(type)
                        || type instanceof DateType
                        || type instanceof DateTimeType
                        || type == IpType.IPV4,
                "a number");
        DataType right = arguments.requireNumber(1);
        if (any(arguments, FloatType.class)) {
            return Binding.ofDoublePairs((a, b) -> orZero && b == 0 ? 0 : remainder(a, b));
        }
        if (any(arguments, DecimalType.class)) {
            return DecimalArithmetic.remainder(left, right, orZero);
        }
        boolean signed = Kinds.storage(left).isSigned();
        IntegerType type = IntegerType.of(Kinds.bits(right) * (signed ? 2 : 1), signed);
        IntegerType promoted = promote(Kinds.storage(left), Kinds.storage(right));
        Binding rest =
                Binding.ofLongPairs(type, (a, b) -> b == 0 ? byZero(orZero) : type.wrap(remainder(a, b, promoted)));
        return ConstantDivision.speedUp(rest, safeDivisor(arguments), true).failingIf(!hasSafeDivisor(arguments));
    }

    /** Returns the type in which C++ would divide two integers. */
    private static IntegerType promote(IntegerType left, IntegerType right) {
        int bits = Math.max(32, Math.max(left.bits(), right.bits()));
        IntegerType unsigned = IntegerType.of(bits, false);
        return left == unsigned || right == unsigned ? unsigned : IntegerType.of(bits, true);
    }

    /** ClickHouse subtracts the rounded product, which differs from the exact remainder: 1 % 0.1 is 0. */
    private static double remainder(double dividend, double divisor) {
        double quotient = dividend / divisor;
        return dividend - (quotient < 0 ? Math.ceil(quotient) : Math.floor(quotient)) * divisor;
    }

    private static long remainder(long dividend, long divisor, IntegerType promoted) {
        return promoted.isSigned() || (dividend | divisor) >= 0
                ? dividend % divisor
                : Long.remainderUnsigned(promoted.wrap(dividend), promoted.wrap(divisor));
    }

    private static Binding positiveModulo(Arguments arguments) {
        if (any(arguments, FloatType.class)) {
            arguments.requireNumber(0);
            arguments.requireNumber(1);
            return Binding.ofDoublePairs(
                    (a, b) -> remainder(a, b) < 0 ? remainder(a, b) + Math.abs(b) : remainder(a, b));
        }
        IntegerType promoted = promote(arguments.requireInteger(0), arguments.requireInteger(1));
        IntegerType type = IntegerType.of(Kinds.bits(arguments.type(1)), false);
        return Binding.ofLongPairs(type, (a, b) -> {
                    long rest = b == 0 ? byZero(false) : remainder(a, b, promoted);
                    return type.wrap(rest < 0 && promoted.isSigned() ? rest + Math.abs(b) : rest);
                })
                .failingIf(!hasSafeDivisor(arguments));
    }

    /** Applies a function to the magnitudes of two integers, neither of which may be zero. */
    private static Binding ofDivisors(Arguments arguments, LongBinaryOperator function) {
        IntegerType left = arguments.requireInteger(0);
        IntegerType right = arguments.requireInteger(1);
        IntegerType type = IntegerType.of(2 * Math.max(left.bits(), right.bits()), left.isSigned() || right.isSigned());
        return Binding.ofLongPairs(
                        type,
                        (a, b) -> a == 0 || b == 0
                                ? byZero(false)
                                : type.wrap(function.applyAsLong(
                                        left.isSigned() ? Math.abs(a) : a, right.isSigned() ? Math.abs(b) : b)))
                .failingIf(true);
    }

    private static long greatestDivisor(long left, long right) {
        return right == 0 ? left : greatestDivisor(right, Long.remainderUnsigned(left, right));
    }
}
