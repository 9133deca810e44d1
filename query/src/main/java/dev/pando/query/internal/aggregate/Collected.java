package dev.pando.query.internal.aggregate;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.sort.RowSorter;
import dev.pando.core.internal.sort.SortKey;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.DateTimeType;
import dev.pando.core.type.DateType;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.Representation;
import dev.pando.core.type.Types;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;

/** Declares the functions that keep rows: exact distinct counts, arrays and quantiles. */
final class Collected {
    private Collected() {}

    static Aggregate distinctCount(Signature call) {
        List<DataType> types =
                call.withoutParameters().arity(1, Integer.MAX_VALUE).arguments();
        return new Aggregate(Types.UINT64, false, () -> new CollectedRows(types, true, Long.MAX_VALUE) {
            @Override
            void appendResult(int group, ColumnBuilder results) {
                ((LongColumn.Builder) results).append(count(group));
            }
        });
    }

    static Aggregate array(Signature call, boolean distinct) {
        List<BigDecimal> parameters = call.arity(1, 1).parameters();
        if (parameters.size() > 1 || parameters.stream().anyMatch(size -> size.signum() <= 0 || size.scale() > 0)) {
            throw call.badParameters("one positive size or none");
        }
        long limit = parameters.isEmpty()
                ? Long.MAX_VALUE
                : parameters.get(0).min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue();
        return Aggregate.of(
                Types.array(call.arguments().get(0)), () -> new CollectedRows(call.arguments(), distinct, limit) {
                    @Override
                    void appendResult(int group, ColumnBuilder results) {
                        ArrayColumn.Builder arrays = (ArrayColumn.Builder) results;
                        arrays.elements().appendRange(rows(group).column(0), 0, count(group));
                        arrays.endValue();
                    }
                });
    }

    /**
     * Declares quantiles over every value.
     *
     * @param interpolates whether a level between two numbers gives a Float64 between them, or the element at its rank
     * @param isList whether there are several levels, and an array of results
     */
    static Aggregate quantiles(Signature call, boolean interpolates, boolean isList) {
        DataType type = call.arity(1, 1).arguments().get(0);
        boolean isNumber = type instanceof IntegerType || type instanceof FloatType;
        if (!isNumber
                && !(type instanceof DecimalType
                        || type instanceof DateType
                        || type instanceof DateTimeType
                        || type instanceof DateTime64Type)) {
            throw call.illegalTypes();
        }
        if (interpolates && type.representation() == Representation.WIDE) {
            throw new PandoException(
                    ErrorCode.NOT_IMPLEMENTED,
                    "%s of %s is not implemented; use quantileExact".formatted(call.name(), type));
        }
        double[] levels = call.parameters().isEmpty() && !isList
                ? new double[] {0.5}
                : call.parameters().stream()
                        .mapToDouble(BigDecimal::doubleValue)
                        .toArray();
        if ((isList ? levels.length == 0 : levels.length != 1)
                || Arrays.stream(levels).anyMatch(level -> level < 0 || level > 1)) {
            throw call.badParameters(isList ? "levels from 0 to 1" : "one level from 0 to 1");
        }
        DataType element = interpolates && isNumber ? Types.FLOAT64 : type;
        return Aggregate.of(isList ? Types.array(element) : element, () -> new Quantiles(type, levels, interpolates));
    }

    private static final class Quantiles extends CollectedRows {
        private final double[] levels;
        private final boolean interpolates;

        private Quantiles(DataType type, double[] levels, boolean interpolates) {
            super(List.of(type), false, Long.MAX_VALUE);
            this.levels = levels;
            this.interpolates = interpolates;
        }

        @Override
        void appendResult(int group, ColumnBuilder results) {
            Column values = rows(group).column(0);
            int[] order = RowSorter.sort(List.of(SortKey.ascending(values)), values.size());
            int count = order.length;
            while (count > 0
                    && values instanceof DoubleColumn doubles
                    && Double.isNaN(doubles.values()[order[count - 1]])) {
                count--;
            }
            ColumnBuilder target = results instanceof ArrayColumn.Builder arrays ? arrays.elements() : results;
            for (double level : levels) {
                appendQuantile(values, order, count, level, target);
            }
            if (results instanceof ArrayColumn.Builder arrays) {
                arrays.endValue();
            }
        }

        private void appendQuantile(Column values, int[] order, int count, double level, ColumnBuilder target) {
            if (count == 0 && target instanceof DoubleColumn.Builder doubles) {
                doubles.append(Double.NaN);
            } else if (count == 0) {
                target.appendDefault();
            } else if (!interpolates) {
                target.append(values, order[Math.min(count - 1, (int) (level * count))]);
            } else {
                double rank = level * (count - 1);
                int below = (int) rank;
                double value = number(values, order[below]);
                if (rank > below) {
                    value = value * (below + 1 - rank) + number(values, order[below + 1]) * (rank - below);
                }
                if (target instanceof DoubleColumn.Builder doubles) {
                    doubles.append(value);
                } else {
                    ((LongColumn.Builder) target).append((long) value);
                }
            }
        }

        /** Decimals stay unscaled, as the result is one. */
        private static double number(Column values, int row) {
            if (values instanceof LongColumn longs) {
                return Sums.toDouble(longs.values()[row], longs.isUnsigned64() ? Types.UINT64 : Types.INT64);
            }
            return ((DoubleColumn) values).values()[row];
        }
    }
}
