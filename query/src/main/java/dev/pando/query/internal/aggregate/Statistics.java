package dev.pando.query.internal.aggregate;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.type.DataType;
import dev.pando.core.type.TupleType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.aggregate.DoubleStates.Recipe;
import dev.pando.query.internal.function.kernel.Kinds;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Declares variance, covariance and their kin. As in ClickHouse, they use sums of powers unless they are Stable. */
final class Statistics {
    // Where the parts of a state over pairs lie. A stable state has means for sums, and products of deviations.
    private static final int COUNT = 0;
    private static final int X = 1;
    private static final int Y = 2;
    private static final int XX = 3;
    private static final int YY = 4;
    private static final int XY = 5;

    /** The sums of a number's powers from 0 to 4. */
    private static final Recipe POWERS = Recipe.ofSums(5, (sums, at, x, y) -> {
        double power = 1;
        for (int i = 0; i < 5; i++) {
            sums[at + i] += power;
            power *= x;
        }
    });

    private static final Recipe PAIRS = Recipe.ofSums(6, (sums, at, x, y) -> {
        sums[at + COUNT]++;
        sums[at + X] += x;
        sums[at + Y] += y;
        sums[at + XX] += x * x;
        sums[at + YY] += y * y;
        sums[at + XY] += x * y;
    });

    private static final Recipe STABLE =
            new Recipe(6, (state, at, x, y) -> shift(state, at, 1, x, y), (state, at, other) -> {
                shift(state, at, other[COUNT], other[X], other[Y]);
                for (int i = XX; i <= XY; i++) {
                    state[at + i] += other[i];
                }
            });

    private Statistics() {}

    static void declare(Declarations declarations) {
        for (int lost = 0; lost <= 1; lost++) {
            int degreesLost = lost;
            String kind = lost == 0 ? "Pop" : "Samp";
            String standard = "_" + kind.toUpperCase(Locale.ROOT);
            ToDoubleFunction<double[]> variance = sums -> variance(sums, degreesLost);
            ToDoubleFunction<double[]> stable = state ->
                    state[COUNT] <= degreesLost ? Double.POSITIVE_INFINITY : state[XY] / (state[COUNT] - degreesLost);
            declarations.declare("var" + kind, call -> of(call, 1, POWERS, variance), "VAR" + standard);
            declarations.declare(
                    "stddev" + kind,
                    call -> of(call, 1, POWERS, sums -> Math.sqrt(variance.applyAsDouble(sums))),
                    "STDDEV" + standard,
                    lost == 0 ? "STD" : "STDDEV");
            declarations.declare(
                    "skew" + kind,
                    call -> of(
                            call,
                            1,
                            POWERS,
                            sums -> thirdMoment(sums) / StrictMath.pow(variance.applyAsDouble(sums), 1.5)));
            declarations.declare(
                    "kurt" + kind,
                    call -> of(
                            call,
                            1,
                            POWERS,
                            sums -> fourthMoment(sums) / StrictMath.pow(variance.applyAsDouble(sums), 2)));
            declarations.declare(
                    "covar" + kind,
                    call -> of(
                            call,
                            2,
                            PAIRS,
                            sums -> (sums[XY] - sums[X] * sums[Y] / sums[COUNT]) / (sums[COUNT] - degreesLost)),
                    "COVAR" + standard);
            declarations.declare("var" + kind + "Stable", call -> of(call, 1, STABLE, stable));
            declarations.declare(
                    "stddev" + kind + "Stable",
                    call -> of(call, 1, STABLE, state -> Math.sqrt(stable.applyAsDouble(state))));
            declarations.declare("covar" + kind + "Stable", call -> of(call, 2, STABLE, stable));
        }
        declarations.declare("corr", call -> of(call, 2, PAIRS, Statistics::correlation), "corr");
        declarations.declare(
                "corrStable",
                call -> of(
                        call,
                        2,
                        STABLE,
                        state -> state[COUNT] < 2
                                ? Double.POSITIVE_INFINITY
                                : state[XY] / Math.sqrt(state[XX] * state[YY])));
        declarations.declare(
                "avgWeighted",
                call -> of(
                        call,
                        2,
                        Types.FLOAT64,
                        PAIRS,
                        (sums, results) -> Results.appendDouble(sums[XY] / sums[Y], results)));
        declarations.declare(
                "simpleLinearRegression",
                call -> of(
                        call,
                        2,
                        new TupleType(List.of(Types.FLOAT64, Types.FLOAT64), List.of("k", "b")),
                        PAIRS,
                        Statistics::line));
        declarations.declare("histogram", Histograms::declare);
        declarations.declare(
                "rankCorr",
                call -> Collected.of(
                        numbers(call, 2),
                        Types.FLOAT64,
                        (rows, results) -> Results.appendDouble(rankCorrelation(rows), results)));
    }

