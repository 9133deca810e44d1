package dev.pando.benchmarks;

import dev.pando.testkit.Mode;
import dev.pando.testkit.TestCluster;
import dev.pando.testkit.TestNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Sends the workload's CSV through each replication scheme, on 2 shards x 2 replicas in this JVM. It fails unless every
 * replica ends with the count and sums that ClickHouse finds for its shard in the same file, and the workload's queries give its answers.
 */
public final class BothSchemes {
    private static final String TOTALS =
            "SELECT count(), sum(VisitID), sum(DurationSec), sum(Revenue), sum(Age), sum(cityHash64(URL, Referer)) FROM visits";

    private final Workload workload;
    private final TestCluster cluster;
    private final Expected expected;

    /** What ClickHouse finds in the file: the totals of each shard, and the answer to each query. */
    private record Expected(List<String> totalsOfShards, Map<String, String> answers) {}

    private BothSchemes(Workload workload, TestCluster cluster, Expected expected) {
        this.workload = workload;
        this.cluster = cluster;
        this.expected = expected;
    }

    /** Takes the benchmarks' directory and the data directory. */
    public static void main(String[] arguments) throws IOException {
        Workload workload = new Workload(Path.of(arguments[0]), Path.of(arguments[1]));
        workload.inScratchDirectory(scratch -> {
            Expected expected = askClickHouse(workload, scratch.resolve("clickhouse"));
            System.out.printf(
                    "Four nodes and ZooKeeper in a heap of %d MB%n%s%n",
                    Runtime.getRuntime().maxMemory() >> 20, TOTALS);
            try (TestCluster cluster = TestCluster.builder()
                    .referenceTopology()
                    .mode(Mode.REAL)
                    .directory(scratch)
                    .start()) {
                BothSchemes schemes = new BothSchemes(workload, cluster, expected);
                schemes.run("logical_consistency_cluster", false);
                schemes.run("physical_consistency_cluster", true);
            }
        });
    }

    private static Expected askClickHouse(Workload workload, Path directory) throws IOException {
        try (Contender clickHouse = new ClickHouseContender(workload, directory)) {
            clickHouse.run(workload.schema());
            clickHouse.load("visits", workload.csv(), "CSVWithNames");
            Map<String, String> answers = new LinkedHashMap<>();
            for (String sql : workload.queries().values()) {
                answers.put(sql, clickHouse.run(sql).rows());
            }
            return new Expected(
                    List.of(
                            clickHouse.run(TOTALS + " WHERE CounterID % 2 = 0").rows(),
                            clickHouse.run(TOTALS + " WHERE CounterID % 2 = 1").rows()),
                    answers);
        }
    }

    private void run(String name, boolean isReplicated) throws IOException {
        Contender writer = new PandoContender(cluster.node("s1r1").pando());
        writer.run(workload.schema()
                .replace("CREATE TABLE visits", "CREATE TABLE visits ON CLUSTER " + name)
                .replace(
                        "MergeTree",
                        isReplicated ? "ReplicatedMergeTree('{namespace}/visits', '{replica}')" : "MergeTree"));
        writer.run("CREATE TABLE visits_all AS visits ENGINE = Distributed(%s, default, visits, CounterID)"
                .formatted(name));
        double acknowledged =
                writer.load("visits_all", workload.csv(), "CSVWithNames").milliseconds();
        double everywhere =
                acknowledged + writer.run("SYSTEM FLUSH DISTRIBUTED visits_all").milliseconds();
        if (isReplicated) {
            everywhere += writer.run("SYSTEM SYNC REPLICA ON CLUSTER " + name + " visits")
                    .milliseconds();
        }
        System.out.printf(
                Locale.ROOT,
                "%n%s: acknowledged after %.1f s, on every replica after %.1f s%n",
                name,
                acknowledged / 1000,
                everywhere / 1000);
        for (TestNode node : cluster.nodes()) {
            String totals = new PandoContender(node.pando()).run(TOTALS).rows();
            requireEqual(node.toString(), totals, expected.totalsOfShards().get(node.shard() - 1));
            System.out.print(node + " agrees with ClickHouse: " + totals);
        }
        for (Map.Entry<String, String> query : expected.answers().entrySet()) {
            String sql = query.getKey()
                    .replace("FROM visits", "FROM visits_all")
                    .replaceFirst(";?\\s*$", " SETTINGS distributed_product_mode = 'global'");
            requireEqual(sql, writer.run(sql).rows(), query.getValue());
        }
        System.out.println(expected.answers().size() + " queries through the Distributed table agree with ClickHouse");
        writer.run("DROP TABLE visits_all; DROP TABLE visits ON CLUSTER " + name);
    }

    private static void requireEqual(String source, String found, String wanted) {
        if (!found.equals(wanted)) {
            throw new IllegalStateException("%s gives %s, but ClickHouse finds %s".formatted(source, found, wanted));
        }
    }
}
