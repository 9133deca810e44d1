package dev.pando.query.internal.aggregate;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.WideColumn;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.aggregate.sketch.Reservoir;
import dev.pando.query.internal.aggregate.sketch.TDigest;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Vectors;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ObjIntConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Declares each kind of quantile for one level, for a list of levels, and as a median. */
final class Quantiles {
    /** quantileTiming counts all longer times as this many milliseconds. */
    private static final double LONGEST_TIME = 30_000;

    private Quantiles() {}

    /** A call's levels, and whether it gives an array with a result for each. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared or printed.
    private record Levels(double[] values, boolean isList) {
        DataType of(DataType element) {
            return isList ? Types.array(element) : element;
        }

        void append(ColumnBuilder results, ObjIntConsumer<ColumnBuilder> each) {
            for (int i = 0; i < values.length; i++) {
                each.accept(isList ? ((ArrayColumn.Builder) results).elements() : results, i);
            }
            if (isList) {
                ((ArrayColumn.Builder) results).endValue();
            }
        }
    }

    /** Gives the position of a level among {@code count} sorted values, which lies between two if it has a fraction. */
    private interface Rank {
        double of(double level, long count);
    }

    static void declare(Declarations declarations) {
        Rank nearest = (level, count) -> Math.floor(level * (double) count);
        Rank lower = (level, count) -> Math.ceil(level * (double) count) - 1;
        // Counting from 1 first rounds as ClickHouse does.
        Rank inclusive = (level, count) -> (level * (double) (count - 1) + 1) - 1;
        declare(declarations, "", 1, Quantiles::sampled);
        declare(declarations, "TDigest", 1, Quantiles::digested);
        declare(declarations, "TDigestWeighted", 2, Quantiles::digested);
        declare(declarations, "Exact", 1, (call, levels) -> exact(call, levels, nearest, false));
        declare(declarations, "ExactHigh", 1, (call, levels) -> exact(call, levels, nearest, false));
        declare(
                declarations,
                "ExactLow",
                1,
                (call, levels) -> exact(
                        call, levels, (level, count) -> (level == 0.5 ? lower : nearest).of(level, count), false));
        declare(declarations, "ExactInclusive", 1, (call, levels) -> exact(call, levels, inclusive, true));
        declare(
                declarations,
                "ExactExclusive",
                1,
                (call, levels) -> exact(call, levels, (level, count) -> level * (double) (count + 1) - 1, true));
        declare(declarations, "Deterministic", 2, (call, levels) -> exact(call, levels, inclusive, true));
        declare(
                declarations,
                "ExactWeighted",
                2,
                (call, levels) -> weighted(call, levels, lower, call.arguments().get(0), values -> values));
        for (int count = 1; count <= 2; count++) {
            String suffix = count == 2 ? "Weighted" : "";
            declare(
                    declarations,
                    "Timing" + suffix,
                    count,
                    (call, levels) -> weighted(
                            call,
                            levels,
                            nearest,
                            Types.FLOAT32,
                            rounding(
                                    Types.FLOAT32,
                                    value -> value < 0 ? Double.NaN : Math.floor(Math.min(value, LONGEST_TIME)))));
            declare(
                    declarations,
                    "BFloat16" + suffix,
                    count,
                    (call, levels) -> weighted(
                            call,
                            levels,
                            lower,
                            Types.FLOAT64,
                            rounding(
                                    Types.FLOAT64,
                                    value -> Float.intBitsToFloat(Float.floatToIntBits((float) value) & 0xFFFF_0000))));
        }
    }

    private static void declare(
            Declarations declarations, String kind, int arguments, BiFunction<Signature, Levels, Aggregate> binder) {
        declarations.declare(
                "quantile" + kind, call -> binder.apply(call, levels(call.parameterCount(0, 1), arguments, false)));
        declarations.declare(
                "quantiles" + kind,
                call -> binder.apply(call, levels(call.parameterCount(1, Integer.MAX_VALUE), arguments, true)));
        if (!kind.endsWith("clusive")) {
            declarations.alias("median" + kind, "quantile" + kind);
        }
    }

    private static Levels levels(Signature call, int arguments, boolean isList) {
        call.arity(arguments, arguments)
                .require(0, 1, type -> Kinds.isNumber(type) || Kinds.isDateOrTime(type))
                .require(1, arguments, Kinds::isInteger);
        double[] levels = call.parameters().isEmpty()
                ? new double[] {0.5}
                : IntStream.range(0, call.parameters().size())
                        .mapToDouble(call::number)
                        .toArray();
        if (Arrays.stream(levels).anyMatch(level -> level < 0 || level > 1)) {
            throw new PandoException(
                    ErrorCode.PARAMETER_OUT_OF_BOUND, "The levels of " + call.name() + " must lie from 0 to 1");
        }
        return new Levels(levels, isList);
    }

