package dev.pando.benchmarks;

import static dev.pando.benchmarks.Samples.millisecondsSince;

import dev.pando.Configuration;
import dev.pando.Pando;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * Sends inserts of one row to two replicas of Pando and to two of ClickHouse, in alternation, over HTTP and on the same
 * ZooKeeper. It fails if an acknowledged row is missing.
 */
public final class Replication {
    private static final Duration PHASE = Duration.ofSeconds(8);
    private static final Duration LONGEST_LAG = Duration.ofSeconds(10);
    private static final Duration POLL = Duration.ofMillis(1);
    private static final int MANY_WRITERS = 16;
    private static final Duration LONGEST_WARM_UP = Duration.ofSeconds(125);

    private Replication() {}

    /** Takes the script that serves ClickHouse, an empty directory, and the first of the ports that the script uses. */
    public static void main(String[] arguments) throws IOException {
        Path directory = Path.of(arguments[1]);
        try (ClickHouseCluster cluster = new ClickHouseCluster(
                        Path.of(arguments[0]), directory.resolve("clickhouse"), Integer.parseInt(arguments[2]));
                Pando first = open(directory, "r1", cluster);
                Pando second = open(directory, "r2", cluster)) {
            compare(
                    new ReplicaPair(
                            first.address().orElseThrow(), second.address().orElseThrow()),
                    new ReplicaPair(cluster.address("s1r1"), cluster.address("s1r2")));
        }
    }

    private static Pando open(Path directory, String replica, ClickHouseCluster cluster) {
        return Pando.open(Configuration.builder(directory.resolve(replica))
                .httpPort(0)
                .zooKeeper(cluster.address("zookeeper") + "/pando")
                .macro("replica", replica)
                .build());
    }

    private static void compare(ReplicaPair pando, ReplicaPair clickHouse) {
        System.out.printf(
                "Pando on Java %s beside ClickHouse %s, on %d cores. Pando syncs each insert to disk.%n%n%-44s %10s %10s %7s%n",
                Runtime.version(),
                HttpSql.run(clickHouse.written(), "SELECT version()"),
                Runtime.getRuntime().availableProcessors(),
                "",
                "Pando",
                "ClickHouse",
                "ratio");
        load(clickHouse, "warm_up", MANY_WRITERS);
        WarmUp.run(LONGEST_WARM_UP, round -> {
            load(pando, "warm_up_many_" + round, MANY_WRITERS);
            load(pando, "warm_up_one_" + round, 1);
            lags(pando, "warm_up_reads_" + round);
        });
        for (int writers : List.of(MANY_WRITERS, 1)) {
            Load ours = load(pando, "load_" + writers, writers);
            Load theirs = load(clickHouse, "load_" + writers, writers);
            report("inserts a second, writers: " + writers, ours.perSecond, theirs.perSecond);
            report("  % on the other replica at the end", ours.percentReplicated, theirs.percentReplicated);
        }
        double[] ours = lags(pando, "lag");
        double[] theirs = lags(clickHouse, "lag");
        report("acknowledged to visible on the other, p50 ms", ours[ours.length / 2], theirs[theirs.length / 2]);
        report("  p90 ms", ours[ours.length * 9 / 10], theirs[theirs.length * 9 / 10]);
        System.out.printf("%-44s %10d %10d%n", "  samples", ours.length, theirs.length);
    }

    private static Load load(ReplicaPair pair, String table, int writers) {
        pair.create(table);
        AtomicLong keys = new AtomicLong();
        AtomicLong acknowledged = new AtomicLong();
        long start = System.nanoTime();
        Runnable writer = () -> {
            while (!hasPassed(start, PHASE)) {
                acknowledged.addAndGet(pair.insert(table, keys.incrementAndGet()) ? 1 : 0);
            }
        };
        CompletableFuture.allOf(Stream.generate(
                                () -> CompletableFuture.runAsync(writer, work -> new Thread(work).start()))
                        .limit(writers)
                        .toArray(CompletableFuture<?>[]::new))
                .join();
        double seconds = millisecondsSince(start) / 1000;
        long replicated = ReplicaPair.count(pair.other(), table);
        long stored = ReplicaPair.count(pair.written(), table);
        if (stored != acknowledged.get()) {
            throw new IllegalStateException(
                    "%s acknowledged %s rows, and has %d".formatted(pair.written(), acknowledged, stored));
        }
        pair.detach(table);
        return new Load((double) stored / seconds, 100.0 * (double) replicated / (double) stored);
    }

    /** Returns the sorted milliseconds from each acknowledgement until a query on the other replica has shown the row. */
    private static double[] lags(ReplicaPair pair, String table) {
        pair.create(table);
        DoubleStream.Builder lags = DoubleStream.builder();
        long start = System.nanoTime();
        for (long rows = 0; !hasPassed(start, PHASE); ) {
            if (pair.insert(table, rows)) {
                rows++;
                long acknowledged = System.nanoTime();
                while (ReplicaPair.count(pair.other(), table) < rows) {
                    if (hasPassed(acknowledged, LONGEST_LAG)) {
                        throw new IllegalStateException(
                                "%s still lacks a row after %s".formatted(pair.other(), LONGEST_LAG));
                    }
                    LockSupport.parkNanos(POLL.toNanos());
                }
                lags.add(millisecondsSince(acknowledged));
            }
        }
        pair.detach(table);
        return lags.build().sorted().toArray();
    }

    private static boolean hasPassed(long startNanos, Duration duration) {
        return System.nanoTime() - startNanos > duration.toNanos();
    }

    private static void report(String name, double pando, double clickHouse) {
        System.out.printf(Locale.ROOT, "%-44s %10.1f %10.1f %7.2f%n", name, pando, clickHouse, pando / clickHouse);
    }

    private record Load(double perSecond, double percentReplicated) {}
}
