package dev.pando.benchmarks;

import dev.pando.Pando;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;

/**
 * Sends small inserts at a steady rate, and prints the parts, the live heap and a query's time for each tenth of the run. The
 * query aggregates the latest rows, so its work does not grow with the table. The run fails if an answer is wrong.
 */
public final class SteadyInserts {
    private static final int INSERTS_PER_SECOND = 50;
    private static final int ROWS_PER_INSERT = 100;
    private static final int INSERTS_PER_QUERY = 10;
    private static final int QUERIED_ROWS = 10_000;
    private static final int INTERVALS = 10;

    private final Contender node;
    private long rows;

    private record Interval(double activeParts, double heapMegabytes, double queryMilliseconds) {}

    private SteadyInserts(Contender node) {
        this.node = node;
    }

    /** Takes an empty directory and the seconds to run for. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        int seconds = Integer.parseInt(arguments[1]);
        if (seconds < INTERVALS) {
            throw new IllegalArgumentException(
                    "The run takes at least %d seconds, not %d".formatted(INTERVALS, seconds));
        }
        try (Contender node = new PandoContender(Pando.open(Path.of(arguments[0])))) {
            new SteadyInserts(node).run(Duration.ofSeconds(seconds).dividedBy(INTERVALS));
        }
    }

    private void run(Duration length) throws IOException, InterruptedException {
        node.run("CREATE TABLE events (id UInt64, counter UInt32, url String) ENGINE = MergeTree ORDER BY id");
        System.out.printf(
                "%d inserts a second of %d rows. Parts and times are medians.%n%n%7s %10s %10s %12s %8s %13s %9s%n",
                INSERTS_PER_SECOND,
                ROWS_PER_INSERT,
                "seconds",
                "rows",
                "inserts/s",
                "active parts",
                "at most",
                "live heap, MB",
                "query, ms");
        List<Interval> intervals = new ArrayList<>();
        for (int i = 1; i <= INTERVALS; i++) {
            intervals.add(insertFor(length, length.multipliedBy(i)));
        }
        require("SELECT count() FROM events", rows + "\n");
        System.out.printf("%nThe last three intervals over the second to the fourth, where the target is 1:%n");
        printDrift("active parts", intervals, Interval::activeParts);
        printDrift("live heap", intervals, Interval::heapMegabytes);
        printDrift("query time", intervals, Interval::queryMilliseconds);
    }

    private Interval insertFor(Duration length, Duration end) throws IOException, InterruptedException {
        Samples activeParts = new Samples();
        Samples queryTimes = new Samples();
        long start = System.nanoTime();
        long inserts = 0;
        for (; System.nanoTime() - start < length.toNanos(); inserts++) {
            node.run(
                    "INSERT INTO events SELECT number, number %% 10, concat('https://example.com/', toString(intHash32(number))) FROM numbers(%d, %d)"
                            .formatted(rows, ROWS_PER_INSERT));
            rows += ROWS_PER_INSERT;
            if (inserts % INSERTS_PER_QUERY == 0) {
                queryTimes.add(queryLatestRows());
                activeParts.add(Double.parseDouble(node.run("SELECT count() FROM system.parts WHERE active")
                        .rows()));
            }
            TimeUnit.NANOSECONDS.sleep(
                    start + TimeUnit.SECONDS.toNanos(inserts + 1) / INSERTS_PER_SECOND - System.nanoTime());
        }
        double rate = 1e9 * (double) inserts / (double) (System.nanoTime() - start);
        Interval interval = new Interval(activeParts.median(), liveHeapMegabytes(), queryTimes.median());
        System.out.printf(
                Locale.ROOT,
                "%7d %,10d %10.1f %12.0f %8.0f %13.1f %9.2f%n",
                end.toSeconds(),
                rows,
                rate,
                interval.activeParts(),
                activeParts.percentile(1),
                interval.heapMegabytes(),
                interval.queryMilliseconds());
        return interval;
    }

    private double queryLatestRows() throws IOException {
        long count = Math.min(rows, QUERIED_ROWS);
        return require(
                "SELECT count(), uniqExact(counter), max(id) FROM events WHERE id >= %d AND url != ''"
                        .formatted(rows - count),
                "%d\t10\t%d\n".formatted(count, rows - 1));
    }

    /** Returns the milliseconds that the query took. */
    private double require(String sql, String expected) throws IOException {
        Contender.Answer answer = node.run(sql);
        if (!answer.rows().equals(expected)) {
            throw new IllegalStateException("%s gives %s, not %s".formatted(sql, answer.rows(), expected));
        }
        return answer.milliseconds();
    }

    private static double liveHeapMegabytes() {
        ManagementFactory.getMemoryMXBean().gc();
        return (double) ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1e6;
    }

    /** Leaves out the first interval, in which the table is new and the JVM is cold. */
    private static void printDrift(String name, List<Interval> intervals, ToDoubleFunction<Interval> value) {
        double early = intervals.subList(1, 4).stream().mapToDouble(value).sum();
        double late = intervals.subList(INTERVALS - 3, INTERVALS).stream()
                .mapToDouble(value)
                .sum();
        System.out.printf(Locale.ROOT, "%-14s %5.2f%n", name, late / early);
    }
}
