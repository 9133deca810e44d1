package dev.pando.systemtests.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.ErrorCode;
import dev.pando.core.column.Block;
import dev.pando.core.internal.setting.Settings;
import dev.pando.core.internal.storage.Insert;
import dev.pando.core.internal.storage.Storage;
import dev.pando.core.table.TableName;
import dev.pando.systemtests.replication.FaultyNode.Fault;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class LostMessagesTest extends ClusterTestBase {
    private static final String NO_DEDUPLICATION = " SETTINGS insert_deduplicate = 0 ";

    @TempDir
    Path faultyDirectory;

    @ParameterizedTest
    @EnumSource
    void r1InsertIsCommittedOnceWhateverHappensToItsAppend(Fault fault) {
        String table = "append_" + fault;
        create(table, REPLICATED, "s1r1", "s1r2");
        try (FaultyNode node = new FaultyNode(cluster, faultyDirectory)) {
            node.sql(createStatement(table, REPLICATED));
            for (int i = 0; i < 3; i++) {
                node.appendFaults.add(fault);
                node.sql("INSERT INTO " + table + NO_DEDUPLICATION + "VALUES (0, 1), (1, 1)");
                assertThat(node.appendFaults).isEmpty();
            }
            assertThat(node.sql("SELECT count() FROM " + table)).isEqualTo("6");
            assertReplicasHold(table, 6, 6);
        }
    }

    @Test
    void mutationThatWasStartedWhileTheLogFailedRunsUnaided() {
        try (FaultyNode node = new FaultyNode(cluster, faultyDirectory)) {
            node.sql(createStatement("alone", REPLICATED));
            node.sql("INSERT INTO alone VALUES (0, 1)");
            node.appendFaults.add(Fault.LOST_REPLY);
            node.sql("ALTER TABLE alone UPDATE v = 2 WHERE 1");
            eventually(() -> assertThat(node.sql("SELECT v FROM alone")).isEqualTo("2"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"logical", "physical"})
    void d1DeliveryArrivesOnceWhateverHappensToIt(String scheme) {
        String table = "delivery_" + scheme;
        create(table, scheme.equals("logical") ? "MergeTree" : REPLICATED, "s1r1", "s1r2");
        try (FaultyNode node = new FaultyNode(cluster, faultyDirectory)) {
            node.sql(distributed(scheme, table));
            for (Fault fault : Fault.values()) {
                node.deliveryFaults.add(fault);
                node.sql("INSERT INTO d" + NO_DEDUPLICATION + "VALUES (0, 1), (1, 1)");
                awaitEmptyOutbox(node);
                assertThat(node.deliveryFaults).isEmpty();
            }
        }
        for (String replica : List.of("s1r1", "s1r2")) {
            eventually(() -> assertThat(totals(replica, table)).isEqualTo("6\t6"));
        }
    }

    @Test
    void d1DeliveryInDoubtGoesToNoReplicaThatCannotRecognizeIt() {
        create("doubt", "MergeTree", "s1r1", "s1r2");
        try (FaultyNode node = new FaultyNode(cluster, faultyDirectory)) {
            node.sql(distributed("physical", "doubt"));
            node.sql("SYSTEM STOP DISTRIBUTED SENDS d");
            node.sql("INSERT INTO d VALUES (0, 1)");
            node.deliveryFaults.add(Fault.LOST_REPLY);
            assertFails(ErrorCode.NETWORK_ERROR, () -> node.sql("SYSTEM FLUSH DISTRIBUTED d"));
        }
        without(totals("s1r1", "doubt").equals("1\t1") ? "s1r1" : "s1r2", () -> {
            try (FaultyNode node = new FaultyNode(cluster, faultyDirectory)) {
                assertFails(ErrorCode.ALL_CONNECTION_TRIES_FAILED, () -> node.sql("SYSTEM FLUSH DISTRIBUTED d"));
            }
        });
        try (FaultyNode node = new FaultyNode(cluster, faultyDirectory)) {
            awaitEmptyOutbox(node);
        }
        assertThat(List.of(totals("s1r1", "doubt"), totals("s1r2", "doubt"))).containsExactlyInAnyOrder("1\t1", "0\t0");
    }

    /** A later run would have higher sequences, after which receivers would take this insert for a duplicate. */
    @Test
    void insertThatOutlivesItsDistributedTableIsRefused() {
        create("detached", "MergeTree", "s1r1", "s1r2");
        try (FaultyNode node = new FaultyNode(cluster, faultyDirectory)) {
            node.sql(distributed("logical", "detached"));
            Storage table = node.services().catalog().table(new TableName("default", "d"));
            Block.Builder rows = Block.builder(table.definition().storedFields());
            rows.addRow(0, 1);
            Insert.Staged staged = table.stage(new Insert(
                    table.definition(),
                    rows.build(),
                    0,
                    Optional.empty(),
                    node.services().newContext(Settings.NONE, "default")));
            node.sql("DETACH TABLE d");
            assertFails(ErrorCode.TABLE_IS_DROPPED, () -> staged.commit(Optional.empty()));
        }
    }

    private static String distributed(String scheme, String table) {
        return "CREATE TABLE d (k UInt64, v Int64) ENGINE = Distributed(%s_one_shard, default, %s)"
                .formatted(scheme, table);
    }

    private static void awaitEmptyOutbox(FaultyNode node) {
        eventually(() -> assertThat(node.sql("SELECT sum(data_files) FROM system.distribution_queue"))
                .isEqualTo("0"));
    }
}
