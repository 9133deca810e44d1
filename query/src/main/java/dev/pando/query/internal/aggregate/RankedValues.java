package dev.pando.query.internal.aggregate;

import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.sort.FloatOrder;
import dev.pando.core.type.DataType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.Representation;
import dev.pando.query.internal.aggregate.sketch.ExactValues;
import dev.pando.query.internal.aggregate.sketch.OrderStatistics;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;

/**
 * A group's values, by their rank in ascending order. NaN is left out.
 *
 * @param at gives a column with the value at each of some ranks
 */
record RankedValues(long count, Function<long[], Column> at) {
    /** Declares a function that keeps all values of its first argument, and computes its result from their ranks. */
    static Aggregate declare(Signature call, DataType resultType, BiConsumer<RankedValues, ColumnBuilder> finisher) {
        DataType type = call.arguments().get(0);
        if (type.representation() == Representation.WIDE) {
            return Collected.of(call, resultType, (rows, results) -> finisher.accept(sorted(rows.column(0)), results));
        }
        return Aggregate.of(
                resultType,
                () -> new SketchStates<>(
                        ExactValues::new,
                        arguments -> toOrdered(arguments.column(0).flat()),
                        (values, results) -> finisher.accept(selected(values, type), results)));
    }

    private static RankedValues sorted(Column values) {
        int[] order = Results.ascending(values);
        return new RankedValues(
                order.length,
                ranks -> values.take(
                        Arrays.stream(ranks).mapToInt(rank -> order[(int) rank]).toArray(), ranks.length));
    }

    private static RankedValues selected(ExactValues values, DataType type) {
        List<long[]> arrays = values.arrays();
        LongUnaryOperator valueAt = OrderStatistics.of(arrays, values.count());
        long missing = type.representation() == Representation.DOUBLE ? countNaNs(arrays) : 0;
        return new RankedValues(values.count() - missing, ranks -> {
            long[] found = new long[ranks.length];
            Arrays.setAll(found, i -> valueAt.applyAsLong(ranks[i]));
            return fromOrdered(found, type);
        });
    }

    /** NaN comes after all numbers. */
    private static long countNaNs(List<long[]> arrays) {
        long notANumber = Double.doubleToLongBits(Double.NaN);
        long count = 0;
        for (long[] values : arrays) {
            for (long value : values) {
                count += value == notANumber ? 1 : 0;
            }
        }
        return count;
    }

    /** Returns longs whose signed order is the values' order. */
    private static long[] toOrdered(Column column) {
        if (column instanceof LongColumn longs && !longs.isUnsigned64()) {
            return longs.values();
        }
        long[] ordered = new long[column.size()];
        if (column instanceof DoubleColumn doubles) {
            for (int row = 0; row < ordered.length; row++) {
                ordered[row] = FloatOrder.flipNegative(Double.doubleToLongBits(doubles.values()[row]));
            }
        } else {
            long[] values = ((LongColumn) column).values();
            for (int row = 0; row < ordered.length; row++) {
                ordered[row] = values[row] ^ Long.MIN_VALUE;
            }
        }
        return ordered;
    }

    private static Column fromOrdered(long[] ordered, DataType type) {
        if (type.representation() == Representation.DOUBLE) {
            double[] values = new double[ordered.length];
            Arrays.setAll(values, i -> Double.longBitsToDouble(FloatOrder.flipNegative(ordered[i])));
            return new DoubleColumn(type, values);
        }
        if (type == IntegerType.UINT64) {
            Arrays.setAll(ordered, i -> ordered[i] ^ Long.MIN_VALUE);
        }
        return new LongColumn(type, ordered);
    }
}
