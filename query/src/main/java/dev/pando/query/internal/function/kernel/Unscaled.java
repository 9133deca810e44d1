package dev.pando.query.internal.function.kernel;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.WideColumn;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.IntegerType;
import dev.pando.query.internal.value.Digits;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Reads and writes integers and decimals of any width by their unscaled values. Kernels work on longs where the values
 * fit, and turn to BigInteger only for the rows where they do not.
 */
public final class Unscaled {
    /** Stands for a value that is too large for the long path. */
    public static final long TOO_LARGE = Long.MIN_VALUE;

    private static final double[] POWERS = IntStream.rangeClosed(0, DecimalType.MAX_PRECISION)
            .mapToDouble(power -> Double.parseDouble("1e" + power))
            .toArray();

    private Unscaled() {}

    /** Returns a value of a flat column, or {@link #TOO_LARGE}. */
    public static long small(Column column, int row) {
        if (column instanceof WideColumn wide) {
            return wide.highs()[row] == (wide.lows()[row] >> 63) ? wide.lows()[row] : TOO_LARGE;
        }
        LongColumn longs = (LongColumn) column;
        return longs.values()[row] < 0 && longs.isUnsigned64() ? TOO_LARGE : longs.values()[row];
    }

    public static BigInteger big(Column column, int row) {
        if (column instanceof WideColumn wide) {
            return wide.toBigInteger(row);
        }
        LongColumn longs = (LongColumn) column;
        long value = longs.values()[row];
        return value < 0 && longs.isUnsigned64()
                ? BigInteger.valueOf(value & Long.MAX_VALUE).setBit(63)
                : BigInteger.valueOf(value);
    }

    public static BigDecimal toBigDecimal(Column column, int row) {
        return new BigDecimal(big(column, row), Kinds.scale(column.type()));
    }

    public static double toDouble(Column column, int row) {
        long value = small(column, row);
        if (value == TOO_LARGE && column instanceof LongColumn longs && longs.isUnsigned64()) {
            // The last bit is kept, because it decides ties.
            return 2.0 * (double) ((longs.values()[row] >>> 1) | (longs.values()[row] & 1));
        }
        return (value == TOO_LARGE ? big(column, row).doubleValue() : (double) value)
                / power(Kinds.scale(column.type()));
    }

    /** Returns the double nearest to 10 to a power from 0 to 38. */
    public static double power(int exponent) {
        return POWERS[exponent];
    }

    public static long multiply(long left, long right) {
        long product = left * right;
        return left == TOO_LARGE || right == TOO_LARGE || Math.multiplyHigh(left, right) != (product >> 63)
                ? TOO_LARGE
                : product;
    }

    public static long add(long left, long right) {
        long sum = left + right;
        return left == TOO_LARGE || right == TOO_LARGE || ((left ^ sum) & (right ^ sum)) < 0 ? TOO_LARGE : sum;
    }

    /** Adds digits after the point, or drops them if {@code digits} is negative. */
    public static long rescale(long value, int digits) {
        if (digits == 0 || value == TOO_LARGE || value == 0) {
            return value;
        }
        if (Math.abs(digits) > DecimalType.MAX_LONG_PRECISION) {
            return digits < 0 ? 0 : TOO_LARGE;
        }
        return digits < 0 ? value / Digits.power(-digits) : multiply(value, Digits.power(digits));
    }

    public static BigInteger rescale(BigInteger value, int digits) {
        return digits < 0 ? value.divide(BigInteger.TEN.pow(-digits)) : value.multiply(BigInteger.TEN.pow(digits));
    }

    /** Appends a value, or fails with DECIMAL_OVERFLOW if it does not fit the width of the builder's type. */
    public static void append(ColumnBuilder builder, long value) {
        if (builder instanceof WideColumn.Builder wide) {
            wide.append(value >> 63, value);
        } else if (Kinds.holds(Kinds.storage(builder.type()), value)) {
            ((LongColumn.Builder) builder).append(value);
        } else {
            throw overflow(builder.type());
        }
    }

    public static void append(ColumnBuilder builder, BigInteger value) {
        if (value.bitLength() < Long.SIZE) {
            append(builder, value.longValue());
        } else if (builder instanceof WideColumn.Builder wide && value.bitLength() < 128) {
            wide.append(value);
        } else if (builder.type() == IntegerType.UINT64 && value.signum() > 0 && value.bitLength() == Long.SIZE) {
            ((LongColumn.Builder) builder).append(value.longValue());
        } else {
            throw overflow(builder.type());
        }
    }

    /** Maps unscaled values by {@code small}, or by {@code big} where that gives {@link #TOO_LARGE}. */
    public static Binding map(DataType type, LongUnaryOperator small, UnaryOperator<BigInteger> big) {
        return Binding.fallible(type, operands -> {
            Column values = operands.flat(0);
            ColumnBuilder results = ColumnBuilder.of(type, values.size());
            for (int row = 0; row < values.size(); row++) {
                long value = small(values, row);
                long result = value == TOO_LARGE ? value : small.applyAsLong(value);
                if (result == TOO_LARGE) {
                    append(results, big.apply(big(values, row)));
                } else {
                    append(results, result);
                }
            }
            return results.build();
        });
    }

    public static PandoException overflow(DataType type) {
        return new PandoException(ErrorCode.DECIMAL_OVERFLOW, "Decimal overflow: a result does not fit " + type);
    }
}
