package dev.pando.query.internal.function.logic;

import dev.pando.core.column.Column;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.type.DataType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.Representation;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Doubles;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Longs;
import dev.pando.query.internal.function.kernel.Operands;
import dev.pando.query.internal.function.kernel.Vectors;
import dev.pando.query.internal.function.order.Comparison;
import dev.pando.query.internal.function.order.LongRange;
import org.jspecify.annotations.Nullable;

/** Compares whole columns of numbers by their differences, where those tell the order exactly. */
final class NumberComparisons {
    private static final int EXACT_BITS_OF_DOUBLE = 53;

    private NumberComparisons() {}

    /** Returns 1 or 0 for each row, or null if the operands need a comparison of each pair. */
    static @Nullable Column apply(Comparison comparison, Operands operands) {
        DataType left = operands.raw(0).type();
        DataType right = operands.raw(1).type();
        boolean isToConstant = !operands.isConstant(0) && operands.isConstant(1);
        long[] results = null;
        if (isToConstant && left.equals(right) && operands.raw(0) instanceof LongColumn longs) {
            results = LongRange.of(comparison, (LongColumn) operands.values(1)).test(longs.values(), operands.rows());
        } else if (isToConstant && right instanceof FloatType && operands.raw(0) instanceof DoubleColumn doubles) {
            results = LongRange.of(comparison, operands.doubles(1).get(0)).test(doubles.values(), operands.rows());
        } else if (left instanceof FloatType
                ? isExactAsDouble(operands, 1)
                : right instanceof FloatType && isExactAsDouble(operands, 0)) {
            results = LongRange.of(comparison, 0.0)
                    .test(subtract(operands.doubles(0), operands.doubles(1), operands.rows()), operands.rows());
        } else if (isSmall(operands, 0, Long.SIZE - 2)
                && isSmall(operands, 1, Long.SIZE - 2)
                && haveOneUnit(left, right)) {
            results = LongRange.of(comparison, new LongColumn(Types.INT64, new long[1]))
                    .test(subtract(operands.longs(0), operands.longs(1), operands.rows()), operands.rows());
        }
        return results == null ? null : new LongColumn(Types.UINT8, results);
    }

    private static boolean haveOneUnit(DataType left, DataType right) {
        return left.equals(right)
                || (Kinds.isNumber(left) && Kinds.isNumber(right) && Kinds.scale(left) == Kinds.scale(right));
    }

    private static boolean isExactAsDouble(Operands operands, int index) {
        DataType type = operands.raw(index).type();
        return type instanceof FloatType
                || (type instanceof IntegerType && isSmall(operands, index, EXACT_BITS_OF_DOUBLE));
    }

    private static boolean isSmall(Operands operands, int index, int bits) {
        return operands.raw(index).type().representation() == Representation.LONG
                && Vectors.magnitudeBits((LongColumn) operands.values(index)) <= bits;
    }

    private static long[] subtract(Longs left, Longs right, int rows) {
        long[] differences = new long[rows];
        for (int row = 0; row < rows; row++) {
            differences[row] = left.get(row) - right.get(row);
        }
        return differences;
    }

    private static double[] subtract(Doubles left, Doubles right, int rows) {
        double[] differences = new double[rows];
        for (int row = 0; row < rows; row++) {
            double difference = left.get(row) - right.get(row);
            // Equal infinities differ by NaN.
            differences[row] = Double.isNaN(difference) && left.get(row) == right.get(row) ? 0 : difference;
        }
        return differences;
    }
}
