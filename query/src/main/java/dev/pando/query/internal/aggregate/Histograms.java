package dev.pando.query.internal.aggregate;

import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Vectors;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.Stream;

/** Declares histogram, which joins the closest neighbours among a group's values until few enough bins are left. */
final class Histograms {
    private static final int MOST_BINS = 250;

    private final double[] means;
    private final double[] weights;
    private int size;

    private Histograms(int bins) {
        means = new double[2 * bins + 1];
        weights = new double[means.length];
    }

    static Aggregate declare(Signature call) {
        long bins = call.arity(1, 1)
                .parameterCount(1, 1)
                .require(0, 1, Kinds::isNativeNumber)
                .size(0, 1);
        if (bins > MOST_BINS) {
            throw call.badParameters("up to " + MOST_BINS + " bins");
        }
        return Collected.of(
                call, Types.array(Types.tuple(Types.FLOAT64, Types.FLOAT64, Types.FLOAT64)), (rows, results) -> {
                    double[] values = Arrays.stream(Vectors.toDoubles(rows.column(0)), 0, rows.rowCount())
                            .filter(Double::isFinite)
                            .toArray();
                    Histograms histogram = new Histograms((int) bins);
                    for (double value : values) {
                        histogram.insert(value);
                        if (histogram.size >= 2 * bins) {
                            histogram.shrink((int) bins);
                        }
                    }
                    histogram.shrink((int) bins);
                    histogram.append(Arrays.stream(values).summaryStatistics(), results);
                });
    }

    private void insert(double value) {
        int position = Arrays.binarySearch(means, 0, size, value);
        if (position < 0) {
            position = ~position;
            System.arraycopy(means, position, means, position + 1, size - position);
            System.arraycopy(weights, position, weights, position + 1, size - position);
            means[position] = value;
            weights[position] = 0;
            size++;
        }
        weights[position]++;
    }

    private void shrink(int bins) {
        for (; size > bins; size--) {
            int left = 0;
            for (int i = 1; i + 1 < size; i++) {
                left = means[i + 1] - means[i] < means[left + 1] - means[left] ? i : left;
            }
            weights[left] += weights[left + 1];
            means[left] += weights[left + 1] * (means[left + 1] - means[left]) / weights[left];
            System.arraycopy(means, left + 2, means, left + 1, size - left - 2);
            System.arraycopy(weights, left + 2, weights, left + 1, size - left - 2);
        }
    }

    /** A bin reaches halfway to its neighbours, and its height is smoothed with theirs. */
    private void append(DoubleSummaryStatistics range, ColumnBuilder results) {
        double[] lows = new double[size];
        double[] highs = new double[size];
        double[] heights = new double[size];
        for (int i = 0; i < size; i++) {
            lows[i] = i == 0 ? range.getMin() : (means[i - 1] + means[i]) / 2;
            highs[i] = i + 1 == size ? range.getMax() : (means[i] + means[i + 1]) / 2;
            heights[i] = (weights[Math.max(0, i - 1)] + 6 * weights[i] + weights[Math.min(size - 1, i + 1)]) / 8;
        }
        Results.appendArray(
                TupleColumn.of(
                        Stream.of(lows, highs, heights)
                                .<Column>map(values -> new DoubleColumn(Types.FLOAT64, values))
                                .toList(),
                        size),
                results);
    }
}
