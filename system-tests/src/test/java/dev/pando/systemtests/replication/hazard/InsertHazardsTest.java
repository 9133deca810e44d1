package dev.pando.systemtests.replication.hazard;

import static dev.pando.systemtests.replication.hazard.ReplicaSet.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.ErrorCode;
import dev.pando.testkit.Client;
import dev.pando.testkit.PandoCluster;
import dev.pando.testkit.Pause;
import dev.pando.testkit.Point;
import dev.pando.testkit.TestCluster;
import dev.pando.testkit.TestNode;
import dev.pando.testkit.Work;
import dev.pando.testkit.internal.seam.keeper.SimulatedKeeper;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.LongStream;
import java.util.stream.Stream;

class InsertHazardsTest {
    private static final String QUORUM = "insert_quorum = 2, insert_quorum_timeout = 3000";
    private static final String SEQUENTIAL = "select_sequential_consistency = 1, receive_timeout = 3";

    @PandoCluster
    void r1RetryAfterAKillLeavesOneCopy(TestCluster cluster) {
        ReplicaSet table = new ReplicaSet(cluster);
        TestNode writer = cluster.node("s1r1");
        for (Point point : List.of(Point.INSERT_WRITTEN, Point.INSERT_COMMITTED)) {
            for (String retriedOn : List.of("s1r1", "s1r2")) {
                long key = table.newKey();
                Pause pause = writer.pauseAt(point);
                Client<?> first = cluster.runClient("first", () -> table.insert("s1r1", key, "insert_deduplicate = 1"));
                pause.awaitReached();
                writer.cutPower();
                assertFails(ErrorCode.ABORTED, first::join);
                writer.start();
                cluster.settle();
                assertThat(table.keys("s1r2").contains(key)).isEqualTo(point == Point.INSERT_COMMITTED);

                table.insert(retriedOn, key, "insert_deduplicate = 1");
            }
        }
        table.assertRecovers();
    }

    @PandoCluster
    void r1OutcomeThatCannotBeLearnedIsUnknownAndThePartIsKept(TestCluster cluster) {
        ReplicaSet table = new ReplicaSet(cluster);
        cluster.settle();
        long key = table.newKey();
        SimulatedKeeper keeper = cluster.unwrap(SimulatedKeeper.class);
        AtomicBoolean hasAppended = new AtomicBoolean();
        keeper.setFaults(call -> {
            if (!call.process().equals("s1r1") || !(call.isWrite() || hasAppended.get())) {
                return SimulatedKeeper.Fault.NONE;
            }
            return hasAppended.getAndSet(true) ? SimulatedKeeper.Fault.LOST_REQUEST : SimulatedKeeper.Fault.LOST_REPLY;
        });
        assertFails(ErrorCode.UNKNOWN_STATUS_OF_INSERT, () -> table.insert("s1r1", key, "insert_deduplicate = 1"));
        keeper.setFaults(call -> SimulatedKeeper.Fault.NONE);
        cluster.settle();
        assertThat(table.keys("s1r2")).containsExactly(key);

        table.insert("s1r2", key, "insert_deduplicate = 1");
        table.assertRecovers();
    }

    @PandoCluster
    void r6RepeatIsDroppedUntilItsPartitionGoes(TestCluster cluster) {
        ReplicaSet table = new ReplicaSet(cluster, "PARTITION BY k ORDER BY k");
        String insert = "INSERT INTO t VALUES (7, 1); SYSTEM SYNC REPLICA t; SELECT count() FROM t";
        assertThat(table.sql("s1r1", insert)).isEqualTo("1");
        assertThat(table.sql("s1r2", insert)).isEqualTo("1");
        assertThat(table.sql("s1r1", "ALTER TABLE t DROP PARTITION 7; " + insert))
                .isEqualTo("1");
        table.sql("s1r1", "TRUNCATE TABLE t");
        assertThat(table.sql("s1r2", insert)).isEqualTo("1");
        assertThat(table.sql("s1r2", "DELETE FROM t WHERE k = 7; " + insert)).isEqualTo("0");
        assertThat(table.sql("s1r1", "SET insert_deduplication_token = 'a'; " + insert))
                .isEqualTo("1");
        assertThat(table.sql("s1r2", "SET insert_deduplicate = 0; " + insert)).isEqualTo("2");
    }

    @PandoCluster
    void r6LateRetryIsDroppedAndItsCallerCanTell(TestCluster cluster) {
        ReplicaSet table = new ReplicaSet(cluster);
        long key = table.insert("s1r1");
        table.insert("s1r1", 120);
        cluster.advanceTime(Duration.ofMinutes(5));

        assertThat(cluster.node("s1r2")
                        .pando()
                        .execute("INSERT INTO t (k, v) VALUES (?, 1)", key)
                        .deduplicatedRows())
                .isOne();
        table.assertRecovers();
    }

    @PandoCluster
    void concurrentSmallInsertsSharePartsAndAreEachDeduplicated(TestCluster cluster) {
        ReplicaSet table = new ReplicaSet(cluster);
        cluster.executeOnAll("SYSTEM STOP MERGES");
        for (int round = 0; round < 2; round++) {
            LongStream.range(100, 132)
                    .mapToObj(key ->
                            cluster.runClient("writer", () -> table.insert("s1r1", key, "insert_deduplicate = 1")))
                    .toList()
                    .forEach(Client::join);
            assertThat(table.keys("s1r1")).hasSize(32);
            assertThat(table.partCount("s1r1")).isLessThan(8);
        }
        table.assertRecovers();
    }

