package dev.pando.systemtests.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.pando.core.ErrorCode;
import dev.pando.testkit.Mode;
import dev.pando.testkit.TestNode;
import java.util.List;
import org.junit.jupiter.api.Test;

/** On the real bindings, since much here rests on how ZooKeeper's client behaves. */
class ZooKeeperOutageTest extends ClusterTestBase {
    @Override
    Mode mode() {
        return Mode.REAL;
    }

    @Test
    void r2ReadsGoOnWritesFailAndBothRecoverUnaided() {
        create("outage", REPLICATED, "s1r1", "s1r2");
        sql("s1r1", "INSERT INTO outage VALUES (0, 1)");
        assertReplicasHold("outage", 1, 1);

        cluster.zooKeeper().stop();
        try {
            await().until(() -> isReadOnly("s1r1", "outage"));
            assertFails(ErrorCode.TABLE_IS_READ_ONLY, () -> sql("s1r1", "INSERT INTO outage VALUES (2, 100)"));
            assertThat(totals("s1r1", "outage")).isEqualTo("1\t1");
            cluster.node("s1r2").stop();
            cluster.node("s1r2").start();
            assertThat(totals("s1r2", "outage")).isEqualTo("1\t1");
        } finally {
            cluster.zooKeeper().start();
        }
        for (String node : List.of("s1r1", "s1r2")) {
            onceSettled(() -> assertThat(isReadOnly(node, "outage")).isFalse());
        }
        sql("s1r2", "INSERT INTO outage VALUES (4, 2); ALTER TABLE outage UPDATE v = v * 2 WHERE 1");
        onceSettled(() -> assertThat(totals("s1r1", "outage")).isEqualTo("2\t6"));
        assertReplicasHold("outage", 2, 6);
    }

    @Test
    void r3EmptiedZooKeeperMakesReplicasReadOnlyAndDeletesNothing() {
        create("orphan", REPLICATED, "s1r1", "s1r2");
        sql("s1r1", "INSERT INTO orphan VALUES (0, 1), (1, 2)");
        assertReplicasHold("orphan", 2, 3);
        String parts = parts("s1r1", "orphan");

        cluster.nodes().forEach(TestNode::stop);
        cluster.zooKeeper().empty();
        cluster.nodes().forEach(TestNode::start);

        // A new table at the same path is another table.
        create("other", "ReplicatedMergeTree('/clickhouse/tables/01/orphan', 's1r1')", "s2r1");
        assertThatThrownBy(() -> sql("s1r1", "INSERT INTO orphan VALUES (2, 100)"))
                .hasMessageContaining("TABLE_IS_READ_ONLY")
                .hasMessageContaining("history");
        for (String node : List.of("s1r1", "s1r2")) {
            assertThat(isReadOnly(node, "orphan")).isTrue();
            assertThat(parts(node, "orphan")).isEqualTo(parts);
            assertThat(totals(node, "orphan")).isEqualTo("2\t3");
        }
    }

    private boolean isReadOnly(String node, String table) {
        return sql(node, "SELECT is_readonly FROM system.replicas WHERE table = '%s'".formatted(table))
                .equals("1");
    }
}
