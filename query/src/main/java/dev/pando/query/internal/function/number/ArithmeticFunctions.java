package dev.pando.query.internal.function.number;

import dev.pando.core.column.Column;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.Expression.Constant;
import dev.pando.core.internal.expression.ExpressionCompiler.Monotonicity;
import dev.pando.core.type.ArrayType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.DateType;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.IntervalType;
import dev.pando.core.type.IpType;
import dev.pando.core.type.TupleType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.cast.CommonType;
import dev.pando.query.internal.function.collection.TupleFunctions;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Doubles;
import dev.pando.query.internal.function.kernel.Formula;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Longs;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Unscaled;
import dev.pando.query.internal.function.kernel.Vectors;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Addition, subtraction, multiplication, negation and magnitude, of numbers and of dates. */
public final class ArithmeticFunctions {
    private ArithmeticFunctions() {}

    /** The operators whose loops are written out, so that the JIT compiles each on its own. */
    enum Operator {
        PLUS,
        MINUS,
        MULTIPLY
    }

    public static void declare(Registry registry) {
        registry.define("plus", 2, 2, arguments -> bind(Operator.PLUS, arguments))
                .rewrittenBy(arguments -> shift("add", arguments));
        registry.define("minus", 2, 2, arguments -> bind(Operator.MINUS, arguments))
                .rewrittenBy(arguments -> shift("subtract", arguments));
        registry.define("multiply", 2, 2, arguments -> bind(Operator.MULTIPLY, arguments))
                .rewrittenBy(ArithmeticFunctions::ofVectors);
        registry.define("negate", 1, 1, ArithmeticFunctions::negate).rewrittenBy(ArithmeticFunctions::ofVectors);
        registry.formula("sqr(x)", "x * x").anyCase();
        registry.rewrite(
                        "midpoint",
                        2,
                        2,
                        arguments -> arguments
                                .resolver()
                                .cast(
                                        Formula.of(
                                                        "a, b",
                                                        Kinds.isInteger(arguments.type(0))
                                                                        && Kinds.isInteger(arguments.type(1))
                                                                ? "(toDecimal128(a, 0) + b) / 2"
                                                                : "(a + b) / 2")
                                                .rewrite(arguments),
                                        CommonType.ofExpressions(arguments.all())))
                .anyCase("midpoint", "avg2");
        registry.define("abs", 1, 1, ArithmeticFunctions::abs).anyCase();
    }

    /** Arithmetic on tuples and arrays goes element by element. */
    static @Nullable Expression ofVectors(Arguments arguments) {
        DataType left = arguments.type(0);
        DataType right = arguments.type(arguments.count() - 1);
        String name = arguments.name();
        boolean isAdditive = name.equals("plus") || name.equals("minus");
        if (left instanceof TupleType && right instanceof TupleType) {
            return name.equals("multiply")
                    ? arguments.resolver().call("dotProduct", arguments.all())
                    : TupleFunctions.eachElement(arguments, name);
        }
        if (!isAdditive && (left instanceof TupleType || (right instanceof TupleType && name.equals("multiply")))) {
            return TupleFunctions.eachElement(arguments, name);
        }
        if (isAdditive && left instanceof ArrayType && right instanceof ArrayType) {
            return Formula.of("a, b", "arrayMap((x, y) -> " + name + "(x, y), a, b)")
                    .rewrite(arguments);
        }
        if (!isAdditive && left instanceof ArrayType && Kinds.isNumber(right)) {
            return Formula.of("a, b", "arrayMap(x -> " + name + "(x, b), a)").rewrite(arguments);
        }
        return name.equals("multiply") && right instanceof ArrayType && Kinds.isNumber(left)
                ? arguments.call(name, arguments.get(1), arguments.get(0))
                : null;
    }

    /** Intervals of one unit add up. Those of several make a tuple, by whose elements a time is moved in turn. */
    private static @Nullable Expression ofIntervals(Arguments arguments) {
        DataType left = arguments.type(0);
        if (Kinds.isDateOrTime(left) && arguments.type(1) instanceof TupleType) {
            return TupleFunctions.elements(arguments, arguments.get(1)).stream()
                    .reduce(arguments.get(0), (time, interval) -> arguments.call(arguments.name(), time, interval));
        }
        if (!(arguments.type(1) instanceof IntervalType unit)
                || !(left instanceof IntervalType || left instanceof TupleType)) {
            return ofVectors(arguments);
        }
        if (left == unit) {
            return arguments.call(
                    "to" + unit,
                    arguments.call(
                            arguments.name(),
                            arguments.castValues(0, Types.INT64),
                            arguments.castValues(1, Types.INT64)));
        }
        return arguments.call(
                "tupleConcat",
                left instanceof TupleType ? arguments.get(0) : arguments.call("tuple", arguments.get(0)),
                arguments.call(
                        "tuple",
                        arguments.name().equals("plus")
                                ? arguments.get(1)
                                : arguments.call("negate", arguments.get(1))));
    }

