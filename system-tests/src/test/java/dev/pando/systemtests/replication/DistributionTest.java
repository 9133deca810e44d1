package dev.pando.systemtests.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.ErrorCode;
import dev.pando.testkit.internal.seam.disk.SimulatedDisk;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DistributionTest extends ClusterTestBase {
    @ParameterizedTest
    @ValueSource(strings = {"logical", "physical"})
    void d5OutboxSurvivesItsSenderAndDeliversOnce(String scheme) {
        String table = createBoth("backlog", scheme);
        without(
                "s2r1",
                () -> without("s2r2", () -> {
                    IntStream.range(0, 3)
                            .forEach(i -> sql(
                                    "s1r1",
                                    "INSERT INTO %s_all SETTINGS insert_deduplicate = 0 VALUES (0, 1), (1, 10)"
                                            .formatted(table)));
                    onceSettled(() -> assertThat(queues(table, "max(data_files), max(error_count) > 0"))
                            .isEqualTo("3\t1"));
                    assertFails(
                            ErrorCode.ALL_CONNECTION_TRIES_FAILED,
                            () -> sql("s1r1", "DROP TABLE %s_all".formatted(table)));
                    cluster.node("s1r1").restart();
                }));
        onceSettled(() -> assertThat(queues(table, "sum(data_files)")).isEqualTo("0"));
        onceSettled(() ->
                assertThat(NODES).map(node -> totals(node, table)).containsExactly("3\t3", "3\t3", "3\t30", "3\t30"));
    }

    @Test
    void d7ReadsAndWritesFailOverToWhicheverReplicaIsUp() {
        String table = createBoth("failover", "physical");
        String insert = "INSERT INTO %s_all SETTINGS distributed_foreground_insert = 1 VALUES (%d, 1)";
        without("s2r1", () -> {
            sql("s1r1", insert.formatted(table, 1));
            assertThat(totals("s1r1", table + "_all")).isEqualTo("1\t1");
        });
        sql("s2r1", "SYSTEM SYNC REPLICA " + table);
        without("s2r2", () -> {
            sql("s1r1", insert.formatted(table, 3));
            assertThat(totals("s1r1", table + "_all")).isEqualTo("2\t2");
            without(
                    "s2r1",
                    () -> assertFails(ErrorCode.ALL_CONNECTION_TRIES_FAILED, () -> totals("s1r1", table + "_all")));
        });
    }

    @Test
    void d3DamagedDeliveryAloneIsSetAside() {
        String table = createBoth("damaged", "physical");
        sql("s1r1", "SYSTEM STOP DISTRIBUTED SENDS %s_all".formatted(table));
        IntStream.of(1, 10, 100).forEach(v -> sql("s1r1", "INSERT INTO %s_all VALUES (1, %d)".formatted(table, v)));
        Path outbox = outbox(table);
        tear(outbox.resolve(disk("s1r1").list(outbox).get(1)));

        sql("s1r1", "SYSTEM FLUSH DISTRIBUTED %s_all".formatted(table));
        assertThat(queues(table, "data_files, broken_data_files")).isEqualTo("0\t1");
        onceSettled(() -> assertThat(totals("s2r1", table)).isEqualTo("2\t101"));
    }

    @Test
    void d3DamagedChoiceOfReplicaDoesNotBlockTheQueue() {
        String table = createBoth("choice", "physical");
        String insert = "INSERT INTO %s_all SETTINGS distributed_foreground_insert = 1 VALUES (1, %d)";
        sql("s1r1", insert.formatted(table, 1));
        tear(outbox(table)
                .resolve(disk("s1r1").list(outbox(table)).stream()
                        .filter(name -> name.startsWith("replica-"))
                        .findFirst()
                        .orElseThrow()));
        reopen(table);
        sql("s1r1", insert.formatted(table, 2));
        onceSettled(() -> assertThat(totals("s2r1", table)).isEqualTo("2\t3"));
    }

    /** A file of the first run waits for one shard, while the other's replica is first chosen in a later run. */
    @Test
    void d3LostRunNumberMakesNoDeliveryLookDone() {
        String table = createBoth("runs", "physical");
        sql("s2r1", "DETACH TABLE " + table);
        sql("s2r2", "DETACH TABLE " + table);
        sql("s1r1", "INSERT INTO %s_all VALUES (1, 1)".formatted(table));
        reopen(table);
        sql("s1r1", "INSERT INTO %1$s_all VALUES (1, 2); INSERT INTO %1$s_all VALUES (0, 10)".formatted(table));
        Path outbox = outbox(table);
        sql("s1r1", "DETACH TABLE %s_all".formatted(table));
        delete("s1r1", outbox.resolve("run"));
        delete("s1r1", outbox.resolve("progress"));
        delete("s1r1", outbox.resolve(disk("s1r1").list(outbox).get(1)));

        sql("s1r1", "ATTACH TABLE %1$s_all; INSERT INTO %1$s_all VALUES (2, 100)".formatted(table));
        assertThat(totals("s1r1", table)).isEqualTo("2\t110");
    }

    private String createBoth(String name, String scheme) {
        String table = name + "_" + scheme;
        sql(
                "s1r1",
                createStatement(
                        table + " ON CLUSTER physical_consistency_cluster",
                        scheme.equals("logical") ? "MergeTree" : REPLICATED));
        sql(
                "s1r1",
                "CREATE TABLE %1$s_all AS %1$s ENGINE = Distributed(%2$s_consistency_cluster, default, %1$s, k)"
                        .formatted(table, scheme));
        return table;
    }

    private void reopen(String table) {
        sql("s1r1", "DETACH TABLE %1$s_all; ATTACH TABLE %1$s_all".formatted(table));
    }

    private Path outbox(String table) {
        return Path.of(queues(table, "any(data_path)"));
    }

    private String queues(String table, String columns) {
        return sql("s1r1", "SELECT %s FROM system.distribution_queue WHERE table = '%s_all'".formatted(columns, table));
    }

    private void tear(Path file) {
        cluster.node("s1r1").unwrap(SimulatedDisk.class).corrupt(file, bytes -> Arrays.copyOf(bytes, 4));
    }
}
