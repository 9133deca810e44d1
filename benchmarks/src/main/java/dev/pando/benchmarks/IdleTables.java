package dev.pando.benchmarks;

import com.sun.management.OperatingSystemMXBean;
import dev.pando.Configuration;
import dev.pando.Pando;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Counts one node's threads, and its CPU time while it is idle, with 10 replicated tables and with many. Each has one row. */
public final class IdleTables {
    private static final int FEW_TABLES = 10;
    /** For the JIT, and for the work that follows an insert. */
    private static final Duration SETTLING = Duration.ofSeconds(10);

    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private IdleTables() {}

    /** The threads of one name, and their CPU time during the interval. */
    private record Pool(int threads, double milliseconds) {
        static final Pool NONE = new Pool(0, 0);

        Pool plus(Pool other) {
            return new Pool(threads + other.threads, milliseconds + other.milliseconds);
        }
    }

    private record Idleness(Map<String, Pool> pools, int peakThreads, double processMilliseconds) {
        Pool total() {
            return pools.values().stream().reduce(Pool.NONE, Pool::plus);
        }
    }

    /** Takes an empty directory, the number of tables, and the seconds of each idle interval. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path directory = Path.of(arguments[0]);
        int tables = Integer.parseInt(arguments[1]);
        Duration interval = Duration.ofSeconds(Long.parseLong(arguments[2]));
        if (tables <= FEW_TABLES || interval.toSeconds() < 1) {
            throw new IllegalArgumentException(
                    "It takes more than %d tables, and at least a second".formatted(FEW_TABLES));
        }
        try (ZooKeeperProcess zooKeeper = new ZooKeeperProcess(directory.resolve("zookeeper"));
                Pando node = Pando.open(Configuration.builder(directory.resolve("pando"))
                        .zooKeeper(zooKeeper.address())
                        .listenHost("127.0.0.1")
                        .httpPort(0)
                        .build())) {
            create(node, 0, FEW_TABLES);
            Idleness few = watch(interval);
            create(node, FEW_TABLES, tables);
            Idleness many = watch(interval);
            report(few, many, tables, interval);
            // A node that had lost ZooKeeper would be idle too.
            String live = new PandoContender(node)
                    .run("SELECT count() FROM system.replicas WHERE NOT is_readonly")
                    .rows()
                    .strip();
            if (Integer.parseInt(live) != tables) {
                throw new IllegalStateException("Only %s of %d tables can be written".formatted(live, tables));
            }
        }
    }

    private static void create(Pando node, int from, int to) {
        for (int table = from; table < to; table++) {
            node.execute("CREATE TABLE t%d (k UInt32) ENGINE = ReplicatedMergeTree('/tables/t%1$d', 'r1') ORDER BY k"
                    .formatted(table));
            node.execute("INSERT INTO t%d VALUES (1)".formatted(table));
        }
    }

    private static Idleness watch(Duration interval) throws InterruptedException {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        Thread.sleep(SETTLING.toMillis());
        Map<Long, Long> before = new HashMap<>();
        for (long id : THREADS.getAllThreadIds()) {
            before.put(id, THREADS.getThreadCpuTime(id));
        }
        long processBefore = system.getProcessCpuTime();
        Thread.sleep(interval.toMillis());
        long processNanos = system.getProcessCpuTime() - processBefore;
        Map<String, Pool> pools = new TreeMap<>();
        for (ThreadInfo thread : THREADS.getThreadInfo(THREADS.getAllThreadIds())) {
            if (thread != null && thread.getThreadId() != Thread.currentThread().getId()) {
                long nanos =
                        THREADS.getThreadCpuTime(thread.getThreadId()) - before.getOrDefault(thread.getThreadId(), 0L);
                pools.merge(
                        thread.getThreadName().replaceAll("[-(]?[0-9].*", ""),
                        new Pool(1, (double) Math.max(0, nanos) / 1e6),
                        Pool::plus);
            }
        }
        return new Idleness(pools, THREADS.getPeakThreadCount(), (double) processNanos / 1e6);
    }

    private static void report(Idleness few, Idleness many, int tables, Duration interval) {
        System.out.printf(
                "%-40s %20s %20s%n",
                "threads, and CPU ms in %d idle seconds".formatted(interval.toSeconds()),
                FEW_TABLES + " tables",
                tables + " tables");
        Set<String> names = new TreeSet<>(few.pools().keySet());
        names.addAll(many.pools().keySet());
        names.forEach(name -> print(
                name, few.pools().getOrDefault(name, Pool.NONE), many.pools().getOrDefault(name, Pool.NONE)));
        print("all Java threads", few.total(), many.total());
        System.out.printf(
                Locale.ROOT,
                "%-40s %20.0f %20.0f%n",
                "CPU of the process, with JIT and GC",
                few.processMilliseconds(),
                many.processMilliseconds());
        System.out.printf(
                "%-40s %20d %20d%n", "most threads at any time so far", few.peakThreads(), many.peakThreads());
        System.out.printf(
                Locale.ROOT,
                "%nThreads: %.2f times as many, where the target is 1. Idle CPU: %.3f%% of a core, and %.3f%% with %d tables, where the target is none.%n",
                (double) many.total().threads() / few.total().threads(),
                100 * many.processMilliseconds() / (double) interval.toMillis(),
                100 * few.processMilliseconds() / (double) interval.toMillis(),
                FEW_TABLES);
    }

    private static void print(String name, Pool few, Pool many) {
        System.out.printf(
                Locale.ROOT,
                "%-40s %11d %8.1f %11d %8.1f%n",
                name,
                few.threads(),
                few.milliseconds(),
                many.threads(),
                many.milliseconds());
    }
}