    /** Kahan's sum keeps what each addition rounds away. Decimals need none. */
    static Aggregate compensatedSum(Signature call) {
        DoubleStates.Adder adder = (state, at, x, unused) -> {
            double corrected = x - state[at + 1];
            double sum = state[at] + corrected;
            state[at + 1] = (sum - state[at]) - corrected;
            state[at] = sum;
        };
        Recipe recipe = new Recipe(2, adder, (state, at, other) -> {
            adder.add(state, at, other[0], 0);
            adder.add(state, at, -other[1], 0);
        });
        return Kinds.isNativeNumber(call.only())
                ? of(call, 1, Types.FLOAT64, recipe, (state, results) -> Results.appendDouble(state[0], results))
                : Sums.sum(call);
    }

    private static Signature numbers(Signature call, int count) {
        return call.withoutParameters().arity(count, count).require(0, count, Kinds::isNumber);
    }

    private static Aggregate of(Signature call, int count, Recipe recipe, ToDoubleFunction<double[]> result) {
        boolean isSingle = !recipe.equals(STABLE) && call.arguments().stream().allMatch(type -> type == Types.FLOAT32);
        return of(
                call,
                count,
                isSingle ? Types.FLOAT32 : Types.FLOAT64,
                recipe,
                (state, results) -> Results.appendDouble(result.applyAsDouble(state), results));
    }

    private static Aggregate of(
            Signature call, int count, DataType type, Recipe recipe, BiConsumer<double[], ColumnBuilder> finisher) {
        numbers(call, count);
        return Aggregate.of(type, () -> new DoubleStates(recipe, finisher));
    }

    /** Moves a stable state's means towards those of {@code count} more rows, as Chan, Golub and LeVeque do. */
    private static void shift(double[] state, int at, double count, double x, double y) {
        if (count == 0) {
            return;
        }
        double total = state[at + COUNT] + count;
        double dx = x - state[at + X];
        double dy = y - state[at + Y];
        double factor = state[at + COUNT] * count / total;
        state[at + COUNT] = total;
        state[at + X] += dx * count / total;
        state[at + Y] += dy * count / total;
        state[at + XX] += dx * dx * factor;
        state[at + YY] += dy * dy * factor;
        state[at + XY] += dx * dy * factor;
    }

    private static double variance(double[] sums, int degreesLost) {
        return sums[0] <= degreesLost
                ? Double.NaN
                : Math.max(0, (sums[2] - sums[1] * sums[1] / sums[0]) / (sums[0] - degreesLost));
    }

    private static double thirdMoment(double[] sums) {
        return (sums[3] - (3 * sums[2] - 2 * sums[1] * sums[1] / sums[0]) * sums[1] / sums[0]) / sums[0];
    }

    private static double fourthMoment(double[] sums) {
        return (sums[4]
                        - (4 * sums[3] - (6 * sums[2] - 3 * sums[1] * sums[1] / sums[0]) * sums[1] / sums[0])
                                * sums[1]
                                / sums[0])
                / sums[0];
    }

    private static double correlation(double[] sums) {
        double count = sums[COUNT];
        return (count * sums[XY] - sums[X] * sums[Y])
                / Math.sqrt((count * sums[XX] - sums[X] * sums[X]) * (count * sums[YY] - sums[Y] * sums[Y]));
    }

    private static void line(double[] sums, ColumnBuilder results) {
        double spread = sums[XX] * sums[COUNT] - sums[X] * sums[X];
        double slope = spread == 0 ? Double.NaN : (sums[XY] * sums[COUNT] - sums[X] * sums[Y]) / spread;
        TupleColumn.Builder tuples = (TupleColumn.Builder) results;
        Results.appendDouble(slope, tuples.elements().get(0));
        Results.appendDouble(
                (sums[Y] - slope * sums[X]) / sums[COUNT], tuples.elements().get(1));
        tuples.endValue();
    }

    /** Spearman's coefficient. */
    private static double rankCorrelation(Block rows) {
        double[] left = ranks(rows.column(0));
        double[] right = ranks(rows.column(1));
        double count = left.length;
        return 1
                - 6
                        * IntStream.range(0, left.length)
                                .mapToDouble(i -> (left[i] - right[i]) * (left[i] - right[i]))
                                .sum()
                        / (count * (count * count - 1));
    }

    /** Equal values share the mean of their ranks. */
    private static double[] ranks(Column values) {
        int[] order = Results.ascending(values);
        double[] ranks = new double[order.length];
        int start = 0;
        for (int end = 1; end <= order.length; end++) {
            if (end == order.length || values.compare(order[start], values, order[end]) != 0) {
                for (int i = start; i < end; i++) {
                    ranks[order[i]] = (start + end + 1) / 2.0;
                }
                start = end;
            }
        }
        return ranks;
    }
}
