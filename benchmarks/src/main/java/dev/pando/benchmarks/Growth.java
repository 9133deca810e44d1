package dev.pando.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.pando.Pando;
import dev.pando.core.internal.text.Quoting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Loads, merges and queries the workload's rows once, and then several copies of them. Each copy has counters and visits of
 * its own and the same dates, so the partitions grow, and a key still finds the same rows.
 */
public final class Growth {
    private static final double TARGET = 1.2;
    /** Above every CounterID of the workload. */
    private static final int COUNTER_SHIFT = 1_000_003;

    private static final List<String> SCANS = List.of("scan_sums", "filter_selective", "group_medium_int", "like_scan");
    private static final List<String> LOOK_UPS = List.of("key_point", "key_range");
    private static final int SCAN_RUNS = 5;
    private static final int LOOK_UP_RUNS = 1000;
    private static final String TOTALS = "SELECT count(), sum(DurationSec), uniqExact(CounterID) FROM visits";

    private Growth() {}

    private record Run(Map<String, Double> milliseconds, List<Long> totals, List<String> lookedUp) {}

    /** Takes the benchmarks' directory, the data directory, and the number of copies. */
    public static void main(String[] arguments) throws IOException {
        Workload workload = new Workload(Path.of(arguments[0]), Path.of(arguments[1]));
        int copies = Integer.parseInt(arguments[2]);
        if (copies < 2 || copies > 1000) {
            throw new IllegalArgumentException("The copies must be from 2 to 1000, not " + copies);
        }
        // A merge has the table on disk twice, and the table is less than half the size of the Native file.
        long needed = copies * Files.size(workload.nativeFile());
        long free = Files.getFileStore(workload.data()).getUsableSpace();
        if (free < needed) {
            throw new IOException("%s has %d MB free, and the tables may need %d MB"
                    .formatted(workload.data(), free >> 20, needed >> 20));
        }

        List<Run> runs = new ArrayList<>();
        // The first run warms the JVM up. The small one comes last, so what the JIT gains later cannot hide growth.
        for (int size : List.of(1, copies, 1)) {
            System.err.printf("Loading the rows %d times ...%n", size);
            workload.inScratchDirectory(scratch -> runs.add(measure(workload, scratch, size)));
        }
        Run large = runs.get(1);
        Run small = runs.get(2);
        report(small, large, copies);
        if (!large.totals()
                        .equals(small.totals().stream()
                                .map(total -> total * copies)
                                .toList())
                || !large.lookedUp().equals(small.lookedUp())) {
            throw new IllegalStateException("One copy gives %s, but %d give %s".formatted(small, copies, large));
        }
    }

    private static Run measure(Workload workload, Path directory, int copies) throws IOException {
        String file = Quoting.string(workload.nativeFile().toAbsolutePath().toString());
        try (Contender node = new PandoContender(Pando.open(directory))) {
            Map<String, Double> times = new LinkedHashMap<>();
            node.run(workload.schemaWithoutBackgroundMerges());
            for (int copy = 0; copy < copies; copy++) {
                String insert =
                        "INSERT INTO visits SELECT * REPLACE (VisitID + %d AS VisitID, CounterID + %d AS CounterID) FROM file(%s, Native)"
                                .formatted(copy, copy * COUNTER_SHIFT, file);
                times.merge("load", node.run(insert).milliseconds(), Double::sum);
            }
            times.put("OPTIMIZE FINAL", node.run("OPTIMIZE TABLE visits FINAL").milliseconds());
            Map<String, String> queries = workload.queries();
            for (String name : SCANS) {
                times.put(name, median(node, requireNonNull(queries.get(name)), SCAN_RUNS));
            }
            List<String> lookedUp = new ArrayList<>();
            for (String name : LOOK_UPS) {
                String sql = requireNonNull(queries.get(name));
                times.put(name, median(node, sql, LOOK_UP_RUNS));
                lookedUp.add(node.run(sql).rows());
            }
            return new Run(
                    times,
                    Stream.of(node.run(TOTALS).rows().strip().split("\t", -1))
                            .map(Long::valueOf)
                            .toList(),
                    lookedUp);
        }
    }

    private static double median(Contender node, String sql, int runs) throws IOException {
        Samples times = new Samples();
        for (int run = 0; run < runs; run++) {
            times.add(node.run(sql).milliseconds());
        }
        return times.median();
    }

    private static void report(Run small, Run large, int copies) {
        System.out.printf(
                Locale.ROOT,
                "In a heap of %d MB. The target is at most %.1f times linear, and for look-ups as many times flat.%n%n%-18s %,12d %,12d %8s %8s %10s%n",
                Runtime.getRuntime().maxMemory() >> 20,
                TARGET,
                "ms, for rows:",
                small.totals().get(0),
                large.totals().get(0),
                "growth",
                "target",
                "to target");
        small.milliseconds().forEach((name, before) -> {
            double after = requireNonNull(large.milliseconds().get(name));
            double target = LOOK_UPS.contains(name) ? TARGET : TARGET * copies;
            System.out.printf(
                    Locale.ROOT,
                    "%-18s %,12.2f %,12.2f %8.2f %8.1f %10.2f%n",
                    name,
                    before,
                    after,
                    after / before,
                    target,
                    after / before / target);
        });
    }
}
