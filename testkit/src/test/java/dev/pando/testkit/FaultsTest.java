package dev.pando.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.PandoException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;

class FaultsTest {
    private TestCluster cluster;
    private TestNode first;
    private TestNode second;

    @Retention(RetentionPolicy.RUNTIME)
    @PandoCluster(modes = {Mode.SIMULATED, Mode.REAL})
    @interface BothModes {}

    @BeforeEach
    void createTable(TestCluster started) {
        cluster = started;
        first = cluster.node("s1r1");
        second = cluster.node("s1r2");
        cluster.executeOnAll(TestClusterTest.CREATE);
    }

    @BothModes
    void crashKeepsAnInsertOnlyAfterItsCommit() {
        for (Point point : List.of(Point.INSERT_WRITTEN, Point.INSERT_COMMITTED)) {
            Pause pause = first.pauseAt(point);
            Client<?> insert = cluster.runClient(
                    "insert", () -> first.execute("INSERT INTO t VALUES (?)", point == Point.INSERT_COMMITTED ? 1 : 0));
            pause.awaitReached();
            first.cutPower();
            assertThatThrownBy(insert::join).hasMessageContaining("ABORTED");
            first.start();
            cluster.settle();
        }
        assertHolds(1);
        assertThat(second.text("SELECT k FROM t")).isEqualTo("1");
    }

    @BothModes
    void mergeAndDeliveryStopAtTheirPoints() {
        first.text("INSERT INTO t VALUES (1); INSERT INTO t VALUES (2)");
        Pause merge = first.pauseAt(Point.MERGE_WRITTEN);
        Client<?> optimize = cluster.runClient("optimize", () -> first.execute("OPTIMIZE TABLE t FINAL"));
        merge.awaitReached();
        assertThat(first.pando().table("t").parts()).hasSize(2);
        assertThatThrownBy(cluster::settle).hasMessageContaining("s1r1 at MERGE_WRITTEN");
        merge.resume();
        optimize.join();
        assertThat(first.pando().table("t").parts()).hasSize(1);

        first.execute("CREATE TABLE d AS t ENGINE = Distributed(test_cluster, default, t)");
        Pause ready = first.pauseAt(Point.DELIVERY_READY);
        Pause acknowledged = first.pauseAt(Point.DELIVERY_ACKNOWLEDGED);
        Client<?> insert = cluster.runClient(
                "insert",
                () -> first.execute(
                        "INSERT INTO d SETTINGS insert_deduplicate = 0, distributed_foreground_insert = 1 VALUES (3)"));
        ready.awaitReached();
        assertThat(count(first)).isEqualTo(2);
        ready.resume();
        acknowledged.awaitReached();
        first.crash();
        assertThatThrownBy(insert::join).isInstanceOf(PandoException.class);
        first.start();
        assertHolds(3);
    }

    @BothModes
    void oneWayCutHoldAndLossesOnlyPutFetchesOff() {
        cluster.cutOneWay("s1r1", "s1r2");
        first.execute("INSERT INTO t VALUES (1)");
        cluster.settle();
        assertThat(count(second)).isZero();
        second.hold(Work.FETCHES);
        cluster.heal();
        cluster.settle();
        assertThat(count(second)).isZero();
        Stream.of(Loss.values()).forEach(loss -> second.loseNext(Message.FETCH, loss));
        second.release(Work.FETCHES);
        assertHolds(1);
        assertThat(second.pendingLosses()).isZero();
    }

    @BothModes
    void partComesOnlyOnceItIsSentAndInstalled() {
        first.hold(Work.PART_SENDS);
        first.execute("INSERT INTO t VALUES (1)");
        cluster.settle();
        assertThat(count(second)).isZero();
        Pause fetched = second.pauseAt(Point.PART_FETCHED);
        first.release(Work.PART_SENDS);
        fetched.awaitReached();
        assertThat(count(second)).isZero();
        second.cutPower();
        second.start();
        assertHolds(1);
    }