    /** Returns the type of a value between two of an argument's. */
    private static DataType between(Signature call, DataType ofNumbers) {
        return Kinds.isNativeNumber(call.arguments().get(0))
                ? ofNumbers
                : call.arguments().get(0);
    }

    /** Decimals and times stay unscaled, as the result is one. */
    private static double[] numbers(Column source) {
        Column column = source.flat();
        if (column instanceof WideColumn wide) {
            return IntStream.range(0, wide.size())
                    .mapToDouble(row -> wide.toBigInteger(row).doubleValue())
                    .toArray();
        }
        return Vectors.toDoubles(Kinds.scale(column.type()) > 0 ? Vectors.withType(column, Types.INT64) : column);
    }

    private static void append(double value, ColumnBuilder results) {
        if (results instanceof DoubleColumn.Builder) {
            Results.appendDouble(value, results);
        } else if (Double.isNaN(value)) {
            results.appendDefault();
        } else if (results instanceof WideColumn.Builder wide) {
            wide.append(new BigDecimal(value).toBigInteger());
        } else {
            Results.appendLong((long) value, results);
        }
    }

    private static Aggregate sampled(Signature call, Levels levels) {
        return Aggregate.of(
                levels.of(between(call, Types.FLOAT64)),
                () -> new SketchStates<>(
                        Reservoir::new,
                        arguments -> {
                            double[] values = numbers(arguments.column(0));
                            long[] bits = new long[arguments.rowCount()];
                            Arrays.setAll(bits, row -> Double.doubleToRawLongBits(values[row]));
                            return bits;
                        },
                        (sample, results) -> {
                            double[] found = sample.quantiles(levels.values());
                            levels.append(results, (target, i) -> append(found[i], target));
                        }));
    }

    private static Aggregate digested(Signature call, Levels levels) {
        call.require(0, 1, type -> !(type instanceof DecimalType || type instanceof DateTime64Type));
        return Aggregate.of(
                levels.of(between(call, Types.FLOAT32)),
                () -> new SketchStates<>(
                        TDigest::new,
                        arguments -> {
                            double[] values = numbers(arguments.column(0));
                            double[] weights = arguments.columnCount() == 2 ? numbers(arguments.column(1)) : null;
                            long[] clusters = new long[arguments.rowCount()];
                            Arrays.setAll(
                                    clusters, row -> TDigest.cluster(values[row], weights == null ? 1 : weights[row]));
                            return clusters;
                        },
                        (digest, results) -> levels.append(
                                results, (target, i) -> append(digest.quantile(levels.values()[i]), target))));
    }

    /** Returns the rows in order of their values, without those that are NaN. */
    private static int[] sortedRows(Column values) {
        int[] order = Results.ascending(values);
        int count = order.length;
        while (count > 0
                && values instanceof DoubleColumn doubles
                && Double.isNaN(doubles.values()[order[count - 1]])) {
            count--;
        }
        return Arrays.copyOf(order, count);
    }

    private static Aggregate exact(Signature call, Levels levels, Rank rank, boolean interpolates) {
        DataType element =
                interpolates ? between(call, Types.FLOAT64) : call.arguments().get(0);
        return RankedValues.declare(
                call,
                levels.of(element),
                (values, results) -> levels.append(results, (target, i) -> {
                    long last = values.count() - 1;
                    double position = Math.max(0, Math.min((double) last, rank.of(levels.values()[i], values.count())));
                    long below = (long) position;
                    double fraction = position - (double) below;
                    if (last < 0) {
                        append(Double.NaN, target);
                    } else if (interpolates) {
                        double[] ends = numbers(values.at().apply(new long[] {below, Math.min(below + 1, last)}));
                        append(fraction == 0 ? ends[0] : ends[0] + fraction * (ends[1] - ends[0]), target);
                    } else {
                        target.append(values.at().apply(new long[] {below}), 0);
                    }
                }));
    }

    private static UnaryOperator<Column> rounding(DataType type, DoubleUnaryOperator function) {
        return Binding.ofDoubles(type, function)::apply;
    }

    /** Keeps the weight of each distinct value, after {@code key} has made it one of {@code type}. */
    private static Aggregate weighted(
            Signature call, Levels levels, Rank rank, DataType type, UnaryOperator<Column> key) {
        return Frequencies.weighed(call, type, key, levels.of(type), (values, counts, results) -> {
            int[] order = sortedRows(values);
            long[] weights = ((LongColumn) counts).values();
            long total = Arrays.stream(order).mapToLong(row -> weights[row]).sum();
            levels.append(results, (target, i) -> {
                double position = rank.of(levels.values()[i], total);
                int found = 0;
                for (double passed = 0;
                        found + 1 < order.length && passed + (double) weights[order[found]] <= position;
                        found++) {
                    passed += (double) weights[order[found]];
                }
                if (order.length == 0) {
                    append(Double.NaN, target);
                } else {
                    target.append(values, order[found]);
                }
            });
        });
    }
}
