package dev.pando.benchmarks;

import static dev.pando.benchmarks.Samples.millisecondsSince;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.Address;
import dev.pando.testkit.Mode;
import dev.pando.testkit.TestCluster;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes through each scheme and aggregates on 2 x 2 nodes of Pando and of ClickHouse, in alternation, over HTTP and on
 * the same ZooKeeper. It fails if a replica ends with the wrong count, or if the answers differ.
 */
public final class Distribution {
    private static final List<String> NODES = List.of("s1r1", "s1r2", "s2r1", "s2r2");
    private static final int BULK_INSERTS = 4;
    private static final int BULK_ROWS = 500_000;
    private static final int SMALL_INSERTS = 200;
    private static final int SMALL_ROWS = 10;
    private static final int LOADS = 3;
    private static final int QUERY_RUNS = 15;

    private static final Duration LONGEST_WARM_UP = Duration.ofSeconds(75);

    private static final List<Map.Entry<String, String>> QUERIES = List.of(
            Map.entry("sums", "SELECT count(), sum(duration), max(id) FROM %s"),
            Map.entry("50 groups", "SELECT country, count(), sum(duration) FROM %s GROUP BY country ORDER BY country"),
            Map.entry(
                    "100,000 groups",
                    "SELECT counter, sum(duration) AS total FROM %s GROUP BY counter ORDER BY total DESC, counter LIMIT 10"),
            Map.entry("top 10 rows", "SELECT id, url FROM %s ORDER BY duration DESC, id LIMIT 10"));

    private final List<Address> pando;
    private final List<Address> clickHouse;
    private final Address zooKeeper;
    private int tables;

    private record Load(double acknowledged, double everywhere, double processor, double zooKeeperWrites) {}

    private Distribution(List<Address> pando, List<Address> clickHouse, Address zooKeeper) {
        this.pando = pando;
        this.clickHouse = clickHouse;
        this.zooKeeper = zooKeeper;
    }

    /** Takes the script that serves ClickHouse, an empty directory, and the first of the ports that the script uses. */
    public static void main(String[] arguments) throws IOException {
        Path directory = Path.of(arguments[1]);
        try (ClickHouseCluster theirs = new ClickHouseCluster(
                        Path.of(arguments[0]), directory.resolve("clickhouse"), Integer.parseInt(arguments[2]));
                TestCluster ours = TestCluster.builder()
                        .referenceTopology()
                        .mode(Mode.REAL)
                        .directory(directory.resolve("pando"))
                        .zooKeeper(theirs.address("zookeeper") + "/pando")
                        .start()) {
            new Distribution(
                            NODES.stream()
                                    .map(name -> ours.node(name).address())
                                    .toList(),
                            NODES.stream().map(theirs::address).toList(),
                            theirs.address("zookeeper"))
                    .run();
        }
    }

    private void run() {
        System.out.printf(
                "Pando on Java %s beside ClickHouse %s, on %d cores. Pando syncs each write to disk.%n%n%-52s %10s %10s %7s%n",
                Runtime.version(),
                HttpSql.run(clickHouse.get(0), "SELECT version()"),
                Runtime.getRuntime().availableProcessors(),
                "medians",
                "Pando",
                "ClickHouse",
                "ratio");
        List<byte[]> bulk = batches(BULK_INSERTS, BULK_ROWS);
        List<byte[]> small = batches(SMALL_INSERTS, SMALL_ROWS);
        WarmUp.run(LONGEST_WARM_UP, round -> {
            for (boolean isReplicated : List.of(false, true)) {
                load(pando, bulk, BULK_ROWS, isReplicated);
                load(pando, small, SMALL_ROWS, isReplicated);
            }
            try (ShardedTable table = filled(pando, bulk)) {
                for (int run = 0; run < QUERY_RUNS; run++) {
                    QUERIES.forEach(query -> table.query(query.getValue()));
                }
            }
        });
        for (boolean isReplicated : List.of(false, true)) {
            compareLoads(bulk, BULK_ROWS, isReplicated);
        }
        for (boolean isReplicated : List.of(false, true)) {
            compareLoads(small, SMALL_ROWS, isReplicated);
        }
        try (ShardedTable ours = filled(pando, bulk);
                ShardedTable theirs = filled(clickHouse, bulk)) {
            QUERIES.forEach(query -> compareQuery(query.getKey(), query.getValue(), ours, theirs));
        }
    }