    @BothModes
    void heldLogMovesOnlyByStepsAndHeldMergesWait() {
        assertThatThrownBy(() -> second.stepLog("t")).hasMessageContaining("hold(Work.LOG)");
        second.hold(Work.LOG);
        second.hold(Work.MERGES);
        first.text("INSERT INTO t VALUES (1); INSERT INTO t VALUES (2)");
        int inserts = 0;
        while (inserts < 2) {
            inserts += (int) second.stepLog("t").stream()
                    .filter(item -> item.kind().equals("insert"))
                    .count();
            assertThat(count(second)).isEqualTo(inserts);
        }
        second.release(Work.LOG);
        first.execute("OPTIMIZE TABLE t FINAL");
        cluster.settle();
        assertThat(second.pando().table("t").parts()).hasSize(2);
        second.release(Work.MERGES);
        assertHolds(2);
    }

    @BothModes
    void zooKeeperGoesAndComes() {
        first.expireSession();
        cluster.settle();
        first.execute("INSERT INTO t VALUES (1)");
        assertHolds(1);
        cluster.zooKeeper().stop();
        assertThatThrownBy(
                        () -> second.execute("CREATE TABLE u AS t ENGINE = ReplicatedMergeTree('/u', 'r') ORDER BY k"))
                .isInstanceOf(PandoException.class);
        cluster.zooKeeper().empty();
        cluster.heal();
        ClusterAssert.assertThat(cluster).table("t").hasRowCount(1);
        assertThatThrownBy(() -> first.execute("INSERT INTO t VALUES (2)")).hasMessageContaining("TABLE_IS_READ_ONLY");
    }

    @BothModes
    void fullDiskCorruptPartAndWipe() {
        first.fillDisk();
        assertThatThrownBy(() -> first.execute("INSERT INTO t VALUES (1)")).hasMessageContaining("NOT_ENOUGH_SPACE");
        cluster.heal();
        first.execute("INSERT INTO t VALUES (1)");
        assertHolds(1);
        second.wipe();
        second.start();
        second.execute(TestClusterTest.CREATE);
        assertHolds(1);

        cluster.executeOnAll("CREATE TABLE m (k UInt32) ENGINE = MergeTree ORDER BY k");
        cluster.executeOnAll("INSERT INTO m VALUES (1)");
        second.corruptPart("m", "all_1_1_0");
        assertThatThrownBy(ClusterAssert.assertThat(cluster).table("m")::isPhysicallyConsistent)
                .hasMessageContaining("s1r2 cannot read part all_1_1_0");
    }

    @BothModes
    void timeMovesAndSkewsAndDelays() {
        second.skewClock(Duration.ofDays(-2));
        assertThat((Instant) second.query("SELECT now()").get(0).get(0))
                .isBefore(cluster.now().minus(Duration.ofDays(1)));

        first.text(
                "CREATE TABLE e (at DateTime) ENGINE = MergeTree ORDER BY at TTL at + INTERVAL 10 MINUTE; INSERT INTO e SELECT now()");
        cluster.settle();
        assertThat(first.text("SELECT count() FROM e")).isEqualTo("1");
        cluster.advanceTime(Duration.ofHours(5));
        cluster.settle();
        assertThat(first.text("SELECT count() FROM e")).isEqualTo("0");

        first.delayRequests(Duration.ofMillis(40));
        Instant before = cluster.now();
        first.execute("INSERT INTO t VALUES (1)");
        assertThat(cluster.now()).isAfter(before.plusMillis(40));
    }

    private void assertHolds(int rows) {
        cluster.settle();
        ClusterAssert.assertThat(cluster).table("t").isPhysicallyConsistent().hasRowCount(rows);
    }

    private static int count(TestNode node) {
        return Integer.parseInt(node.text("SELECT count() FROM t"));
    }
}
