package dev.pando.systemtests.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.pando.Rows;
import dev.pando.core.PandoException;
import dev.pando.internal.node.Node;
import dev.pando.testkit.Mode;
import dev.pando.testkit.PandoCluster;
import dev.pando.testkit.TestCluster;
import dev.pando.testkit.TestNode;
import dev.pando.testkit.Work;
import dev.pando.testkit.internal.seam.network.SimulatedNetwork;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReadsTest {
    private static final String WHO = "SELECT any(getMacro('replica')) FROM d SETTINGS prefer_localhost_replica = 0, ";

    @PandoCluster(replicas = 3)
    void loadBalancingPicksTheReplica(TestCluster cluster) {
        TestNode node = create(cluster, "UInt64", "k").node("s1r3");
        node.text("INSERT INTO t VALUES (1)");
        cluster.settle();
        Function<String, List<String>> sixTimes = settings -> IntStream.range(0, 6)
                .mapToObj(time -> node.text(WHO + settings))
                .toList();

        assertThat(sixTimes.apply("prefer_localhost_replica = 1")).containsOnly("s1r3");
        assertThat(sixTimes.apply("load_balancing = 'in_order'")).containsOnly("s1r1");
        assertThat(sixTimes.apply("load_balancing = 'first_or_random', load_balancing_first_offset = 1"))
                .containsOnly("s1r2");
        assertThat(sixTimes.apply("load_balancing = 'round_robin'"))
                .containsExactly("s1r1", "s1r2", "s1r3", "s1r1", "s1r2", "s1r3");
        assertThat(Set.copyOf(sixTimes.apply("load_balancing = 'random'"))).hasSizeGreaterThan(1);

        cluster.node("s1r1").stop();
        assertThat(node.text(WHO + "load_balancing = 'in_order'")).isEqualTo("s1r2");
        cluster.node("s1r1").start();
        cluster.settle();
        assertThat(node.text("SELECT errors_count FROM system.clusters WHERE cluster = 'test_cluster'"))
                .isEqualTo("1\n0\n0");
        assertThat(node.text(WHO + "load_balancing = 'in_order'")).isEqualTo("s1r2");
        cluster.advanceTime(Duration.ofMinutes(1));
        assertThat(node.text(WHO + "load_balancing = 'in_order'")).isEqualTo("s1r1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"behind", "restarted", "new", "cut off"})
    void d6StaleReplicaIsPassedOver(String trouble) {
        try (TestCluster cluster = TestCluster.builder().start()) {
            TestNode stale = create(cluster, "UInt64", "k").node("s1r1");
            TestNode fresh = cluster.node("s1r2");
            fresh.hold(Work.PART_SENDS);
            if (trouble.equals("cut off")) {
                stale.cutFromZooKeeper();
            } else if (!trouble.equals("behind")) {
                stale.stop();
            }
            fresh.execute("INSERT INTO t VALUES (1)");
            if (trouble.equals("new")) {
                stale.wipe();
                stale.start();
                create(stale, "UInt64", "k");
            } else if (trouble.equals("restarted")) {
                stale.start();
            }
            cluster.advanceTime(Duration.ofSeconds(trouble.equals("behind") ? 301 : 1));

            assertThat(stale.text("SELECT count() FROM d")).isEqualTo("1");
            assertThat(fresh.text(
                            "SELECT count() FROM d SETTINGS prefer_localhost_replica = 0, load_balancing = 'in_order'"))
                    .isEqualTo("1");
            assertThat(stale.text("SELECT count() FROM d SETTINGS max_replica_delay_for_distributed_queries = 0"))
                    .isEqualTo("0");
            fresh.stop();
            assertThat(stale.text("SELECT count() FROM d")).isEqualTo("0");
            assertThatThrownBy(() -> stale.text(
                            "SELECT count() FROM d SETTINGS fallback_to_stale_replicas_for_distributed_queries = 0"))
                    .hasMessageContaining("ALL_REPLICAS_ARE_STALE");
        }
    }

    @PandoCluster(internalReplication = false)
    void replicaThatIsOwedRowsIsAskedLast(TestCluster cluster) {
        cluster.executeOnAll("CREATE TABLE t (k UInt8) ENGINE = MergeTree ORDER BY k");
        TestNode node = cluster.node("s1r2");
        node.execute("CREATE TABLE d AS t ENGINE = Distributed(test_cluster, default, t)");
        cluster.node("s1r1").stop();
        node.execute("INSERT INTO d VALUES (1)");
        cluster.advanceTime(Duration.ofSeconds(1));
        node.hold(Work.DELIVERIES);
        cluster.node("s1r1").start();

        assertThat(node.text(
                        "SELECT count() FROM d SETTINGS prefer_localhost_replica = 0, load_balancing = 'in_order'"))
                .isEqualTo("1");
    }

    @PandoCluster(
            shards = 3,
            replicas = 1,
            weights = {9, 0, 10})
    void d10SkippingShardsNeverChangesTheAnswer(TestCluster cluster) {
        TestNode node = cluster.node("s2r1");
        List<String> literals = List.of(
                "0",
                "5",
                "-1",
                "-128",
                "200",
                "-70000",
                "4294967295",
                "-9223372036854775808",
                "18446744073709551615",
                "'7'",
                "7.0",
                "toInt16(-1)");
        for (String type : List.of("Int8", "Int16", "Int32", "Int64", "UInt8", "UInt64")) {
            create(cluster, type, "k");
            for (String literal : literals) {
                node.execute("INSERT INTO d SETTINGS distributed_foreground_insert = 1 SELECT CAST(%s, '%s')"
                        .formatted(literal, type));
            }
            for (String literal : literals) {
                for (String form : List.of("k = %s", "k IN (%s)", "%s = k OR k IN (1, 5)", "k != %s")) {
                    String query = "SELECT count(), sum(k) FROM d WHERE " + form.formatted(literal);
                    assertThat(node.text(query + " SETTINGS optimize_skip_unused_shards = 1"))
                            .as("%s: %s", type, query)
                            .isEqualTo(node.text(query));
                }
            }
            cluster.nodes().forEach(each -> each.text("DROP TABLE d; DROP TABLE t"));
        }
    }

    @PandoCluster(shards = 2, replicas = 1)
    void factsOfTheNodeAreEachShardsOwn(TestCluster cluster) {
        TestNode node = create(cluster, "UInt64", "k + 1").node("s1r1");
        node.execute("INSERT INTO d SETTINGS distributed_foreground_insert = 1 SELECT * FROM numbers(10)");

        assertThat(node.text(
                        "SELECT k FROM d WHERE k = shardNum() ORDER BY k SETTINGS optimize_skip_unused_shards = 1"))
                .isEqualTo("1\n2");
        assertThat(
                        node.text(
                                "SELECT k FROM d JOIN numbers(3) AS n ON k = n.number AND k = shardNum() ORDER BY k SETTINGS optimize_skip_unused_shards = 1"))
                .isEqualTo("1\n2");
        assertThat(node.text(
                        "SELECT upper(getMacro('replica')), min(k) FROM d GROUP BY getMacro('replica') ORDER BY 2"))
                .isEqualTo("S2R1\t0\nS1R1\t1");
        assertThat(
                        node.text(
                                "SELECT count() FROM d GROUP BY hostName(), shardNum() HAVING hostName() != '' AND shardNum() > 1"))
                .isEqualTo("5");
    }

    @PandoCluster(shards = 2, replicas = 1)
    void shardThatLacksAnotherTableOfTheQueryIsNotSkipped(TestCluster cluster) {
        TestNode node = create(cluster, "UInt64", "k").node("s1r1");
        node.execute("INSERT INTO d SETTINGS distributed_foreground_insert = 1 SELECT * FROM numbers(10)");
        node.execute("CREATE VIEW picks AS SELECT number FROM numbers(4)");
        String skipping = "SET skip_unavailable_shards = 1; ";

        assertThatThrownBy(() -> node.text(skipping + "SELECT count() FROM d WHERE k IN picks"))
                .hasMessageContainingAll("UNKNOWN_TABLE", "picks");
        cluster.node("s2r1").execute("DROP TABLE t");
        assertThat(node.text(skipping + "SELECT count() FROM d")).isEqualTo("5");
    }

    @PandoCluster(shards = 2, replicas = 1)
    void shardThatIsDownIsSkippedOnlyIfUnusedOrAllowed(TestCluster cluster) {
        TestNode node = create(cluster, "UInt64", "k + 2").node("s1r1");
        node.text(
                "INSERT INTO d SETTINGS distributed_foreground_insert = 1 SELECT * FROM numbers(10); CREATE VIEW v AS SELECT k AS key FROM d");
        assertThat(node.text("SELECT _shard_num, sum(k), any(shardNum()) FROM d GROUP BY 1 ORDER BY 1"))
                .isEqualTo("1\t20\t1\n2\t25\t2");
        cluster.node("s2r1").stop();

        assertThatThrownBy(() -> node.text("SELECT count() FROM d"))
                .hasMessageContaining("ALL_CONNECTION_TRIES_FAILED");
        assertThat(node.text("SELECT count() FROM d SETTINGS skip_unavailable_shards = 1"))
                .isEqualTo("5");
        String skipping = "SET optimize_skip_unused_shards = 1, force_optimize_skip_unused_shards = 1; ";
        assertThat(node.text(
                        skipping + "SELECT sum(k) FROM d WHERE k IN (2, 4) AND k > 0; SELECT * FROM v WHERE key = 6"))
                .isEqualTo("6\n6");
        assertThatThrownBy(() -> node.text(skipping + "SELECT count() FROM d WHERE k > 2"))
                .hasMessageContaining("UNABLE_TO_SKIP_UNUSED_SHARDS");
        assertThatThrownBy(() ->
                        node.text(skipping + "SELECT count() FROM d WHERE k = 1 SETTINGS skip_unavailable_shards = 1"))
                .hasMessageContaining("ALL_CONNECTION_TRIES_FAILED");
    }

    @PandoCluster(shards = 2)
    void bytesSentForALowCardinalityGroupByDoNotGrowWithTheRows(TestCluster cluster) {
        cluster.executeOnAll("CREATE TABLE visits (id UInt64, country String) ORDER BY id");
        TestNode asker = cluster.node("s1r1");
        asker.execute(
                "CREATE TABLE all_visits AS visits ENGINE = Distributed(logical_consistency_cluster, default, visits, id)");
        SimulatedNetwork network = cluster.unwrap(SimulatedNetwork.class);
        ToLongFunction<String> bytesOf = query -> {
            long before = network.replyBytes();
            asker.query(query);
            return network.replyBytes() - before;
        };
        List<Long> grouped = new ArrayList<>();
        List<Long> whole = new ArrayList<>();
        for (int rows : List.of(500, 50_000)) {
            asker.execute(
                    "INSERT INTO all_visits SETTINGS distributed_foreground_insert = 1 SELECT intHash64(number), toString(number % 7) FROM numbers(?)",
                    rows);
            grouped.add(
                    bytesOf.applyAsLong("SELECT country, count(), sum(id), max(id) FROM all_visits GROUP BY country"));
            whole.add(bytesOf.applyAsLong("SELECT id FROM all_visits ORDER BY id LIMIT 1 OFFSET 50000"));
        }

        // Only the counts are longer.
        assertThat(grouped.get(1)).isPositive().isLessThan(grouped.get(0) + 64).isLessThan(1000);
        assertThat(whole.get(1)).as("what grows with the rows is seen to").isGreaterThan(50 * whole.get(0));
    }

    @PandoCluster(shards = 2)
    void clusterFunctionsNeedNoTableHere(TestCluster cluster) {
        TestNode node = create(cluster, "UInt64", "k").node("s1r1");
        node.execute("INSERT INTO d SELECT * FROM numbers(4)");
        cluster.settle();
        node.text("DROP TABLE d; DROP TABLE t");

        assertThat(
                        node.text(
                                "SELECT sum(k) FROM cluster(test_cluster, default.t); SELECT count() FROM cluster('test_cluster', currentDatabase(), 't', k)"))
                .isEqualTo("6\n4");
        assertThat(node.text("SELECT getMacro('replica') AS name FROM clusterAllReplicas(test_cluster) ORDER BY name"))
                .isEqualTo("s1r1\ns1r2\ns2r1\ns2r2");
        assertThat(node.text("SELECT count() FROM clusterAllReplicas(test_cluster, system.replicas)"))
                .isEqualTo("3");
        assertThat(node.text(
                        "SELECT count() FROM numbers(3) AS n JOIN cluster(test_cluster, t) AS c ON n.number = c.k"))
                .isEqualTo("3");
        assertThatThrownBy(() -> node.text("SELECT 1 FROM cluster(test_cluster, missing)"))
                .hasMessageContaining("UNKNOWN_TABLE");
        assertThatThrownBy(() -> node.text("SELECT 1 FROM cluster(missing, t)"))
                .hasMessageContaining("CLUSTER_DOESNT_EXIST");
    }

    @PandoCluster(shards = 2, replicas = 1, modes = Mode.REAL)
    void replicaThatDiesInMidQueryFailsIt(TestCluster cluster) {
        cluster.node("s1r1").execute("CREATE VIEW v AS SELECT number FROM numbers(0)");
        cluster.node("s2r1").execute("CREATE VIEW v AS SELECT number FROM numbers(3000000)");
        try (Rows rows = cluster.node("s1r1").pando().query("SELECT intHash64(number) FROM cluster(test_cluster, v)")) {
            assertThat(rows.next()).isTrue();
            cluster.node("s2r1").crash();
            assertThatThrownBy(() -> {
                        while (rows.next()) {}
                    })
                    .isInstanceOf(PandoException.class)
                    .hasMessageContaining(cluster.node("s2r1").address().toString());
        }
    }

    /** The first replica's share would never end by itself. */
    @PandoCluster(replicas = 3)
    void replicaThatIsClosingBeforeItsFirstBlockIsReplaced(TestCluster cluster) {
        TestNode closing = cluster.node("s1r1");
        closing.execute("CREATE VIEW v AS SELECT number FROM system.numbers WHERE sleep(0.1) + number + 1 = 0");
        cluster.node("s1r2").execute("CREATE VIEW v AS SELECT number FROM numbers(3)");
        var asker = cluster.startClient(
                "asker",
                () -> cluster.node("s1r3")
                        .text(
                                "SELECT count() FROM cluster(test_cluster, v) SETTINGS prefer_localhost_replica = 0, load_balancing = 'in_order'"));
        cluster.advanceTime(Duration.ofSeconds(1));
        assertThat(closing.text("SELECT count() FROM system.processes"))
                .as("the share, and this query")
                .isEqualTo("2");

        // Only the first step of closing, or the connection might break before the share has failed.
        closing.unwrap(Node.class).services().processes().cancelAll();

        assertThat(asker.join()).isEqualTo("3");
    }

    /** The second shard's share would never end by itself. */
    @PandoCluster(shards = 2, replicas = 1, modes = Mode.REAL)
    void endOfAQueryReachesItsShards(TestCluster cluster) {
        cluster.node("s1r1").execute("CREATE VIEW v AS SELECT number FROM numbers(1)");
        cluster.node("s2r1").execute("CREATE VIEW v AS SELECT number FROM system.numbers WHERE number + 1 = 0");

        assertThat(cluster.node("s1r1").text("SELECT * FROM cluster(test_cluster, v) LIMIT 1"))
                .isEqualTo("0");
        await().until(() -> Thread.getAllStackTraces().values().stream()
                .flatMap(Stream::of)
                .noneMatch(frame -> frame.getMethodName().equals("answerQuery")));
    }

    private static TestCluster create(TestCluster cluster, String type, String key) {
        cluster.nodes().forEach(node -> create(node, type, key));
        return cluster;
    }

    private static void create(TestNode node, String type, String key) {
        node.execute("CREATE TABLE t (k %s) ENGINE = ReplicatedMergeTree('/{shard}/t', '{replica}') ORDER BY k"
                .formatted(type));
        node.execute("CREATE TABLE d AS t ENGINE = Distributed(test_cluster, default, t, %s)".formatted(key));
    }
}
