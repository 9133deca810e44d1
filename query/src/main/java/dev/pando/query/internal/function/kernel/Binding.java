package dev.pando.query.internal.function.kernel;

import dev.pando.core.column.Column;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.expression.ExpressionCompiler.Monotonicity;
import dev.pando.core.type.DataType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.Types;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A function, specialized for its arguments' types.
 *
 * @param canFail whether some values make the kernel throw or cost much, so that it must see only the rows that count
 */
public record Binding(DataType type, Kernel kernel, boolean canFail, Trend trend) {
    /** Computes a column of the binding's plain type, with a value for each row. */
    public interface Kernel {
        Column apply(Operands operands);
    }

    /** Tells how the result moves while the only argument that is not constant runs between two flat values. */
    public interface Trend {
        Monotonicity between(Column low, Column high);
    }

    /** Returns a binding whose kernel has a result for any values, even those under a NULL. */
    public static Binding total(DataType type, Kernel kernel) {
        return new Binding(type, kernel, false, (low, high) -> Monotonicity.UNKNOWN);
    }

    public static Binding fallible(DataType type, Kernel kernel) {
        return total(type, kernel).failingIf(true);
    }

    /** Returns a binding that gives its first argument another type with the same values. */
    public static Binding identity(DataType type) {
        return total(type, operands -> Vectors.withType(operands.raw(0), type)).increasing();
    }

    /** Returns a total binding that maps the longs of its first argument. */
    public static Binding ofLongs(DataType type, LongUnaryOperator function) {
        return total(type, operands -> {
            Longs values = operands.longs(0);
            long[] results = new long[operands.rows()];
            for (int row = 0; row < results.length; row++) {
                results[row] = function.applyAsLong(values.get(row));
            }
            return new LongColumn(type, results);
        });
    }

    /** Returns a total binding that combines the longs of its first two arguments. */
    public static Binding ofLongPairs(DataType type, LongBinaryOperator function) {
        return total(type, operands -> {
            Longs left = operands.longs(0);
            Longs right = operands.longs(1);
            long[] results = new long[operands.rows()];
            for (int row = 0; row < results.length; row++) {
                results[row] = function.applyAsLong(left.get(row), right.get(row));
            }
            return new LongColumn(type, results);
        });
    }

    /** Returns a total binding that maps its first argument, read as doubles, to a float type. */
    public static Binding ofDoubles(DataType type, DoubleUnaryOperator function) {
        boolean single = type == FloatType.FLOAT32;
        return total(type, operands -> {
            Doubles values = operands.doubles(0);
            double[] results = new double[operands.rows()];
            for (int row = 0; row < results.length; row++) {
                double result = function.applyAsDouble(values.get(row));
                results[row] = single ? (float) result : result;
            }
            return new DoubleColumn(type, results);
        });
    }

    /** Returns a total binding that combines its first two arguments, read as doubles, into a Float64. */
    public static Binding ofDoublePairs(DoubleBinaryOperator function) {
        return total(Types.FLOAT64, operands -> {
            Doubles left = operands.doubles(0);
            Doubles right = operands.doubles(1);
            double[] results = new double[operands.rows()];
            for (int row = 0; row < results.length; row++) {
                results[row] = function.applyAsDouble(left.get(row), right.get(row));
            }
            return new DoubleColumn(Types.FLOAT64, results);
        });
    }

    /**
     * Returns a binding for a function that never falls, but whose result wraps around to fit its type. It is monotonic
     * over the ranges at neither end of which it wraps.
     */
    public static Binding rising(DataType type, LongUnaryOperator function) {
        IntegerType storage = Kinds.storage(type);
        return ofLongs(type, value -> storage.wrap(function.applyAsLong(value))).increasingIf((low, high) -> {
            long first = function.applyAsLong(Vectors.firstLong(low));
            long last = function.applyAsLong(Vectors.firstLong(high));
            boolean isAboveLongs = low.type() == IntegerType.UINT64 && Vectors.firstLong(high) < 0;
            return !isAboveLongs && Kinds.holds(storage, first) && Kinds.holds(storage, last);
        });
    }

    /** Returns this binding with a quicker kernel, which gives null for the blocks that it does not suit. */
    public Binding preferring(Function<Operands, @Nullable Column> quicker) {
        return new Binding(
                type,
                operands -> {
                    Column result = quicker.apply(operands);
                    return result != null ? result : kernel.apply(operands);
                },
                canFail,
                trend);
    }

    public Binding failingIf(boolean condition) {
        return new Binding(type, kernel, canFail || condition, trend);
    }

    public Binding withTrend(Trend newTrend) {
        return new Binding(type, kernel, canFail, newTrend);
    }

    public Binding increasing() {
        return increasingIf((low, high) -> true);
    }

    public Binding increasingIf(BiPredicate<Column, Column> condition) {
        return withTrend((low, high) -> condition.test(low, high) ? Monotonicity.INCREASING : Monotonicity.UNKNOWN);
    }

    /** Keeps the trend only over the ranges that meet a further condition. */
    public Binding monotonicOnlyIf(BiPredicate<Column, Column> condition) {
        return withTrend((low, high) -> condition.test(low, high) ? trend.between(low, high) : Monotonicity.UNKNOWN);
    }

    /** Runs a kernel of one argument, and returns a flat column. */
    public Column apply(Column argument) {
        if (argument.size() == 0) {
            return Vectors.empty(type);
        }
        return kernel.apply(new Operands(List.of(argument), argument.size())).flat();
    }
}