    @PandoCluster(replicas = 3)
    void r7QuorumInsertOutlivesItsWritersDisk(TestCluster cluster) {
        ReplicaSet table = new ReplicaSet(cluster);
        for (TestNode writer : cluster.nodes()) {
            cluster.settle();
            table.insert(writer.name(), table.newKey(), QUORUM);
            writer.crash();
            table.replace(writer.name());
        }
        table.assertRecovers();
    }

    @PandoCluster
    void r7QuorumThatIsNotReachedLeavesNothing(TestCluster cluster) {
        ReplicaSet table = new ReplicaSet(cluster);
        cluster.settle();
        cluster.node("s1r2").hold(Work.FETCHES);

        assertFails(ErrorCode.UNKNOWN_STATUS_OF_INSERT, () -> table.insert("s1r1", table.newKey(), QUORUM));

        cluster.node("s1r2").release(Work.FETCHES);
        table.assertRecovers();
    }

    @PandoCluster
    void r7PeerThatHasNotHeardOfARestartKeepsWhatItStaged(TestCluster cluster) {
        ReplicaSet table = new ReplicaSet(cluster);
        TestNode writer = cluster.node("s1r1");
        TestNode peer = cluster.node("s1r2");
        cluster.settle();
        peer.execute("SYSTEM STOP PULLING REPLICATION LOG");
        writer.stop();
        writer.cutFromZooKeeper();
        writer.start();
        long key = table.newKey();
        cluster.heal();
        // The start needs more requests than the insert needs to begin.
        writer.delayRequests(Duration.ofMillis(100));

        assertThatThrownBy(() -> table.insert("s1r1", key, QUORUM)).hasMessageContaining("is committed");
        writer.crash();
        peer.execute("SYSTEM START PULLING REPLICATION LOG");
        cluster.advanceTime(Duration.ofSeconds(5));

        assertThat(table.keys("s1r2")).contains(key);
    }

    @PandoCluster
    void r7DuplicateWaitsForItsQuorumToo(TestCluster cluster) {
        ReplicaSet table = new ReplicaSet(cluster);
        cluster.settle();
        cluster.node("s1r2").hold(Work.FETCHES);
        long key = table.insert("s1r1");
        assertFails(ErrorCode.UNKNOWN_STATUS_OF_INSERT, () -> table.insert("s1r1", key, QUORUM));

        cluster.node("s1r2").release(Work.FETCHES);
        table.insert("s1r1", key, QUORUM);
        cluster.node("s1r1").crash();
        table.replace("s1r1");
        table.assertRecovers();
    }

    @PandoCluster
    void r7SessionThatExpiresDuringAQuorumInsertDoublesNothing(TestCluster cluster) {
        ReplicaSet table = new ReplicaSet(cluster);
        cluster.settle();
        cluster.node("s1r2").hold(Work.FETCHES);
        Client<?> insert = cluster.runClient("writer", () -> table.insert("s1r1", table.newKey(), "insert_quorum = 2"));
        cluster.advanceTime(Duration.ofSeconds(1));
        cluster.node("s1r1").expireSession();
        cluster.advanceTime(Duration.ofSeconds(5));
        cluster.node("s1r2").release(Work.FETCHES);
        insert.join();

        cluster.node("s1r1").crash();
        table.replace("s1r1");
        table.assertRecovers();
    }

    @PandoCluster(replicas = 3)
    void r8SequentialReadOnALaggingReplicaIsWholeOrFails(TestCluster cluster) {
        ReplicaSet table = new ReplicaSet(cluster);
        cluster.settle();
        cluster.node("s1r3").hold(Work.FETCHES);
        Stream.of("s1r1", "s1r2", "s1r1", "s1r2")
                .map(node -> cluster.runClient("writer", () -> table.insert(node, table.newKey(), QUORUM)))
                .toList()
                .forEach(Client::join);

        assertThat(table.keys("s1r2", SEQUENTIAL))
                .isEqualTo(table.acknowledged())
                .hasSize(4);
        assertThat(table.keys("s1r3")).isEmpty();
        assertFails(ErrorCode.REPLICA_IS_NOT_IN_QUORUM, () -> table.keys("s1r3", SEQUENTIAL));
        cluster.node("s1r3").release(Work.FETCHES);
        assertThat(table.keys("s1r3", SEQUENTIAL)).isEqualTo(table.acknowledged());
        cluster.node("s1r3").cutFromZooKeeper();
        assertFails(ErrorCode.TABLE_IS_READ_ONLY, () -> table.keys("s1r3", SEQUENTIAL));
        table.assertRecovers();
    }

    @PandoCluster(replicas = 3)
    void r8AutomaticQuorumNeedsAMajority(TestCluster cluster) {
        ReplicaSet table = new ReplicaSet(cluster);
        cluster.node("s1r3").stop();
        table.insert("s1r1", table.newKey(), "insert_quorum = 'auto'");
        cluster.node("s1r2").stop();
        cluster.settle();

        assertFails(
                ErrorCode.TOO_FEW_LIVE_REPLICAS, () -> table.insert("s1r1", table.newKey(), "insert_quorum = 'auto'"));
        table.assertRecovers();
    }
}
