package dev.pando.benchmarks;

import dev.pando.Pando;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Runs the workload's scans and aggregations on one thread and on two in alternation. It fails if the answers differ. */
public final class TwoThreads {
    private static final double TARGET = 1.7;
    private static final Pattern CHOSEN = Pattern.compile("(scan|filter|like|group|distinct|time)_.*|quantile");
    private static final int WARM_UP_ROUNDS = 1;
    private static final Duration LONGEST_WARM_UP = Duration.ofSeconds(50);
    private static final int LEAST_ROUNDS = 5;
    private static final double LEAST_MILLISECONDS = 2000;

    private TwoThreads() {}

    /** Takes the benchmarks' directory and the data directory. */
    public static void main(String[] arguments) throws IOException {
        Workload workload = new Workload(Path.of(arguments[0]), Path.of(arguments[1]));
        workload.inScratchDirectory(scratch -> {
            try (Contender node = new PandoContender(Pando.open(scratch))) {
                node.run(workload.schemaWithoutBackgroundMerges());
                node.load("visits", workload.nativeFile(), "Native");
                node.run("OPTIMIZE TABLE visits FINAL");
                System.out.printf(
                        Locale.ROOT,
                        "%s rows. The target is a gain of at least %.1f.%n%n%-24s %10s %10s %6s %11s %10s%n",
                        node.run("SELECT count() FROM visits").rows().strip(),
                        TARGET,
                        "median, ms",
                        "1 thread",
                        "2 threads",
                        "gain",
                        "spread",
                        "to target");
                Map<String, String> queries = workload.queries();
                queries.keySet().removeIf(name -> !CHOSEN.matcher(name).matches());
                warmUp(node, queries.values());
                DoubleSummaryStatistics logarithms = new DoubleSummaryStatistics();
                for (Map.Entry<String, String> query : queries.entrySet()) {
                    logarithms.accept(Math.log(measureGain(node, query.getKey(), query.getValue())));
                }
                double mean = Math.exp(logarithms.getAverage());
                System.out.printf(
                        Locale.ROOT,
                        "%nGeometric mean %.2f, which is %.2f of the target; least gain %.2f%n",
                        mean,
                        mean / TARGET,
                        Math.exp(logarithms.getMin()));
            }
        });
    }

    /** A busy JIT would have the second core to itself beside one thread, and take it from two. */
    private static void warmUp(Contender node, Collection<String> queries) {
        WarmUp.run(LONGEST_WARM_UP, round -> {
            try {
                for (String sql : queries) {
                    run(node, sql, 2);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private static double measureGain(Contender node, String name, String sql) throws IOException {
        Samples one = new Samples();
        Samples two = new Samples();
        double spent = 0;
        for (int round = -WARM_UP_ROUNDS; round < LEAST_ROUNDS || spent < LEAST_MILLISECONDS; round++) {
            Contender.Answer ofOne = run(node, sql, 1);
            Contender.Answer ofTwo = run(node, sql, 2);
            if (!ofOne.rows().equals(ofTwo.rows())) {
                throw new IllegalStateException(
                        "For %s one thread answers%n%s%nand two%n%s".formatted(name, ofOne.rows(), ofTwo.rows()));
            }
            if (round >= 0) {
                one.add(ofOne.milliseconds());
                two.add(ofTwo.milliseconds());
                spent += ofOne.milliseconds() + ofTwo.milliseconds();
            }
        }
        double gain = one.median() / two.median();
        Samples gains = one.over(two);
        System.out.printf(
                Locale.ROOT,
                "%-24s %10.1f %10.1f %6.2f %6.2f-%.2f %10.2f%n",
                name,
                one.median(),
                two.median(),
                gain,
                gains.percentile(0.1),
                gains.percentile(0.9),
                gain / TARGET);
        return gain;
    }

    private static Contender.Answer run(Contender node, String sql, int threads) throws IOException {
        node.run("SET max_threads = " + threads);
        return node.run(sql);
    }
}
