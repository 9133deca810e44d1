package dev.pando.systemtests.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.testkit.Client;
import dev.pando.testkit.ClusterAssert;
import dev.pando.testkit.Loss;
import dev.pando.testkit.Message;
import dev.pando.testkit.TestNode;
import dev.pando.testkit.Work;
import dev.pando.testkit.internal.seam.disk.SimulatedDisk;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The replicas are s1r1 and s1r2, and the other two nodes send them rows too. */
class ReplicaRepairTest extends ClusterTestBase {
    private static final String FOREGROUND = "INSERT INTO d SETTINGS distributed_foreground_insert = 1 VALUES ";

    @Test
    void onlyThePartitionThatDiffersIsListedAndReplacedAndItsPartsAreKept() {
        createTables("MergeTree");
        IntStream.range(0, 3).forEach(v -> sql("s2r1", FOREGROUND + "(0, %1$d), (1, %1$d)".formatted(v)));
        sql("s1r1", "OPTIMIZE TABLE t FINAL");
        assertThat(check()).isEmpty();
        sql("s1r2", "ALTER TABLE t UPDATE v = 7 WHERE k = 1 AND v = 2 SETTINGS mutations_sync = 1; SYSTEM STOP MERGES");
        String untouched = sql("s1r2", "SELECT name FROM system.parts WHERE partition_id = '0'");

        assertThat(check()).containsExactly("1 differs 3", "1 differs 3");
        assertThat(repair("s1r1"))
                .isEqualTo("1\t1\t%s\t3\t3".formatted(cluster.node("s1r2").address()));
        assertThat(check()).isEmpty();
        assertThat(sql("s1r2", "SELECT name FROM system.parts WHERE partition_id = '0'"))
                .isEqualTo(untouched);
        cluster.node("s1r2").cutPower();
        cluster.node("s1r2").start();
        assertHold("6\t6");
        assertThat(sql("s1r2", "ALTER TABLE t ATTACH PARTITION 1; SELECT count(), sum(v) FROM t"))
                .isEqualTo("9\t14");
    }

    @Test
    void d5ReplicaThatLostItsDiskIsFoundAndRepairedButIsNoSource() {
        createTables("MergeTree");
        sql("s2r1", FOREGROUND + "(0, 1), (1, 2)");
        cluster.node("s1r2").wipe();
        assertThat(check()).containsExactly(" unavailable 0");
        cluster.node("s1r2").start();
        create("t", "MergeTree", "s1r2");

        assertThat(check()).containsExactly("0 differs 1", "0 differs 0", "1 differs 1", "1 differs 0");
        assertFails(ErrorCode.UNFINISHED, () -> repair("s1r2"));
        assertFails(ErrorCode.BAD_ARGUMENTS, () -> repair("nobody"));
        repair(cluster.node("s1r1").address().toString());
        sql("s2r1", FOREGROUND + "(0, 4)");
        assertHold("3\t7");
        assertThat(check()).isEmpty();
    }

    @Test
    void rowsInAnotherNodesOutboxAreWaitedForAndNotDoubledByARepair() {
        createTables("MergeTree");
        without("s1r2", () -> {
            sql("s2r2", "INSERT INTO d VALUES (1, 1)");
            cluster.settle();
            cluster.node("s2r2").hold(Work.DELIVERIES);
        });

        assertThat(check()).containsExactly("1 waiting 1", "1 waiting 0");
        assertThatThrownBy(() -> repair("s1r2")).hasMessageContaining("SYSTEM FLUSH DISTRIBUTED");
        repair("s1r1");
        cluster.node("s2r2").release(Work.DELIVERIES);
        assertHold("1\t1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ReplacingMergeTree", "SummingMergeTree", "AggregatingMergeTree"})
    void rowsThatMergesCombineCompareEqualHoweverFarTheyAreMerged(String engine) {
        cluster.executeOnAll(
                "CREATE TABLE t (k UInt64, f Float64, n Nullable(String), u AggregateFunction(uniqExact, UInt64)) ENGINE = %s ORDER BY k"
                        .formatted(engine));
        sql("s2r1", "CREATE TABLE d AS t ENGINE = Distributed(logical_one_shard, default, t)");
        cluster.node("s1r2").hold(Work.MERGES);
        String insert =
                "INSERT INTO %s SETTINGS distributed_foreground_insert = 1 SELECT number %% 3 AS k, 0.1 * %2$d, NULL, uniqExactState(number * %2$d) FROM numbers(30) GROUP BY k";
        IntStream.rangeClosed(1, 4).forEach(round -> sql("s2r1", insert.formatted("d", round)));
        sql("s1r1", "OPTIMIZE TABLE t FINAL");

        assertThat(sql("s1r2", "SELECT count() FROM t")).isEqualTo("12");

        assertThat(check()).isEmpty();
        sql("s1r1", insert.formatted("t", 5));
        assertThat(check()).containsExactly("all differs 3", "all differs 3");
        repair("s1r2");
        assertThat(check()).isEmpty();
    }

    @Test
    void replicasOfOtherColumnsAreNotCompared() {
        createTables("MergeTree");
        sql("s1r2", "ALTER TABLE t ADD COLUMN extra String");

        assertFails(ErrorCode.INCOMPATIBLE_COLUMNS, this::check);
    }

