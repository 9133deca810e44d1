package dev.pando.systemtests.replication.hazard;

import static dev.pando.systemtests.replication.hazard.ReplicaSet.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.seam.Disk;
import dev.pando.testkit.Client;
import dev.pando.testkit.ClusterBuilder;
import dev.pando.testkit.PandoCluster;
import dev.pando.testkit.TestCluster;
import dev.pando.testkit.TestNode;
import dev.pando.testkit.Work;
import dev.pando.testkit.internal.seam.disk.SimulatedDisk;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PartHazardsTest {
    @PandoCluster
    void m2DamagedPartIsNeverReadShortAndIsFetchedAgain(TestCluster cluster) {
        ReplicaSet table = new ReplicaSet(cluster);
        table.insert("s1r1", 2);
        cluster.settle();
        TestNode victim = cluster.node("s1r2");
        victim.corruptPart("t", "all_0_0_0");
        victim.restart();
        cluster.partition("s1r2");

        for (int read = 0; read < 2; read++) {
            assertThatThrownBy(() -> table.keys("s1r2")).isInstanceOf(PandoException.class);
            cluster.advanceTime(Duration.ofSeconds(1));
        }
        assertFails(ErrorCode.NO_SUCH_DATA_PART, () -> table.sql("s1r2", "SELECT count() FROM t"));
        table.assertRecovers();
        assertThat(disk(victim).list(directory(victim).resolve("broken"))).hasSize(1);
    }

    @Test
    void m2DamagedStandInIsNeverReadShortThoughTheLogHasNotHeardOfIt() {
        try (TestCluster cluster = TestCluster.builder().replicas(2).start()) {
            ReplicaSet table = new ReplicaSet(cluster);
            cluster.settle();
            TestNode victim = cluster.node("s1r2");
            victim.hold(Work.MERGES);
            table.insert("s1r1");
            cluster.advanceTime(Duration.ofMillis(20));
            assertThat(table.keys("s1r2")).isEqualTo(table.acknowledged());
            cluster.partition("s1r2");
            table.sql("s1r1", "ALTER TABLE t UPDATE v = 1 WHERE 1");
            cluster.advanceTime(Duration.ofMillis(20));
            victim.corruptPart("t", "all_0_0_0");
            victim.release(Work.MERGES);

            for (int read = 0; read < 3; read++) {
                cluster.advanceTime(Duration.ofMillis(20));
                assertThatThrownBy(() -> table.sql("s1r2", "SELECT * FROM t")).isInstanceOf(PandoException.class);
            }
            table.assertRecovers();
        }
    }

    @PandoCluster
    void m2FlippedBitInAnyFileOfAPartGivesNoWrongAnswerAndIsMended(TestCluster cluster) {
        ReplicaSet table = new ReplicaSet(cluster, "ORDER BY k SETTINGS index_granularity = 16");
        table.sql("s1r1", "INSERT INTO t SELECT number, number FROM numbers(1000)");
        cluster.settle();
        TestNode victim = cluster.node("s1r2");
        Path parts = directory(victim).resolve("parts");
        Path part = parts.resolve(disk(victim).list(parts).get(0));
        String query = "SELECT count(), sum(k + v) FROM t WHERE k BETWEEN 1 AND 998";
        String right = table.sql("s1r1", query);
        int refusals = 0;

        for (String file : disk(victim).list(part)) {
            for (int eighths : List.of(0, 4, 7, 8)) {
                victim.stop();
                victim.unwrap(SimulatedDisk.class).corrupt(part.resolve(file), bytes -> {
                    bytes[(bytes.length - 1) * eighths / 8] ^= 1;
                    return bytes;
                });
                victim.start();
                try {
                    assertThat(victim.text(query)).as(file).isEqualTo(right);
                } catch (PandoException damageIsNamed) {
                    refusals++;
                }
                cluster.settle();
                assertThat(victim.text(query)).as(file).isEqualTo(right);
            }
        }
        assertThat(refusals).isPositive();
    }

    @PandoCluster
    void crashedReplicaDoesNotWaitOutItsOldSession(TestCluster cluster) {
        ReplicaSet table = new ReplicaSet(cluster);
        cluster.settle();
        cluster.node("s1r2").crash();
        table.insert("s1r1", 3);
        cluster.node("s1r2").start();
        cluster.advanceTime(Duration.ofSeconds(1));

        assertThat(table.keys("s1r2")).isEqualTo(table.acknowledged());
        assertThat(table.status("s1r2", "is_readonly")).isEqualTo("0");
        table.assertRecovers();
    }

    @PandoCluster
    void stoppedSendsAndPullsHoldPartsBackAndTheQueueSaysWhy(TestCluster cluster) {
        ReplicaSet table = new ReplicaSet(cluster);
        cluster.settle();
        table.sql("s1r1", "SYSTEM STOP REPLICATED SENDS t");
        table.sql("s1r2", "SYSTEM STOP PULLING REPLICATION LOG t");
        table.insert("s1r1");
        cluster.advanceTime(Duration.ofSeconds(5));
        String queue =
                "SELECT type, new_part_name, num_tries > 0, last_exception LIKE '%sends are stopped%' FROM system.replication_queue";
        assertThat(table.sql("s1r2", queue)).isEmpty();

        table.sql("s1r2", "SYSTEM START PULLING REPLICATION LOG t");
        cluster.advanceTime(Duration.ofSeconds(5));
        assertThat(table.sql("s1r2", queue)).isEqualTo("GET_PART\tall_0_0_0\t1\t1");

        table.sql("s1r1", "SYSTEM START REPLICATED SENDS t");
        table.sql("s1r2", "SYSTEM SYNC REPLICA t");
        assertThat(table.sql("s1r2", queue)).isEmpty();
        table.assertRecovers();
    }

    @PandoCluster
    void m2HundredsOfDamagedPartsAreFetchedAgain(TestCluster cluster) {
        ReplicaSet table = new ReplicaSet(cluster, "PARTITION BY k ORDER BY k");
        table.insert("s1r1", 200);
        cluster.settle();
        TestNode victim = cluster.node("s1r2");
        Path parts = directory(victim).resolve("parts");
        victim.stop();
        Disk disk = disk(victim);
        disk.list(parts)
                .forEach(part -> disk.list(parts.resolve(part))
                        .forEach(file ->
                                disk.create(parts.resolve(part).resolve(file)).close()));
        victim.start();

        assertThat(table.keys("s1r2")).isEqualTo(table.acknowledged());
        table.assertRecovers();
    }

    @ParameterizedTest
    @ValueSource(strings = {"journal", "parts", ""})
    void m2ReplicaThatLostItsFilesRecoversUnaided(String lost) {
        try (TestCluster cluster = TestCluster.builder().start()) {
            ReplicaSet table = new ReplicaSet(cluster);
            table.insert("s1r2", 3);
            cluster.settle();
            cluster.advanceTime(Duration.ofSeconds(10));
            TestNode victim = cluster.node("s1r2");
            Path directory = directory(victim);
            victim.crash();
            disk(victim).delete(directory.resolve(lost));
            victim.start();

            assertThat(table.keys("s1r2")).isEqualTo(table.acknowledged());
            table.assertRecovers();
        }
    }

    @PandoCluster
    void m4ReplicaOnAFullDiskCanDropToMakeRoom(TestCluster cluster) {
        ReplicaSet table = new ReplicaSet(cluster, "PARTITION BY k >= 1000 ORDER BY k");
        table.sql("s1r1", "INSERT INTO t SELECT 1000 + number, intHash64(number) FROM numbers(50000)");
        cluster.settle();
        cluster.node("s1r2").fillDisk();
        table.insert("s1r1");
        assertFails(ErrorCode.NOT_ENOUGH_SPACE, () -> table.insert("s1r2"));

        table.sql("s1r2", "ALTER TABLE t DROP PARTITION 1; SYSTEM SYNC REPLICA t");
        table.insert("s1r2");
        table.assertRecovers();
    }

    @PandoCluster(replicas = 3)
    void fetchPassesOverAPeerWhoseCopyIsDamaged(TestCluster cluster) {
        ReplicaSet table = new ReplicaSet(cluster);
        cluster.node("s1r3").stop();
        table.insert("s1r1");
        cluster.settle();
        cluster.node("s1r1").corruptPart("t", "all_0_0_0");
        table.assertRecovers();
    }

    @ParameterizedTest
    @ValueSource(strings = {"fetches", "sends"})
    void fetchKeepsToTheBandwidthOfEitherSide(String side) {
        try (TestCluster cluster = TestCluster.builder().start()) {
            ReplicaSet table = new ReplicaSet(
                    cluster, "ORDER BY k SETTINGS max_replicated_%s_network_bandwidth = 100000".formatted(side));
            table.sql("s1r1", "INSERT INTO t SELECT number, intHash64(number) FROM numbers(100000)");
            Instant start = cluster.now();

            table.sql("s1r2", "SYSTEM SYNC REPLICA t");

            long bytes = Long.parseLong(table.sql("s1r2", "SELECT bytes_on_disk FROM system.parts WHERE table = 't'"));
            assertThat(Duration.between(start, cluster.now()).toSeconds())
                    .isBetween(bytes / 100_000 - 2, bytes / 100_000 + 1);
        }
    }

    @PandoCluster
    void r4PartThatIsGoneForGoodIsCountedAndBlocksNothing(TestCluster cluster) {
        ReplicaSet table = new ReplicaSet(cluster);
        table.insert("s1r1");
        cluster.settle();
        cluster.partition("s1r2");
        long lost = table.insert("s1r2");
        cluster.node("s1r2").wipe();
        table.insert("s1r1");
        table.sql("s1r1", "ALTER TABLE t UPDATE v = 2 WHERE 1");
        cluster.advanceTime(Duration.ofHours(1));
        assertThat(table.status("s1r1", "queue_size, lost_part_count")).isEqualTo("1\t0");
        assertFails(
                ErrorCode.TIMEOUT_EXCEEDED, () -> table.sql("s1r1", "SET receive_timeout = 1; SYSTEM SYNC REPLICA t"));
        cluster.heal();
        cluster.node("s1r2").start();
        assertThatThrownBy(() -> table.sql("s1r2", table.createStatement()))
                .hasMessageContaining("SYSTEM DROP REPLICA");

        table.sql("s1r1", "SYSTEM DROP REPLICA 's1r2'; SYSTEM SYNC REPLICA t");
        cluster.settle();
        assertThat(table.status("s1r1", "lost_part_count, lost_parts")).isEqualTo("1\t['all_1_1_0']");
        assertThat(table.sql("s1r1", "OPTIMIZE TABLE t FINAL; SELECT count(), sum(v) FROM t"))
                .isEqualTo("2\t4");
        table.sql("s1r2", table.createStatement());
        // The lost block is no longer taken for a duplicate.
        table.insert("s1r2", lost, "insert_deduplicate = 1");
        table.assertRecovers();
    }

    @PandoCluster
    void r5MergesGoOnAroundPartsThatOnlyAStoppedReplicaHas(TestCluster cluster) {
        ReplicaSet table = new ReplicaSet(cluster);
        cluster.partition("s1r2");
        for (int round = 0; round < 2; round++) {
            table.insert("s1r1");
            table.insert("s1r2");
        }
        cluster.node("s1r2").stop();
        for (int minute = 0; minute < 150; minute++) {
            table.insert("s1r1");
            cluster.advanceTime(Duration.ofMinutes(1));
        }
        assertThat(table.partCount("s1r1")).isLessThan(20);
        table.assertRecovers();
    }

    @PandoCluster
    void r5InsertsAreRefusedAtThePartLimitUntilMergesRun(TestCluster cluster) {
        ReplicaSet table =
                new ReplicaSet(cluster, "ORDER BY k SETTINGS parts_to_delay_insert = 5, parts_to_throw_insert = 10");
        cluster.nodes().forEach(node -> node.hold(Work.MERGES));
        Instant start = cluster.now();
        table.insert("s1r1", 10);
        assertThat(cluster.now()).isAfter(start.plusSeconds(1));
        cluster.settle();
        assertFails(ErrorCode.TOO_MANY_PARTS, () -> table.insert("s1r2"));

        cluster.nodes().forEach(node -> node.release(Work.MERGES));
        cluster.settle();
        assertThat(table.partCount("s1r2")).isLessThan(5);
        table.assertRecovers();
    }

    @Test
    void r9ClocksZonesAndThreadsDoNotChangeAPartsBytes() {
        ClusterBuilder builder = TestCluster.builder()
                .configure((node, configuration) ->
                        configuration.timeZone(ZoneId.of(node.equals("s1r1") ? "UTC" : "Asia/Kathmandu")));
        try (TestCluster cluster = builder.start()) {
            cluster.executeOnAll("""
                    CREATE TABLE t (k UInt64, at DateTime DEFAULT now(), day Date DEFAULT toDate(at) TTL at + INTERVAL 1 HOUR)
                    ENGINE = ReplicatedMergeTree('/t', '{replica}') ORDER BY k TTL at + INTERVAL 1 DAY""");
            TestNode first = cluster.node("s1r1");
            TestNode second = cluster.node("s1r2");
            second.skewClock(Duration.ofHours(20));
            second.execute("SYSTEM STOP TTL MERGES");
            first.text(
                    "SET max_threads = 1; INSERT INTO t (k) SELECT number FROM numbers(20000); INSERT INTO t (k, at) VALUES (1, now() - 7200), (2, now() - 20000)");
            second.execute("INSERT INTO t (k) VALUES (3)");
            cluster.settle();
            assertFails(ErrorCode.BAD_ARGUMENTS, () -> first.execute("ALTER TABLE t DELETE WHERE rand() % 2 = 0"));

            first.text("ALTER TABLE t ADD COLUMN seen DateTime DEFAULT now(); OPTIMIZE TABLE t FINAL");
            cluster.settle();
            second.execute("ALTER TABLE t UPDATE day = toDate(now()) WHERE toHour(at) < 30");
            cluster.settle();

            String parts = "SELECT name, rows, hash_of_all_files FROM system.parts";
            assertThat(second.text(parts)).contains("\t20003\t").isEqualTo(first.text(parts));
            assertThat(second.text(
                            "SELECT countIf(event_type = 'MutatePart') > 0, countIf(error != 0) FROM system.part_log"))
                    .isEqualTo("1\t0");
        }
    }

    @PandoCluster
    void r9MergeThatGoesWrongOnOneReplicaIsFetchedAndReported(TestCluster cluster) {
        ReplicaSet table = new ReplicaSet(cluster);
        table.insert("s1r1", 2);
        cluster.settle();
        cluster.node("s1r2").corruptPart("t", "all_0_0_0");
        cluster.node("s1r2").restart();
        table.sql("s1r1", "OPTIMIZE TABLE t FINAL");
        cluster.settle();

        assertThat(
                        table.sql(
                                "s1r2",
                                "SELECT event_type, error != 0 FROM system.part_log WHERE part_name = 'all_0_1_1' ORDER BY error DESC"))
                .isEqualTo("MergeParts\t1\nDownloadPart\t0");
        table.assertRecovers();
    }

    @PandoCluster(replicas = 3)
    void r11ReplicasThatAreCreatedAfterAndDuringAltersGetTheSameSchema(TestCluster cluster) {
        ReplicaSet table = new ReplicaSet(cluster);
        table.sql("s1r2", "DROP TABLE t");
        table.sql("s1r3", "DROP TABLE t");
        table.insert("s1r1", 3);
        table.sql("s1r1", "ALTER TABLE t ADD COLUMN a Int8 DEFAULT 4; ALTER TABLE t RENAME COLUMN a TO b");
        assertThat(assertFails(ErrorCode.INCOMPATIBLE_COLUMNS, () -> table.sql("s1r2", table.createStatement())))
                .hasMessageContaining("b");
        String create = table.createStatement().replace("v Int64", "v Int64, b Int8 DEFAULT 4");
        table.sql("s1r2", create);

        Client<?> alters = cluster.runClient(
                "alters",
                () -> IntStream.range(0, 10)
                        .forEach(round -> table.sql(
                                "s1r2",
                                "ALTER TABLE t UPDATE v = v + 1 WHERE 1; ALTER TABLE t MODIFY SETTING parts_to_delay_insert = 50"
                                        + round)));
        table.sql("s1r3", create);
        alters.join();

        table.sql("s1r3", "ALTER TABLE t MODIFY COLUMN b Int64");
        table.assertRecovers();
        assertThat(cluster.nodes())
                .map(node -> node.text("SELECT toTypeName(b), b, v FROM t WHERE k = 0"))
                .containsOnly("Int64\t4\t11");
    }

    private static Path directory(TestNode node) {
        return Path.of(node.text("SELECT data_paths[1] FROM system.tables WHERE name = 't'"));
    }

    private static Disk disk(TestNode node) {
        return node.unwrap(SimulatedDisk.class).mount();
    }
}
