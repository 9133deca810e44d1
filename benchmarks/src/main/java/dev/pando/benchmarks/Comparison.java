package dev.pando.benchmarks;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.Map;

/** One piece of work, measured on Pando and on one or both peers in rounds of one run each. */
final class Comparison {
    private final String name;
    private final Map<Engine, Double> first = new EnumMap<>(Engine.class);
    private final Map<Engine, Samples> samples = new EnumMap<>(Engine.class);

    /** Pando's median over a peer's, and the 10th and 90th percentiles of the ratios of single rounds. */
    record Ratio(double ofMedians, double low, double high) {}

    Comparison(String name) {
        this.name = name;
    }

    String name() {
        return name;
    }

    /** Takes a round that counts only if it is the first, and then only as that. */
    void addWarmUp(Map<Engine, Double> round) {
        round.forEach(first::putIfAbsent);
    }

    void add(Map<Engine, Double> round) {
        addWarmUp(round);
        round.forEach((engine, value) ->
                samples.computeIfAbsent(engine, unused -> new Samples()).add(value));
    }

    boolean has(Engine engine) {
        return samples.containsKey(engine);
    }

    int rounds() {
        return of(Engine.PANDO).count();
    }

    double first(Engine engine) {
        return requireNonNull(first.get(engine));
    }

    double median(Engine engine) {
        return of(engine).median();
    }

    Ratio ratioTo(Engine peer) {
        Samples ratios = of(Engine.PANDO).over(of(peer));
        return new Ratio(median(Engine.PANDO) / median(peer), ratios.percentile(0.1), ratios.percentile(0.9));
    }

    private Samples of(Engine engine) {
        return requireNonNull(samples.get(engine));
    }
}