    @Test
    void replicatedTablesAreCheckedButNotRepaired() {
        create("t", REPLICATED, "s1r1", "s1r2");
        sql(
                "s2r1",
                "CREATE TABLE d (k UInt64, v Int64) ENGINE = Distributed(physical_one_shard, default, t);" + FOREGROUND
                        + "(0, 1)");

        assertThat(check()).isEmpty();
        assertFails(ErrorCode.BAD_ARGUMENTS, () -> repair("s1r1"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"MergeTree", "ReplacingMergeTree"})
    void checksAndRepairsAmidInsertsAndLostMessagesLoseAndDoubleNothing(String engine) {
        createTables(engine);
        AtomicBoolean isDone = new AtomicBoolean();
        List<String> senders = List.of("s1r2", "s2r1", "s2r2");
        List<Client<Integer>> writers = senders.stream()
                .map(name -> cluster.startClient(name, () -> {
                    int count = 0;
                    while (!isDone.get() && count < 2000) {
                        // Each writer keeps replacing the rows of its own two keys.
                        sql(name, FOREGROUND + "(%d, %d)".formatted(2 * senders.indexOf(name) + count % 2, count));
                        count++;
                    }
                    return count;
                }))
                .toList();
        for (int round = 0; round < 4; round++) {
            cluster.node("s1r1")
                    .loseNext(Message.DELIVERY, List.of(Loss.values()).get(round % 3));
            sql("s1r1", "INSERT INTO d VALUES (%d, 0)".formatted(100 + round));
            assertThat(check()).isEmpty();
            sql(
                    "s1r2",
                    "ALTER TABLE t DROP PARTITION %d; INSERT INTO t VALUES (%d, -1)".formatted(round % 2, 200 + round));
            assertThat(check()).isNotEmpty().allMatch(row -> row.contains("differs"));
            assertThat(repair("s1r1")).isNotEmpty();
        }
        isDone.set(true);
        int inserted = writers.stream().mapToInt(Client::join).sum();
        cluster.settle();

        assertThat(inserted).isBetween(20, 1999);
        ClusterAssert.assertThat(cluster)
                .table("t")
                .on("s1r1", "s1r2")
                .hasRowCount(4 + (engine.equals("MergeTree") ? inserted : 6));
    }

    @Test
    void rowThatArrivesDuringARepairStaysTheNewest() {
        createTables("ReplacingMergeTree");
        sql("s2r1", FOREGROUND + "(0, 1)");
        sql("s1r2", "TRUNCATE TABLE t");
        cluster.node("s1r2").delayRequests(Duration.ofSeconds(3));
        Client<String> repair = cluster.startClient("repair", () -> repair("s1r1"));
        cluster.advanceTime(Duration.ofSeconds(1));
        sql("s2r2", FOREGROUND + "(0, 2)");

        assertThat(totals("s1r2", "t")).isEqualTo("1\t2");
        assertThat(repair.join()).isNotEmpty();
        assertThat(totals("s1r2", "t FINAL")).isEqualTo("1\t2");
    }

    @Test
    void powerCutAtEachStepOfARepairLeavesTheOldRowsOrTheNewWithTheOldDetached() {
        createTables("MergeTree");
        sql("s2r1", FOREGROUND + "(0, 1)");
        TestNode target = cluster.node("s1r2");
        SimulatedDisk disk = target.unwrap(SimulatedDisk.class);
        Set<String> outcomes = new TreeSet<>();
        AtomicBoolean struck = new AtomicBoolean(true);
        for (int step = 0; struck.getAndSet(false); step++) {
            target.text(
                    "TRUNCATE TABLE t; ALTER TABLE t DROP DETACHED PARTITION 0 SETTINGS allow_drop_detached = 1; INSERT INTO t VALUES (0, 5)");
            cluster.settle();
            disk.afterOperations(step, () -> {
                struck.set(true);
                disk.cutPower();
            });
            try {
                repair("s1r1");
            } catch (PandoException e) {
                assertThat(struck).isTrue();
            }
            target.cutPower();
            target.start();
            outcomes.add(target.text("SELECT groupArray(v), (SELECT count() FROM system.detached_parts) FROM t"));
        }

        assertThat(outcomes).containsExactly("[1]\t1", "[5]\t0");
    }

    @Test
    void deliveriesGoOnAfterTheCheckingNodeHasDied() {
        createTables("MergeTree");
        cluster.node("s2r1").delayRequests(Duration.ofSeconds(1));
        Client<?> check = cluster.runClient("check", this::check);
        cluster.advanceTime(Duration.ofMillis(1500));
        cluster.node("s2r1").crash();
        assertThatThrownBy(check::join).isInstanceOf(PandoException.class);
        Instant start = cluster.now();
        sql("s2r2", FOREGROUND + "(0, 1)");

        assertThat(Duration.between(start, cluster.now())).isBetween(Duration.ofSeconds(25), Duration.ofSeconds(31));
        assertHold("1\t1");
    }

    private void createTables(String engine) {
        create("t", engine, "s1r1", "s1r2");
        cluster.executeOnAll("CREATE TABLE d (k UInt64, v Int64) ENGINE = Distributed(logical_one_shard, default, t)");
    }

    /** Returns the partition, the status and the number of rows of each line. */
    private List<String> check() {
        return cluster.node("s2r1").query("SYSTEM CHECK REPLICAS d").stream()
                .map(row -> row.get(1) + " " + row.get(3) + " " + row.get(4))
                .toList();
    }

    private String repair(String source) {
        return sql("s2r1", "SYSTEM REPAIR REPLICAS d FROM '%s'".formatted(source));
    }

    private void assertHold(String totals) {
        cluster.settle();
        assertThat(List.of(totals("s1r1", "t"), totals("s1r2", "t"))).containsOnly(totals);
    }
}
