package dev.pando.systemtests.replication.hazard;

import static dev.pando.systemtests.replication.hazard.ReplicaSet.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.testkit.Client;
import dev.pando.testkit.PandoCluster;
import dev.pando.testkit.TestCluster;
import dev.pando.testkit.Work;
import dev.pando.testkit.internal.seam.keeper.SimulatedKeeper;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ZooKeeperHazardsTest {
    @PandoCluster
    void r2SessionsThatExpireUnderLoadComeBack(TestCluster cluster) {
        ReplicaSet table = new ReplicaSet(cluster);
        List<Client<?>> writers = cluster.nodes().stream()
                .<Client<?>>map(node -> cluster.runClient("writer", () -> {
                    for (int row = 0; row < 40; row++) {
                        insertUntilAcknowledged(cluster, table, node.name());
                    }
                }))
                .toList();
        for (int expiry = 0; expiry < 30; expiry++) {
            cluster.nodes().get(expiry % 2).expireSession();
            cluster.advanceTime(Duration.ofMillis(7L * expiry));
        }
        writers.forEach(Client::join);
        assertThat(table.acknowledged()).hasSize(80);
        table.assertRecovers();
    }

    @PandoCluster
    void r2NodeThatStartsWithoutZooKeeperReadsAndSaysWhyItCannotWrite(TestCluster cluster) {
        ReplicaSet table = new ReplicaSet(cluster);
        table.insert("s1r1");
        cluster.zooKeeper().stop();
        cluster.node("s1r1").restart();

        assertThat(table.keys("s1r1")).isEqualTo(table.acknowledged());
        Instant start = cluster.now();
        assertThat(assertFails(ErrorCode.TABLE_IS_READ_ONLY, () -> table.insert("s1r1")))
                .hasMessageContaining("ZooKeeper");
        assertThat(cluster.now()).isBefore(start.plusSeconds(31));
        assertThat(table.status("s1r1", "is_readonly, zookeeper_exception"))
                .startsWith("1\t")
                .contains("ZooKeeper");
        table.assertRecovers();
    }

    @ParameterizedTest
    @ValueSource(strings = {"s1r1 s1r2 s1r3", "s1r3 s1r3 s1r2 s1r1 s1r2"})
    void r3RestoreInAnyOrderLosesAndDoublesNothing(String order) {
        try (TestCluster cluster = TestCluster.builder().replicas(3).start()) {
            ReplicaSet table = new ReplicaSet(cluster);
            table.insert("s1r1", 3);
            cluster.settle();
            cluster.node("s1r3").hold(Work.LOG);
            cluster.node("s1r1").hold(Work.FETCHES);
            long key = table.insert("s1r2");
            cluster.zooKeeper().empty();
            assertFails(ErrorCode.TABLE_IS_READ_ONLY, () -> table.insert("s1r2"));
            assertThat(table.keys("s1r2")).isEqualTo(table.acknowledged());

            cluster.node("s1r3").release(Work.LOG);
            Stream.of(order.split(" ")).forEach(node -> table.sql(node, "SYSTEM RESTORE REPLICA t"));
            table.insert("s1r3", key, "insert_deduplicate = 1");
            table.assertRecovers();
        }
    }

    @PandoCluster
    void r3ReplicaThatWasDownDuringARestoreBringsItsOwnRowsBack(TestCluster cluster) {
        ReplicaSet table = new ReplicaSet(cluster);
        table.insert("s1r1");
        cluster.settle();
        cluster.node("s1r1").stop();
        table.insert("s1r2", 2);
        cluster.node("s1r2").stop();
        cluster.zooKeeper().empty();

        cluster.node("s1r1").start();
        table.sql("s1r1", "SYSTEM RESTORE REPLICA t");
        table.insert("s1r1");
        cluster.node("s1r2").start();
        table.sql("s1r2", "SYSTEM RESTORE REPLICA t");
        table.assertRecovers();
    }

    @PandoCluster
    void r3ReplicaThatZooKeeperNoLongerListsIsRestoredWithItsRows(TestCluster cluster) {
        ReplicaSet table = new ReplicaSet(cluster);
        table.insert("s1r1");
        cluster.settle();
        cluster.node("s1r1").hold(Work.FETCHES);
        table.insert("s1r2");
        cluster.node("s1r2").stop();
        table.sql("s1r1", "SYSTEM DROP REPLICA 's1r2' FROM TABLE t; SYSTEM START FETCHES");
        cluster.settle();

        cluster.node("s1r2").start();
        assertFails(ErrorCode.TABLE_IS_READ_ONLY, () -> table.insert("s1r2"));
        assertThat(table.keys("s1r2")).isEqualTo(table.acknowledged());
        // Its own part was given up with it, and the user may have inserted those rows again.
        assertThat(assertFails(ErrorCode.UNFINISHED, () -> table.sql("s1r2", "SYSTEM RESTORE REPLICA t")))
                .hasMessageContaining("all_1_1_0");
        table.sql("s1r2", "SYSTEM RESTORE REPLICA t; ALTER TABLE t ATTACH PART 'all_1_1_0'");
        table.assertRecovers();
    }

    @PandoCluster
    void r12ReplicaRejoinsALogThatWasTrimmedPastIt(TestCluster cluster) {
        ReplicaSet table =
                new ReplicaSet(cluster, "PARTITION BY k % 2 ORDER BY k SETTINGS max_replicated_logs_to_keep = 10");
        table.insert("s1r2", 4);
        cluster.settle();
        cluster.node("s1r2").stop();
        table.sql(
                "s1r1",
                "ALTER TABLE t DROP PARTITION 1; ALTER TABLE t ADD COLUMN w Int8 DEFAULT 5; ALTER TABLE t UPDATE v = 9 WHERE 1");
        table.forget(key -> key % 2 == 1);
        table.insert("s1r1", 60);

        assertThat(Integer.parseInt(table.sql("s1r1", "SELECT uniqExact(log_index) FROM system.replication_log")))
                .isBetween(1, 10);
        table.assertRecovers();
        assertThat(table.sql("s1r2", "SELECT k, v, w FROM t WHERE k < 4 ORDER BY k"))
                .isEqualTo("0\t9\t5\n2\t9\t5");
    }

    @PandoCluster
    void r13NodesAndWatchesStayBoundedWhilePartitionsAndTablesComeAndGo(TestCluster cluster) {
        ReplicaSet table =
                new ReplicaSet(cluster, "PARTITION BY k ORDER BY k SETTINGS max_replicated_logs_to_keep = 10");
        SimulatedKeeper keeper = cluster.unwrap(SimulatedKeeper.class);
        cluster.settle();
        SimulatedKeeper.Counters before = keeper.counters();
        cluster.node("s1r2").stop();

        for (int round = 0; round < 20; round++) {
            table.sql(
                    "s1r1",
                    "INSERT INTO t SELECT %d + number, 1 FROM numbers(100); TRUNCATE TABLE t".formatted(100 * round));
        }
        for (int round = 0; round < 200; round++) {
            table.sql(
                    "s1r1",
                    "CREATE TABLE brief (k UInt8) ENGINE = ReplicatedMergeTree('/brief%d', 'r') ORDER BY k; DROP TABLE brief"
                            .formatted(round));
        }

        cluster.settle();
        assertThat(keeper.counters().nodes()).isLessThanOrEqualTo(before.nodes() + 10);
        assertThat(keeper.counters().watches()).isLessThanOrEqualTo(before.watches());
        assertThat(table.sql("s1r1", "SELECT name FROM system.zookeeper WHERE path = '/'"))
                .contains("t")
                .doesNotContain("brief");
        table.assertRecovers();
    }

    /** The simulated ZooKeeper, like the real binding, refuses a request over the limit. */
    @PandoCluster
    void r15LargeChangesAndCheckpointsAreSplit(TestCluster cluster) {
        ReplicaSet table =
                new ReplicaSet(cluster, "PARTITION BY k ORDER BY k SETTINGS max_replicated_logs_to_keep = 100");
        cluster.node("s1r2").stop();
        table.sql(
                "s1r1",
                "INSERT INTO t SELECT number, 1 FROM numbers(10000) SETTINGS max_partitions_per_insert_block = 10000");
        table.sql("s1r1", "ALTER TABLE t UPDATE v = 2 WHERE k = 5 SETTINGS mutations_sync = 1");
        IntStream.range(0, 50).forEach(barrier -> table.sql("s1r1", "SYSTEM SYNC REPLICA t PULL"));
        String checkpoints = table.sql(
                "s1r1",
                "SELECT '/t/' || name || '/checkpoints' FROM system.zookeeper WHERE path = '/t' AND name != 'pando-log'");
        assertThat(table.sql(
                        "s1r1",
                        "SELECT sum(dataLength) > 524288, max(dataLength) < 524288 FROM system.zookeeper WHERE path = '%s'"
                                .formatted(checkpoints)))
                .isEqualTo("1\t1");
        assertThat(table.sql("s1r1", "SELECT sum(v) FROM t; TRUNCATE TABLE t")).isEqualTo("10001");
        table.assertRecovers();
    }

    @PandoCluster
    void r15MutationWithALongListRunsAndALongerOneIsRefused(TestCluster cluster) {
        ReplicaSet table = new ReplicaSet(cluster);
        table.insert("s1r1", 2);
        IntFunction<String> delete = items -> """
ALTER TABLE t DELETE WHERE toString(k) IN (SELECT repeat('x', 10000 * (number != 1)) || toString(number) FROM numbers(%d))
SETTINGS mutations_sync = 2""".formatted(items);

        assertThat(assertFails(ErrorCode.BAD_ARGUMENTS, () -> table.sql("s1r1", delete.apply(1500))))
                .hasMessageContaining("at most");
        table.sql("s1r1", delete.apply(200));
        table.forget(key -> key == 1);
        table.assertRecovers();
    }

    private static void insertUntilAcknowledged(TestCluster cluster, ReplicaSet table, String node) {
        long key = table.newKey();
        while (true) {
            try {
                table.insert(node, key, "insert_deduplicate = 1");
                return;
            } catch (PandoException e) {
                assertThat(e.code()).isIn(ErrorCode.TABLE_IS_READ_ONLY, ErrorCode.UNKNOWN_STATUS_OF_INSERT);
                cluster.advanceTime(Duration.ofMillis(20));
            }
        }
    }

    @PandoCluster(shards = 1, replicas = 2)
    void anEvictedReplicasRowsOutliveTheLossOfTheOtherDisk(TestCluster cluster) {
        ReplicaSet replicas = new ReplicaSet(cluster, "ORDER BY k SETTINGS max_replicated_logs_to_keep = 4");
        replicas.insert("s1r1", 3);
        cluster.settle();
        cluster.node("s1r1").stop();
        for (int round = 0; round < 3; round++) {
            replicas.insert("s1r2", 5);
            replicas.sql("s1r2", "OPTIMIZE TABLE t FINAL");
        }
        replicas.sql("s1r2", "ALTER TABLE t DELETE WHERE k = 1 SETTINGS mutations_sync = 1");
        assertThat(replicas.sql("s1r2", "SELECT count() FROM system.parts WHERE table = 't' AND active"))
                .isEqualTo("1");
        cluster.node("s1r2").stop();
        cluster.node("s1r2").wipe();

        cluster.node("s1r1").start();
        replicas.sql("s1r1", "SYSTEM DROP REPLICA 's1r2'; SYSTEM SYNC REPLICA t");
        cluster.settle();

        assertThat(replicas.keys("s1r1")).containsExactly(0L, 2L);
        assertThat(replicas.status("s1r1", "lost_part_count")).isEqualTo("1");
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void r3RestoreDoesNotTakeAStaleReadForALogThatWasRolledBack(long seed) {
        try (TestCluster cluster = TestCluster.builder().replicas(2).seed(seed).start()) {
            ReplicaSet table = new ReplicaSet(cluster);
            cluster.node("s1r2").stop();
            table.sql("s1r1", "SYSTEM DROP REPLICA 's1r2' FROM TABLE t");
            cluster.node("s1r2").start();
            assertFails(ErrorCode.TABLE_IS_READ_ONLY, () -> table.insert("s1r2"));
            table.insert("s1r1", 5);
            cluster.unwrap(SimulatedKeeper.class).setFaults(call -> SimulatedKeeper.Fault.STALE_READ);
            table.sql("s1r2", "SYSTEM RESTORE REPLICA t");
            table.insert("s1r1");
            table.assertRecovers();
        }
    }
}
