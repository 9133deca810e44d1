package dev.pando.query.internal.function.collection;

import dev.pando.core.ErrorCode;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTimeType;
import dev.pando.core.type.DateType;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Lists;
import dev.pando.query.internal.function.kernel.Unscaled;
import dev.pando.query.internal.function.kernel.Vectors;
import java.math.BigInteger;
import java.util.Arrays;

/** Sums and differences along arrays of numbers. */
final class ArraySums {
    private ArraySums() {}

    static Binding sum(Arguments arguments) {
        Binding cumulative = cumulativeSum(arguments);
        return Binding.fallible(ArrayColumn.elementType(cumulative.type()), operands -> {
            ArrayColumn sums = (ArrayColumn) cumulative.kernel().apply(operands);
            int[] lasts = new int[sums.size()];
            Arrays.setAll(lasts, row -> sums.length(row) == 0 ? sums.elements().size() : sums.offsets()[row + 1] - 1);
            return Vectors.takeOrDefault(sums.elements(), lasts);
        });
    }

    static Binding cumulativeSum(Arguments arguments) {
        DataType element = number(arguments);
        if (element instanceof DecimalType decimal) {
            return scan(Kinds.decimal(128, decimal.scale()), true);
        }
        return scan(
                element instanceof IntegerType integer ? IntegerType.of(64, integer.isSigned()) : Types.FLOAT64, true);
    }

    /** A sum that would be negative starts over at zero. */
    static Binding cumulativeSumAboveZero(Arguments arguments) {
        DataType element = number(arguments);
        if (element instanceof DecimalType) {
            throw arguments.error(ErrorCode.NOT_IMPLEMENTED, "does not take decimals");
        }
        Binding plain = cumulativeSum(arguments);
        return Binding.total(plain.type(), operands -> {
            Lists arrays = operands.lists(0);
            return Vectors.arrays(plain.type(), operands.rows(), (row, sums) -> {
                long whole = 0;
                double fractional = 0;
                for (int i = arrays.start(row); i < arrays.end(row); i++) {
                    if (arrays.elements() instanceof LongColumn longs) {
                        whole += longs.values()[i];
                        whole = whole < 0 && sums.type() == Types.INT64 ? 0 : whole;
                        ((LongColumn.Builder) sums).append(whole);
                    } else {
                        fractional = Math.max(0, fractional + ((DoubleColumn) arrays.elements()).values()[i]);
                        ((DoubleColumn.Builder) sums).append(fractional);
                    }
                }
            });
        });
    }

    static Binding product(Arguments arguments) {
        number(arguments);
        return Binding.total(Types.FLOAT64, operands -> {
            Lists arrays = operands.lists(0);
            double[] values = Vectors.toDoubles(arrays.elements());
            return operands.mapDoubles(Types.FLOAT64, row -> {
                double product = arrays.length(row) == 0 ? 0 : 1;
                for (int i = arrays.start(row); i < arrays.end(row); i++) {
                    product *= values[i];
                }
                return product;
            });
        });
    }

    static Binding difference(Arguments arguments) {
        DataType element = arguments.requireArray(0);
        if (element instanceof DateType
                || element instanceof DateTimeType
                || number(arguments) instanceof IntegerType) {
            return scan(IntegerType.of(2 * Kinds.bits(element), true), false);
        }
        return scan(element instanceof FloatType ? Types.FLOAT64 : element, false);
    }

    private static DataType number(Arguments arguments) {
        if (!Kinds.isNumber(arguments.requireArray(0))) {
            throw arguments.illegal(0, "an array of numbers");
        }
        return arguments.requireArray(0);
    }

    /** Gives each element the sum up to it, or else its difference from the one before. */
    private static Binding scan(DataType result, boolean sums) {
        return Binding.fallible(Types.array(result), operands -> {
            ArrayColumn arrays = (ArrayColumn) operands.flat(0);
            ColumnBuilder results = ColumnBuilder.of(result, arrays.elements().size());
            for (int row = 0; row < arrays.size(); row++) {
                int from = arrays.offsets()[row];
                int to = arrays.offsets()[row + 1];
                if (arrays.elements() instanceof DoubleColumn doubles) {
                    scanDoubles(doubles.values(), from, to, sums, (DoubleColumn.Builder) results);
                } else if (result instanceof IntegerType) {
                    scanLongs(((LongColumn) arrays.elements()).values(), from, to, sums, (LongColumn.Builder) results);
                } else {
                    scanDecimals(arrays.elements(), from, to, sums, results);
                }
            }
            return new ArrayColumn(Types.array(result), results.build(), arrays.offsets(), arrays.size());
        });
    }

    private static void scanLongs(long[] values, int from, int to, boolean sums, LongColumn.Builder results) {
        long total = 0;
        for (int i = from; i < to; i++) {
            total += values[i];
            results.append(sums ? total : values[i] - values[Math.max(from, i - 1)]);
        }
    }

    private static void scanDoubles(double[] values, int from, int to, boolean sums, DoubleColumn.Builder results) {
        double total = 0;
        for (int i = from; i < to; i++) {
            total += values[i];
            double difference = i == from ? 0 : values[i] - values[i - 1];
            results.append(sums ? total : difference);
        }
    }

    private static void scanDecimals(Column values, int from, int to, boolean sums, ColumnBuilder results) {
        BigInteger total = BigInteger.ZERO;
        for (int i = from; i < to; i++) {
            BigInteger value = Unscaled.big(values, i);
            total = total.add(value);
            Unscaled.append(results, sums ? total : value.subtract(Unscaled.big(values, Math.max(from, i - 1))));
        }
    }
}
