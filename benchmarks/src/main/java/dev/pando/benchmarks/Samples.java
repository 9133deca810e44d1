package dev.pando.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;

/** Repeated measurements of one thing, in the order in which they were taken. */
final class Samples {
    private final List<Double> values = new ArrayList<>();

    static Samples of(DoubleStream values) {
        Samples samples = new Samples();
        values.forEach(samples::add);
        return samples;
    }

    static double millisecondsSince(long startNanos) {
        return (double) (System.nanoTime() - startNanos) / 1e6;
    }

    void add(double value) {
        values.add(value);
    }

    int count() {
        return values.size();
    }

    double median() {
        return percentile(0.5);
    }

    /** Interpolates between the two nearest values. */
    double percentile(double level) {
        double[] sorted = values.stream().mapToDouble(value -> value).sorted().toArray();
        double position = level * (sorted.length - 1);
        int below = (int) position;
        return sorted[below] + (position - below) * (sorted[(int) Math.ceil(position)] - sorted[below]);
    }

    /** Divides each value by the one that was taken beside it. */
    Samples over(Samples others) {
        Samples ratios = new Samples();
        for (int i = 0; i < values.size(); i++) {
            ratios.add(values.get(i) / others.values.get(i));
        }
        return ratios;
    }
}
