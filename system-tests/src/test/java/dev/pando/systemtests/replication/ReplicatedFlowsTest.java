package dev.pando.systemtests.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.ErrorCode;
import dev.pando.core.internal.seam.Disk;
import dev.pando.core.internal.seam.Keeper;
import dev.pando.internal.node.Node;
import dev.pando.testkit.Client;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReplicatedFlowsTest extends ClusterTestBase {
    @ParameterizedTest
    @ValueSource(strings = {"s1r1", "s1r2"})
    void insertMergeMutationAndAlterReachTheOtherReplica(String node) {
        String table = "flows_" + node;
        create(table, REPLICATED, "s1r1", "s1r2");
        sql(node, "INSERT INTO %1$s VALUES (0, 1), (1, 2); INSERT INTO %1$s VALUES (2, 3)".formatted(table));
        assertReplicasHold(table, 3, 6);

        sql(node, "OPTIMIZE TABLE %s PARTITION 0".formatted(table));
        assertReplicasHold(table, 3, 6);
        assertThat(parts(node, table)).startsWith("0_0_1_1\t");

        sql(node, "ALTER TABLE %s UPDATE v = v * 10 WHERE k = 2 SETTINGS mutations_sync = 2".formatted(table));
        assertThat(List.of(totals("s1r1", table), totals("s1r2", table))).containsOnly("3\t33");
        assertThat(parts("s1r1", table)).startsWith("0_0_1_1_2\t").isEqualTo(parts("s1r2", table));

        sql(node, "ALTER TABLE %1$s ADD COLUMN w Int64 DEFAULT v + 1; OPTIMIZE TABLE %1$s FINAL".formatted(table));
        assertReplicasHold(table, 3, 33);
        assertThat(List.of("s1r1", "s1r2"))
                .map(replica -> sql(replica, "SELECT sum(w) FROM " + table))
                .containsOnly("36");
    }

    @Test
    void r11WritersMutationsAndAltersRunOnBothReplicasAtOnce() {
        create("busy", REPLICATED, "s1r1", "s1r2");
        List<Client<?>> work = new ArrayList<>();
        for (int writer = 0; writer < 4; writer++) {
            String node = writer % 2 == 0 ? "s1r1" : "s1r2";
            int base = writer * 1000;
            work.add(cluster.runClient(
                    "client",
                    () -> IntStream.range(0, 25).forEach(i -> {
                        sql(
                                node,
                                "INSERT INTO busy (k, v) VALUES (%d, 1), (%d, -1)"
                                        .formatted(base + 2 * i, base + 2 * i + 1));
                        // An insert is seen whole, and by its own writer at once.
                        assertThat(sql(node, "SELECT sum(v), countIf(k = %d) FROM busy".formatted(base + 2 * i)))
                                .isEqualTo("0\t1");
                    })));
        }
        for (String node : List.of("s1r1", "s1r2")) {
            work.add(cluster.runClient(
                    "client", () -> IntStream.range(0, 4).forEach(i -> sql(node, """
                    ALTER TABLE busy ADD COLUMN %1$s_%2$d Int64;
                    ALTER TABLE busy UPDATE %1$s_%2$d = k WHERE 1 SETTINGS mutations_sync = 2;
                    OPTIMIZE TABLE busy""".formatted(node, i)))));
        }
        work.forEach(Client::join);
        assertReplicasHold("busy", 200, 0);
        assertThat(sql("s1r2", "SELECT uniqExact(k) FROM busy")).isEqualTo("200");
        assertThat(sql("s1r2", "DESCRIBE busy")).hasLineCount(10).isEqualTo(sql("s1r1", "DESCRIBE busy"));
    }

    @Test
    void r10FailingMutationTellsItsCallerAndYieldsToKill() {
        create("stuck", REPLICATED, "s1r1", "s1r2");
        sql("s1r1", "INSERT INTO stuck VALUES (0, 0)");
        assertThatThrownBy(() ->
                        sql("s1r2", "ALTER TABLE stuck UPDATE v = intDiv(1, v) WHERE 1 SETTINGS mutations_sync = 1"))
                .hasMessageContaining("UNFINISHED")
                .hasMessageContaining("zero");
        assertThat(sql("s1r2", "SELECT is_done, latest_failed_part FROM system.mutations WHERE table = 'stuck'"))
                .isEqualTo("0\t0_0_0_0");

        sql("s1r2", "INSERT INTO stuck VALUES (2, 5); ALTER TABLE stuck UPDATE v = v + 1 WHERE 1");
        sql("s1r2", "KILL MUTATION WHERE table = 'stuck' AND mutation_id = '0000000000'");
        onceSettled(() -> assertThat(totals("s1r1", "stuck")).isEqualTo("2\t7"));
        assertReplicasHold("stuck", 2, 7);
    }

    @Test
    void stoppedReplicaCatchesUpAndTheOtherTakesOverItsMerges() {
        create("away", REPLICATED, "s1r1", "s1r2");
        sql("s1r1", "INSERT INTO away VALUES (0, 1), (1, 1000)");
        assertReplicasHold("away", 2, 1001);
        without("s1r1", () -> {
            sql("s1r2", "ALTER TABLE away DROP PARTITION 1");
            IntStream.range(1, 10).forEach(i -> sql("s1r2", "INSERT INTO away VALUES (%d, 1)".formatted(2 * i)));
            sql("s1r2", "ALTER TABLE away UPDATE v = 2 WHERE 1");
            onceSettled(() -> assertThat(totals("s1r2", "away")).isEqualTo("10\t20"));
            assertFails(
                    ErrorCode.UNFINISHED,
                    () -> sql(
                            "s1r2", "ALTER TABLE away ADD COLUMN w Int8 SETTINGS alter_sync = 2, receive_timeout = 1"));
        });
        assertReplicasHold("away", 10, 20);
        assertThat(sql("s1r1", "SELECT sum(w) FROM away")).isEqualTo("0");
    }

    @Test
    void lateReplicaAndWipedReplicaGetEverything() {
        create("late", REPLICATED, "s2r1");
        sql(
                "s2r1",
                "INSERT INTO late VALUES (0, 1), (1, 2); INSERT INTO late VALUES (2, 3); OPTIMIZE TABLE late FINAL");
        create("late", REPLICATED, "s2r2");
        sql(
                "s2r2",
                "SYSTEM SYNC REPLICA late; INSERT INTO late VALUES (3, 4); OPTIMIZE TABLE late FINAL SETTINGS alter_sync = 2");
        assertFails(
                ErrorCode.REPLICA_ALREADY_EXISTS,
                () -> create("twin", "ReplicatedMergeTree('{namespace}/late', 's2r2')", "s2r1"));

        cluster.node("s2r2").wipe();
        cluster.node("s2r2").start();
        create("late", REPLICATED, "s2r2");
        sql("s2r2", "SYSTEM SYNC REPLICA late");
        assertThat(totals("s2r2", "late")).isEqualTo("4\t10");
        assertThat(parts("s2r2", "late")).isEqualTo(parts("s2r1", "late"));
    }

    @Test
    void m2DeletedPartFailsReadsUntilItIsFetchedAgain() {
        create("holed", REPLICATED, "s1r1", "s1r2");
        sql("s1r2", "INSERT INTO holed VALUES (0, 1), (1, 2)");
        assertReplicasHold("holed", 2, 3);
        Path part = Path.of(sql("s1r2", "SELECT path FROM system.parts WHERE table = 'holed' LIMIT 1"));
        without("s1r1", () -> {
            without("s1r2", () -> delete("s1r2", part));
            assertFails(ErrorCode.NO_SUCH_DATA_PART, () -> totals("s1r2", "holed"));
        });
        assertReplicasHold("holed", 2, 3);
    }

    @Test
    void damagedPartDoesNotStopOtherMerges() {
        create("spoiled", "MergeTree", "s1r1");
        sql("s1r1", "SYSTEM STOP MERGES spoiled");
        // The smaller parts, in the first partition, are the cheaper merge and so the first choice.
        IntStream.range(0, 5)
                .forEach(
                        i -> sql(
                                "s1r1",
                                "INSERT INTO spoiled VALUES (0, 1); INSERT INTO spoiled SELECT 1, number * number FROM numbers(100)"));
        Path part = Path.of(sql("s1r1", "SELECT path FROM system.parts WHERE table = 'spoiled' ORDER BY name LIMIT 1"));
        Disk disk = disk("s1r1");
        disk.list(part).forEach(file -> disk.create(part.resolve(file)).close());

        sql("s1r1", "DETACH TABLE spoiled; ATTACH TABLE spoiled");
        cluster.advanceTime(Duration.ofSeconds(30));
        assertThat(parts("s1r1", "spoiled")).contains("0_1_1_0\t", "1_2_10_1\t");
    }

    @Test
    void r13DropHandsPartsOverAndTheLastLeavesNothingInZooKeeper() {
        create("brief", REPLICATED, "s1r1", "s1r2");
        sql("s1r1", "INSERT INTO brief VALUES (0, 1), (1, 2); DROP TABLE brief");
        assertThat(totals("s1r2", "brief")).isEqualTo("2\t3");

        Keeper keeper = cluster.node("s1r1")
                .unwrap(Node.class)
                .services()
                .seams()
                .keeper()
                .orElseThrow();
        assertThat(keeper.children("/clickhouse/tables/01/brief")).isPresent();
        sql("s1r2", "DROP TABLE brief");
        cluster.settle();
        assertThat(keeper.children("/clickhouse/tables/01/brief")).isEmpty();
    }
}