    /** Turns a date and an interval into a call such as addDays. */
    private static @Nullable Expression shift(String verb, Arguments arguments) {
        int moved = verb.equals("add") && Kinds.isDateOrTime(arguments.type(1)) ? 1 : 0;
        DataType time = arguments.type(moved);
        DataType amount = arguments.type(1 - moved);
        if ((Kinds.isDateOrTime(time) || Kinds.isString(time)) && amount instanceof IntervalType) {
            String unit = amount.toString().substring("Interval".length());
            return arguments.call(
                    verb + unit + "s", arguments.get(moved), arguments.castValues(1 - moved, Types.INT64));
        }
        if (Kinds.isDateOrTime(time)
                && Kinds.isNativeNumber(amount)
                && (time instanceof DateTime64Type || amount instanceof FloatType)) {
            return arguments.call(
                    verb + (time instanceof DateType ? "Days" : "Seconds"),
                    arguments.get(moved),
                    arguments.get(1 - moved));
        }
        return ofIntervals(arguments);
    }

    private static Binding bind(Operator operator, Arguments arguments) {
        DataType left = arguments.type(0);
        DataType right = arguments.type(1);
        if (operator != Operator.MULTIPLY && (Kinds.isDateOrTime(left) || Kinds.isDateOrTime(right))) {
            return dates(operator, arguments);
        }
        arguments.require(0, ArithmeticFunctions::isOperand, "a number");
        arguments.require(1, ArithmeticFunctions::isOperand, "a number");
        if (left instanceof FloatType || right instanceof FloatType) {
            return Binding.total(
                    Types.FLOAT64,
                    operands -> doubles(operator, operands.doubles(0), operands.doubles(1), operands.rows()));
        }
        if (left instanceof DecimalType || right instanceof DecimalType) {
            return DecimalArithmetic.bind(operator, left, right);
        }
        boolean signed = operator == Operator.MINUS
                || Kinds.storage(left).isSigned()
                || Kinds.storage(right).isSigned();
        return integers(operator, arguments, IntegerType.of(2 * Math.max(Kinds.bits(left), Kinds.bits(right)), signed));
    }

    private static boolean isOperand(DataType type) {
        return Kinds.isNumber(type) || type == IpType.IPV4;
    }

    private static Binding dates(Operator operator, Arguments arguments) {
        DataType left = arguments.type(0);
        DataType right = arguments.type(1);
        if (Kinds.isInteger(right) || (operator == Operator.PLUS && Kinds.isInteger(left))) {
            return integers(operator, arguments, Kinds.isInteger(right) ? left : right);
        }
        if (operator == Operator.MINUS
                && Kinds.isTime(left)
                && Kinds.isTime(right)
                && (left instanceof DateTime64Type || right instanceof DateTime64Type)) {
            return DecimalArithmetic.bind(
                    operator, Kinds.decimal(64, Kinds.scale(left)), Kinds.decimal(64, Kinds.scale(right)));
        }
        if (operator == Operator.MINUS && left.getClass() == right.getClass()) {
            return integers(operator, arguments, Types.INT32);
        }
        throw arguments.illegal(1, "an integer or an interval");
    }

    private static Binding integers(Operator operator, Arguments arguments, DataType type) {
        IntegerType storage = Kinds.storage(type);
        boolean mayWrap = Kinds.isDateOrTime(arguments.type(0)) || Kinds.isDateOrTime(arguments.type(1));
        return Binding.total(type, operands -> {
                    long[] results = longs(operator, operands.longs(0), operands.longs(1), operands.rows());
                    for (int row = 0; mayWrap && row < results.length; row++) {
                        results[row] = storage.wrap(results[row]);
                    }
                    return new LongColumn(type, results);
                })
                .withTrend((low, high) ->
                        linearTrend(exact(operator, arguments, low), exact(operator, arguments, high), storage));
    }

