package dev.pando.systemtests.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.pando.core.Address;
import dev.pando.testkit.Mode;
import dev.pando.testkit.TestCluster;
import dev.pando.testkit.TestNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.zookeeper.client.FourLetterWordMain;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What two replicas with merges on cost, and ON CLUSTER with four hosts, by the counters of the ZooKeeper server itself. */
class ZooKeeperTrafficTest {
    private static final Logger LOG = LoggerFactory.getLogger(ZooKeeperTrafficTest.class);

    /** The sessions are so long that no ping falls into a test. */
    private final TestCluster cluster = TestCluster.builder()
            .mode(Mode.REAL)
            .shards(2)
            .configure((name, node) -> node.zooKeeperSessionTimeout(Duration.ofHours(1)))
            .start();

    private final TestNode writer = cluster.node("s1r1");

    private record Counters(long requests, long writes, long nodes) {}

    @AfterEach
    void stop() {
        cluster.close();
    }

    @Test
    void aSmallInsertTakesAtMostOneAndAHalfWrites() {
        create("ORDER BY k");
        int inserts = 100;

        // Waiting for each row on the other replica leaves nothing a chance to share an append.
        long writes = writesOf("100 paced inserts", () -> {
            for (int key = 0; key < inserts; key++) {
                writer.execute("INSERT INTO t VALUES (?, 'a')", key);
                cluster.settle();
            }
        });

        assertThat(writes).isBetween((long) inserts, inserts * 3L / 2);
        assertThat(parts()).as("merges have run").isLessThan(inserts / 4);
    }

    @Test
    void aMutationOfTenPartsTakesAtMostFiveWritesAndANewColumnOne() {
        create("PARTITION BY k ORDER BY k");
        writer.execute("INSERT INTO t SELECT number, 'a' FROM numbers(10)");
        assertThat(parts()).isEqualTo(10);

        assertThat(writesOf("a mutation of 10 parts", () -> writer.execute("ALTER TABLE t UPDATE v = 'b' WHERE 1")))
                .isBetween(2L, 5L);
        assertThat(cluster.node("s1r2").text("SELECT countIf(v = 'b') FROM t")).isEqualTo("10");
        assertThat(writesOf("ADD COLUMN", () -> writer.execute("ALTER TABLE t ADD COLUMN w UInt8")))
                .isEqualTo(1);
    }

    @Test
    void createOnFourHostsTakesAtMostSixWritesAndTwentyIfReplicated() {
        String create = "CREATE TABLE %s ON CLUSTER test_cluster (k UInt64) ENGINE = %s ORDER BY k";
        assertThat(writesOf("a plain CREATE ON CLUSTER", () -> writer.execute(create.formatted("plain", "MergeTree"))))
                .isBetween(2L, 6L);
        assertThat(writesOf(
                        "a replicated CREATE ON CLUSTER",
                        () -> writer.execute(create.formatted("replicated", "ReplicatedMergeTree"))))
                .isBetween(8L, 20L);
    }

    @Test
    void anIdleTableSendsNothing() {
        create("ORDER BY k");
        writer.execute("INSERT INTO t VALUES (1, 'a')");
        comeToRest();
        long before = counters().requests;
        AtomicLong looks = new AtomicLong();

        // A day passes on the nodes' clocks at each look, which is itself a request.
        await().during(Duration.ofSeconds(1))
                .atMost(Duration.ofSeconds(30))
                .failFast(() -> {
                    cluster.advanceTime(Duration.ofDays(1));
                    assertThat(counters().requests - before).isEqualTo(looks.incrementAndGet());
                })
                .until(() -> looks.get() > 1);
    }

    @Test
    void theNodesDoNotGrowWithTheParts() {
        create("PARTITION BY k ORDER BY k SETTINGS max_replicated_logs_to_keep = 10");
        List<Long> nodes = new ArrayList<>();

        for (int key = 0; key < 45; key++) {
            writer.execute("INSERT INTO t VALUES (?, 'a')", key);
            cluster.settle();
            nodes.add(counters().nodes);
        }

        LOG.info("Nodes after each insert: {}", nodes);
        assertThat(parts()).isEqualTo(45);
        assertThat(Collections.max(nodes.subList(20, 45))).isLessThanOrEqualTo(Collections.max(nodes.subList(0, 20)));
    }

    private void create(String clauses) {
        Stream.of("s1r1", "s1r2")
                .forEach(node -> cluster.node(node)
                        .execute("CREATE TABLE t (k UInt64, v String) ENGINE = ReplicatedMergeTree('/t', '{replica}') "
                                + clauses));
    }

    private int parts() {
        return Integer.parseInt(writer.text("SELECT count() FROM system.parts WHERE active AND table = 't'"));
    }

    /** Counts the write transactions of some work and of all that follows from it. Refused ones count too. */
    private long writesOf(String name, Runnable work) {
        comeToRest();
        Counters before = counters();
        work.run();
        comeToRest();
        long writes = counters().writes - before.writes;
        LOG.info("Write transactions for {}: {}", name, writes);
        return writes;
    }

    /** A replica puts off telling which parts it holds, in the hope of an append to share. */
    private void comeToRest() {
        cluster.settle();
        cluster.advanceTime(Duration.ofMinutes(1));
        cluster.settle();
    }

    private Counters counters() {
        Address server = Address.parse(cluster.zooKeeper().connectString());
        try {
            String status = FourLetterWordMain.send4LetterWord(server.host(), server.port(), "srvr");
            return new Counters(counter(status, "Received"), counter(status, "Zxid"), counter(status, "Node count"));
        } catch (Exception e) {
            throw new AssertionError("ZooKeeper does not answer srvr", e);
        }
    }

    private static long counter(String status, String name) {
        return status.lines()
                .filter(line -> line.startsWith(name + ": "))
                .map(line -> Long.decode(line.substring(name.length() + 2)))
                .findFirst()
                .orElseThrow();
    }
}
