package dev.pando.systemtests.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.ErrorCode;
import dev.pando.core.column.Block;
import dev.pando.core.internal.setting.Settings;
import dev.pando.core.internal.storage.Insert;
import dev.pando.core.internal.storage.Storage;
import dev.pando.core.table.TableName;
import dev.pando.internal.node.Node;
import dev.pando.internal.statement.Services;
import dev.pando.testkit.Loss;
import dev.pando.testkit.Message;
import dev.pando.testkit.TestNode;
import dev.pando.testkit.Work;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The sender, s2r1, is outside the shard that gets its deliveries. */
class LostMessagesTest extends ClusterTestBase {
    private static final String NO_DEDUPLICATION = " SETTINGS insert_deduplicate = 0 ";

    @ParameterizedTest
    @EnumSource
    void r1InsertIsCommittedOnceWhateverHappensToItsAppend(Loss loss) {
        create("t", REPLICATED, "s1r1", "s1r2");
        TestNode writer = cluster.node("s1r2");
        for (int i = 0; i < 3; i++) {
            writer.loseNext(Message.LOG_APPEND, loss);
            writer.execute("INSERT INTO t" + NO_DEDUPLICATION + "VALUES (0, 1), (1, 1)");
            assertThat(writer.pendingLosses()).isZero();
        }
        assertThat(totals("s1r2", "t")).isEqualTo("6\t6");
        assertReplicasHold("t", 6, 6);
    }

    @Test
    void mutationThatWasStartedWhileTheLogFailedRunsUnaided() {
        create("alone", REPLICATED, "s1r1");
        sql("s1r1", "INSERT INTO alone VALUES (0, 1)");
        cluster.node("s1r1").loseNext(Message.LOG_APPEND, Loss.LOST_REPLY);
        sql("s1r1", "ALTER TABLE alone UPDATE v = 2 WHERE 1");
        cluster.advanceTime(Duration.ofSeconds(30));
        assertThat(totals("s1r1", "alone")).isEqualTo("1\t2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"logical", "physical"})
    void d1DeliveryArrivesOnceWhateverHappensToIt(String scheme) {
        create("t", scheme.equals("logical") ? "MergeTree" : REPLICATED, "s1r1", "s1r2");
        TestNode sender = sender(scheme);
        for (Loss loss : Loss.values()) {
            sender.loseNext(Message.DELIVERY, loss);
            sender.execute("INSERT INTO d" + NO_DEDUPLICATION + "VALUES (0, 1), (1, 1)");
            cluster.settle();
            assertThat(sender.pendingLosses()).isZero();
        }
        assertThat(List.of(totals("s1r1", "t"), totals("s1r2", "t"))).containsOnly("6\t6");
    }

    @Test
    void d1DeliveryInDoubtGoesToNoReplicaThatCannotRecognizeIt() {
        create("t", "MergeTree", "s1r1", "s1r2");
        TestNode sender = sender("physical");
        sender.hold(Work.DELIVERIES);
        sender.execute("INSERT INTO d VALUES (0, 1)");
        sender.loseNext(Message.DELIVERY, Loss.LOST_REPLY);
        assertFails(ErrorCode.NETWORK_ERROR, () -> sender.execute("SYSTEM FLUSH DISTRIBUTED d"));
        without(totals("s1r1", "t").equals("1\t1") ? "s1r1" : "s1r2", () -> {
            sender.restart();
            assertFails(ErrorCode.ALL_CONNECTION_TRIES_FAILED, () -> sender.execute("SYSTEM FLUSH DISTRIBUTED d"));
        });
        cluster.settle();
        assertThat(List.of(totals("s1r1", "t"), totals("s1r2", "t"))).containsExactlyInAnyOrder("1\t1", "0\t0");
    }

    /** A later run would have higher sequences, after which receivers would take this insert for a duplicate. */
    @Test
    void insertThatOutlivesItsDistributedTableIsRefused() {
        create("t", "MergeTree", "s1r1", "s1r2");
        TestNode sender = sender("logical");
        Services services = sender.unwrap(Node.class).services();
        Storage table = services.catalog().table(new TableName("default", "d"));
        Block.Builder rows = Block.builder(table.definition().storedFields());
        rows.addRow(0, 1);
        Insert.Staged staged = table.stage(new Insert(
                table.definition(), rows.build(), 0, Optional.empty(), services.newContext(Settings.NONE, "default")));
        sender.execute("DETACH TABLE d");
        assertFails(ErrorCode.TABLE_IS_DROPPED, () -> staged.commit(Optional.empty()));
    }

    private TestNode sender(String scheme) {
        TestNode sender = cluster.node("s2r1");
        sender.execute(
                "CREATE TABLE d (k UInt64, v Int64) ENGINE = Distributed(%s_one_shard, default, t)".formatted(scheme));
        return sender;
    }
}