    private void compareLoads(List<byte[]> batches, int rowsInBatch, boolean isReplicated) {

        List<Load> ours = new ArrayList<>();
        List<Load> theirs = new ArrayList<>();
        for (int run = 0; run < LOADS; run++) {
            ours.add(load(pando, batches, rowsInBatch, isReplicated));
            theirs.add(load(clickHouse, batches, rowsInBatch, isReplicated));
        }
        System.out.printf(
                Locale.ROOT,
                "%s, %d inserts of %,d rows%n",
                isReplicated ? "physical" : "logical",
                batches.size(),
                rowsInBatch);
        report("  acknowledged, ms", ours, theirs, Load::acknowledged);
        report("  on every replica, ms", ours, theirs, Load::everywhere);
        report("  CPU of all processes until then, ms", ours, theirs, Load::processor);
        report("  ZooKeeper write transactions until then", ours, theirs, Load::zooKeeperWrites);
    }

    private Load load(List<Address> nodes, List<byte[]> batches, int rowsInBatch, boolean isReplicated) {
        try (ShardedTable table = ShardedTable.create(nodes, "visits_" + ++tables, isReplicated)) {
            long writes = zooKeeperWrites();
            double processor = processorMilliseconds();
            long start = System.nanoTime();
            batches.forEach(table::insert);
            double acknowledged = millisecondsSince(start);
            table.awaitOnEveryReplica((long) batches.size() * rowsInBatch / 2);
            return new Load(acknowledged, millisecondsSince(start), processorMilliseconds() - processor, (double)
                    (zooKeeperWrites() - writes));
        }
    }

    private ShardedTable filled(List<Address> nodes, List<byte[]> bulk) {
        ShardedTable table = ShardedTable.create(nodes, "visits", /* isReplicated= */ false);
        bulk.forEach(table::insert);
        table.awaitOnEveryReplica((long) BULK_INSERTS * BULK_ROWS / 2);
        table.optimize();
        return table;
    }

    private static void compareQuery(String name, String sql, ShardedTable ours, ShardedTable theirs) {
        List<Double> ourTimes = new ArrayList<>();
        List<Double> theirTimes = new ArrayList<>();
        for (int run = 0; run < 2 * QUERY_RUNS; run++) {
            long start = System.nanoTime();
            String answer = ours.query(sql);
            ourTimes.add(millisecondsSince(start));
            start = System.nanoTime();
            String expected = theirs.query(sql);
            theirTimes.add(millisecondsSince(start));
            if (!answer.equals(expected)) {
                throw new IllegalStateException(
                        "For %s Pando answers%n%s%nand ClickHouse%n%s".formatted(name, answer, expected));
            }
        }
        report(
                "query: " + name + ", ms",
                ourTimes.subList(QUERY_RUNS, 2 * QUERY_RUNS),
                theirTimes.subList(QUERY_RUNS, 2 * QUERY_RUNS),
                time -> time);
    }

    /** Counts both engines, the client and ZooKeeper. The engine that is not being measured is idle. */
    private static double processorMilliseconds() {
        return Stream.concat(
                        Stream.of(ProcessHandle.current()),
                        ProcessHandle.current().descendants())
                .flatMap(process -> process.info().totalCpuDuration().stream())
                .mapToDouble(Duration::toMillis)
                .sum();
    }

    private long zooKeeperWrites() {
        try (Socket socket = new Socket(zooKeeper.host(), zooKeeper.port())) {
            socket.getOutputStream().write("srvr".getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> line.startsWith("Zxid: "))
                    .map(line -> Long.decode(line.substring("Zxid: ".length())))
                    .findFirst()
                    .orElseThrow();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<byte[]> batches(int count, int rows) {
        return IntStream.range(0, count)
                .mapToObj(batch -> ShardedTable.rows((long) batch * rows, rows))
                .toList();
    }

    private static <T> void report(String name, List<T> ours, List<T> theirs, ToDoubleFunction<T> measure) {
        double our = Samples.of(ours.stream().mapToDouble(measure)).median();
        double their = Samples.of(theirs.stream().mapToDouble(measure)).median();
        System.out.printf(
                Locale.ROOT,
                "%-52s %10.1f %10.1f %7s%n",
                name,
                our,
                their,
                their == 0 ? "" : String.format(Locale.ROOT, "%.2f", our / their));
    }
}
