package dev.pando.benchmarks;

import dev.pando.Pando;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * Loads the workload into one Pando node and into ClickHouse, runs queries on both in alternation, and prints the median
 * times and their ratio. It fails if any answer differs.
 */
public final class OneNode {
    private static final List<String> DEFAULT_QUERIES = List.of("scan_sums", "key_range", "group_medium_int");
    private static final int LOADS = 3;
    private static final int LEAST_RUNS = 5;
    private static final int MOST_RUNS = 500;
    /** A query is repeated until both sides together have spent this long on it: once to warm up, once measured. */
    private static final double PHASE_MILLISECONDS = 2000;

    private final Workload workload;
    private final Contender pando;
    private final Contender clickHouse;

    private OneNode(Workload workload, Contender pando, Contender clickHouse) {
        this.workload = workload;
        this.pando = pando;
        this.clickHouse = clickHouse;
    }

    /** Takes the benchmarks' directory, the data directory, and the names of queries. */
    public static void main(String[] arguments) throws IOException {
        Workload workload = new Workload(Path.of(arguments[0]), Path.of(arguments[1]));
        Map<String, String> queries =
                choose(workload.queries(), List.of(arguments).subList(2, arguments.length));
        workload.inScratchDirectory(scratch -> {
            try (Contender pando = new PandoContender(Pando.open(scratch.resolve("pando")));
                    Contender clickHouse = new ClickHouseContender(workload, scratch.resolve("clickhouse"))) {
                new OneNode(workload, pando, clickHouse).run(queries);
            }
        });
    }

    private static Map<String, String> choose(Map<String, String> all, List<String> names) {
        if (!names.equals(List.of("all"))) {
            if (!all.keySet().containsAll(names)) {
                throw new IllegalArgumentException("The queries are " + all.keySet());
            }
            all.keySet().retainAll(names.isEmpty() ? DEFAULT_QUERIES : names);
        }
        return all;
    }

    private void run(Map<String, String> queries) throws IOException {
        System.out.printf(
                "Pando on Java %s beside ClickHouse %s, on %d cores%n%n",
                Runtime.version(),
                clickHouse.run("SELECT version()").rows().strip(),
                Runtime.getRuntime().availableProcessors());
        System.out.printf(
                "%-24s %10s %10s %7s %12s %12s %12s%n",
                "median, ms", "Pando", "ClickHouse", "ratio", "ratio range", "first Pando", "first CH");
        List<Pair> loads = new ArrayList<>();
        for (int i = 0; i < LOADS; i++) {
            loads.add(new Pair(load(pando), load(clickHouse)));
        }
        report("load from CSV", loads.get(0), loads);
        both("SYSTEM START MERGES visits");
        Pair merge = both("OPTIMIZE TABLE visits FINAL");
        report("OPTIMIZE FINAL", merge, List.of(merge));
        for (Map.Entry<String, String> query : queries.entrySet()) {
            report(query.getKey(), repeat(query.getValue()).get(0), repeat(query.getValue()));
        }
        String size = "SELECT intDiv(sum(bytes_on_disk), 1000000) FROM system.parts WHERE active AND table = 'visits'";
        System.out.printf(
                "%n%s rows, with equal answers. On disk: Pando %s MB, ClickHouse %s MB.%n",
                both("SELECT count() FROM visits").pando().rows().strip(),
                pando.run(size).rows().strip(),
                clickHouse.run(size).rows().strip());
    }

    private Contender.Answer load(Contender contender) throws IOException {
        contender.run("DROP TABLE IF EXISTS visits SYNC");
        contender.run(workload.schema());
        contender.run("SYSTEM STOP MERGES visits");
        return contender.load("visits", workload.csv());
    }

    private List<Pair> repeat(String sql) throws IOException {
        List<Pair> runs = new ArrayList<>();
        double spent = 0;
        while (runs.size() < LEAST_RUNS || (spent < PHASE_MILLISECONDS && runs.size() < MOST_RUNS)) {
            Pair run = both(sql);
            spent += run.pando().milliseconds() + run.clickHouse().milliseconds();
            runs.add(run);
        }
        return runs;
    }

    private Pair both(String sql) throws IOException {
        Pair pair = new Pair(pando.run(sql), clickHouse.run(sql));
        if (!pair.pando().rows().equals(pair.clickHouse().rows())) {
            throw new IllegalStateException("The answers to %s differ.%nPando:%n%s%nClickHouse:%n%s"
                    .formatted(sql, pair.pando().rows(), pair.clickHouse().rows()));
        }
        return pair;
    }

    /** The range is that of the ratios of single runs, from the 10th to the 90th percentile. */
    private static void report(String name, Pair first, List<Pair> runs) {
        double pandoTime = percentile(runs, run -> run.pando().milliseconds(), 0.5);
        double clickHouseTime = percentile(runs, run -> run.clickHouse().milliseconds(), 0.5);
        System.out.printf(
                Locale.ROOT,
                "%-24s %10.1f %10.1f %7.2f %7.2f-%.2f %12.1f %12.1f%n",
                name,
                pandoTime,
                clickHouseTime,
                pandoTime / clickHouseTime,
                percentile(runs, Pair::ratio, 0.1),
                percentile(runs, Pair::ratio, 0.9),
                first.pando().milliseconds(),
                first.clickHouse().milliseconds());
    }

    private static double percentile(List<Pair> runs, ToDoubleFunction<Pair> value, double level) {
        return runs.stream().mapToDouble(value).sorted().toArray()[(int) Math.round(level * (runs.size() - 1))];
    }

    private record Pair(Contender.Answer pando, Contender.Answer clickHouse) {
        double ratio() {
            return pando.milliseconds() / clickHouse.milliseconds();
        }
    }
}
