package dev.pando.systemtests.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.ErrorCode;
import dev.pando.testkit.Client;
import dev.pando.testkit.TestNode;
import dev.pando.testkit.Work;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A replica that is behind the others, or cut off. */
class HeldReplicaTest extends ClusterTestBase {
    @BeforeEach
    void createTable() {
        create("t", REPLICATED, "s1r1", "s1r2");
        sql("s1r1", "INSERT INTO t VALUES (0, 1)");
        cluster.settle();
    }

    @Test
    void stoppedQueuesHideTheInsertsOfOthersButNotItsOwn() {
        sql("s1r2", "SYSTEM STOP REPLICATION QUEUES t");
        sql("s1r1", "INSERT INTO t VALUES (2, 10)");
        sql("s1r2", "INSERT INTO t VALUES (4, 100), (5, 1000)");
        assertThat(totals("s1r2", "t")).isEqualTo("3\t1101");

        sql("s1r2", "SYSTEM START REPLICATION QUEUES t");
        assertReplicasHold("t", 4, 1111);
    }

    @Test
    void stoppedQueuesNeverShowARetryBesideItsDroppedRows() {
        sql("s1r2", "SYSTEM STOP REPLICATION QUEUES t");
        sql("s1r1", "ALTER TABLE t DROP PARTITION 0");
        sql("s1r2", "INSERT INTO t VALUES (0, 1)");
        assertThatThrownBy(() -> totals("s1r2", "t")).hasMessageContaining("queues must be started");

        sql("s1r2", "SYSTEM START REPLICATION QUEUES t");
        assertReplicasHold("t", 1, 1);
    }

    @Test
    void aQueryThatMeetsARenameReadsTheNewTable() {
        cluster.node("s1r2").hold(Work.LOG);
        sql("s1r1", "ALTER TABLE t RENAME COLUMN v TO w");
        assertThat(sql(
                        "s1r2",
                        "SELECT * FROM t SETTINGS select_sequential_consistency = 1 FORMAT TabSeparatedWithNames"))
                .isEqualTo("k\tw\n0\t1");
    }

    @Test
    void aMergeThatFoundTheDiskFullIsMadeLaterWithNoPeer() {
        TestNode held = cluster.node("s1r2");
        held.hold(Work.MERGES);
        sql("s1r1", "INSERT INTO t VALUES (2, 10)");
        cluster.settle();
        sql("s1r1", "OPTIMIZE TABLE t FINAL");
        cluster.settle();
        String merged = parts("s1r1", "t");
        cluster.node("s1r1").stop();

        held.fillDisk();
        held.release(Work.MERGES);
        cluster.settle();
        assertThat(parts("s1r2", "t")).isNotEqualTo(merged);

        cluster.heal();
        cluster.settle();
        assertThat(parts("s1r2", "t")).isEqualTo(merged);
    }

    @Test
    void anInsertWaitsForZooKeeperAsLongAsItsRetriesSay() {
        cluster.zooKeeper().stop();
        Instant start = cluster.now();
        assertFails(
                ErrorCode.TABLE_IS_READ_ONLY,
                () -> sql("s1r1", "INSERT INTO t SETTINGS insert_keeper_max_retries = 0 VALUES (2, 10)"));
        assertThat(cluster.now()).isBefore(start.plusMillis(100));

        Client<?> patient = cluster.runClient(
                "patient", () -> sql("s1r1", "INSERT INTO t SETTINGS insert_keeper_max_retries = 20 VALUES (4, 100)"));
        cluster.advanceTime(Duration.ofSeconds(60));
        cluster.zooKeeper().start();
        patient.join();
        assertReplicasHold("t", 2, 101);
    }

    @Test
    void onlyAsynchronousInsertsShareParts() {
        cluster.executeOnAll("SYSTEM STOP MERGES");
        assertThat(partsOfEightInserts("async_insert = 0")).isEqualTo(8);
        assertThat(partsOfEightInserts("async_insert = 1, wait_for_async_insert = 0"))
                .isLessThan(8);
        assertReplicasHold("t", 17, 17);
    }

    private long partsOfEightInserts(String settings) {
        long before = parts("s1r1", "t").lines().count();
        String insert = "INSERT INTO t SETTINGS deduplicate_insert = 'disable', %s VALUES (0, 1)".formatted(settings);
        IntStream.range(0, 8)
                .mapToObj(number -> cluster.runClient("insert", () -> sql("s1r1", insert)))
                .toList()
                .forEach(Client::join);
        return parts("s1r1", "t").lines().count() - before;
    }
}