    /** Wraps around in 64 bits. */
    static long[] longs(Operator operator, Longs left, Longs right, int rows) {
        long sign = operator == Operator.MINUS ? -1 : 1;
        if (left.isConstant() != right.isConstant()) {
            long[] values = (left.isConstant() ? right : left).values();
            long constant = (left.isConstant() ? left : right).get(0);
            if (operator == Operator.MULTIPLY) {
                return linear(values, constant, 0, rows);
            }
            return left.isConstant() ? linear(values, sign, constant, rows) : linear(values, 1, sign * constant, rows);
        }
        long[] results = new long[rows];
        if (operator == Operator.MULTIPLY) {
            for (int row = 0; row < rows; row++) {
                results[row] = left.get(row) * right.get(row);
            }
        } else {
            for (int row = 0; row < rows; row++) {
                results[row] = left.get(row) + sign * right.get(row);
            }
        }
        return results;
    }

    private static long[] linear(long[] values, long factor, long offset, int rows) {
        long[] results = new long[rows];
        for (int row = 0; row < rows; row++) {
            results[row] = values[row] * factor + offset;
        }
        return results;
    }

    private static Column doubles(Operator operator, Doubles left, Doubles right, int rows) {
        double[] results = new double[rows];
        if (operator == Operator.MULTIPLY) {
            for (int row = 0; row < rows; row++) {
                results[row] = left.get(row) * right.get(row);
            }
        } else {
            double sign = operator == Operator.PLUS ? 1 : -1;
            for (int row = 0; row < rows; row++) {
                results[row] = left.get(row) + sign * right.get(row);
            }
        }
        return new DoubleColumn(Types.FLOAT64, results);
    }

    /** Returns the result before it wraps, with {@code value} for the argument that is not constant. */
    private static BigInteger exact(Operator operator, Arguments arguments, Column value) {
        BigInteger left = Unscaled.big(arguments.get(0) instanceof Constant ? arguments.constant(0) : value, 0);
        BigInteger right = Unscaled.big(arguments.get(1) instanceof Constant ? arguments.constant(1) : value, 0);
        return switch (operator) {
            case PLUS -> left.add(right);
            case MINUS -> left.subtract(right);
            case MULTIPLY -> left.multiply(right);
        };
    }

    /** A linear function wraps nowhere in a range if it wraps at neither end. */
    private static Monotonicity linearTrend(BigInteger first, BigInteger last, IntegerType type) {
        for (BigInteger end : List.of(first, last)) {
            if (type.isSigned()
                    ? end.bitLength() >= type.bits()
                    : (end.signum() < 0 || end.bitLength() > type.bits())) {
                return Monotonicity.UNKNOWN;
            }
        }
        return first.compareTo(last) <= 0 ? Monotonicity.INCREASING : Monotonicity.DECREASING;
    }

    private static Binding negate(Arguments arguments) {
        DataType type = arguments.type(0) instanceof IntervalType ? arguments.type(0) : arguments.requireNumber(0);
        if (type instanceof FloatType) {
            return Binding.ofDoubles(type, value -> -value).withTrend((low, high) -> Monotonicity.DECREASING);
        }
        if (type instanceof DecimalType) {
            return Unscaled.map(type, value -> -value, BigInteger::negate);
        }
        DataType result = type instanceof IntegerType integer && !integer.isSigned()
                ? IntegerType.of(2 * integer.bits(), true)
                : type;
        IntegerType storage = Kinds.storage(result);
        return Binding.ofLongs(result, value -> storage.wrap(-value))
                .withTrend((low, high) -> linearTrend(
                        Unscaled.big(low, 0).negate(), Unscaled.big(high, 0).negate(), storage));
    }

    private static Binding abs(Arguments arguments) {
        DataType type = arguments.requireNumber(0);
        if (type instanceof DecimalType) {
            return Unscaled.map(type, Math::abs, BigInteger::abs);
        }
        if (type instanceof IntegerType integer && !integer.isSigned()) {
            return Binding.identity(Kinds.storage(type));
        }
        Binding binding = type instanceof FloatType
                ? Binding.ofDoubles(type, Math::abs)
                : Binding.ofLongs(IntegerType.of(Kinds.bits(type), false), Math::abs);
        return binding.withTrend((low, high) -> {
            if (Vectors.toDoubles(low)[0] >= 0) {
                return Monotonicity.INCREASING;
            }
            return Vectors.toDoubles(high)[0] <= 0 ? Monotonicity.DECREASING : Monotonicity.UNKNOWN;
        });
    }
}
