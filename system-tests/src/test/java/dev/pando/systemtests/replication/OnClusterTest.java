package dev.pando.systemtests.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.Configuration;
import dev.pando.Pando;
import dev.pando.core.Cluster;
import dev.pando.core.Shard;
import dev.pando.testkit.internal.real.Ports;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OnClusterTest extends ClusterTestBase {
    private static final String ON_CLUSTER = " ON CLUSTER physical_consistency_cluster";

    @Test
    void d9HostThatWasDownRunsWhatItMissedOnceAndInOrder() {
        sql("s1r1", createStatement("missed" + ON_CLUSTER, "MergeTree"));
        sql("s2r2", "INSERT INTO missed VALUES (0, 1)");
        without("s2r2", () -> {
            assertThatThrownBy(() -> sql(
                            "s1r1",
                            "ALTER TABLE missed" + ON_CLUSTER
                                    + " UPDATE v = v + 1 WHERE 1 SETTINGS distributed_ddl_task_timeout = 1"))
                    .hasMessageContaining("TIMEOUT_EXCEEDED")
                    .hasMessageContaining(cluster.node("s2r2").address().toString());
            for (String command : List.of("DROP COLUMN absent", "UPDATE v = v * 10 WHERE 1")) {
                sql(
                        "s1r2",
                        "ALTER TABLE missed%s %s SETTINGS distributed_ddl_task_timeout = 0"
                                .formatted(ON_CLUSTER, command));
            }
        });
        onceSettled(() -> assertThat(totals("s2r2", "missed")).isEqualTo("1\t20"));

        without("s2r2", () -> {});
        sql("s1r1", "ALTER TABLE missed" + ON_CLUSTER + " UPDATE v = v + 3 WHERE 1 SETTINGS mutations_sync = 1");
        assertThat(totals("s2r2", "missed")).isEqualTo("1\t23");
    }

    @Test
    void changeOfAReplicatedTableRunsOnceInEachShard() {
        sql("s1r1", createStatement("once" + ON_CLUSTER, REPLICATED));
        sql("s1r1", "INSERT INTO once VALUES (0, 1)");
        sql("s2r2", "INSERT INTO once VALUES (0, 1)");
        assertThat(sql("s1r2", "ALTER TABLE once" + ON_CLUSTER + " ADD COLUMN w Int8 DEFAULT 7"))
                .hasLineCount(4);
        sql("s2r1", "ALTER TABLE once" + ON_CLUSTER + " UPDATE v = v + w WHERE 1 SETTINGS mutations_sync = 2");
        assertThat(NODES).map(node -> totals(node, "once")).containsOnly("1\t8");

        sql("s2r1", "DROP TABLE once" + ON_CLUSTER);
        assertThat(NODES).map(node -> sql(node, "EXISTS TABLE once")).containsOnly("0");
    }

    /** Without the cancellation, closing would take the hour of {@code receive_timeout}. */
    @Test
    void nodeClosesWhileItsTaskWaitsForAReplicaThatIsDown() {
        create("waits", REPLICATED, "s1r1", "s1r2");
        sql("s1r1", "INSERT INTO waits VALUES (0, 1)");
        without("s1r2", () -> {
            sql("s1r1", """
                    ALTER TABLE waits ON CLUSTER physical_one_shard UPDATE v = v + 1 WHERE 1
                    SETTINGS mutations_sync = 2, receive_timeout = 3600, distributed_ddl_task_timeout = 0""");
            cluster.advanceTime(Duration.ofSeconds(40));
            assertThat(totals("s1r1", "waits")).isEqualTo("1\t2");
            without("s1r1", () -> {});
        });
        sql("s1r1", "OPTIMIZE TABLE waits ON CLUSTER physical_one_shard");
        assertThat(sql("s1r1", "SELECT count() FROM system.mutations WHERE table = 'waits'"))
                .isEqualTo("1");
        assertReplicasHold("waits", 1, 2);
    }

    @Test
    void withoutZooKeeperHostsAreCalledAndOneThatIsDownIsAnError(@TempDir Path data) {
        try (Ports ports = Ports.reserve(2);
                Pando first = openWithoutZooKeeper(data, ports, 0)) {
            try (Pando second = openWithoutZooKeeper(data, ports, 1)) {
                assertThat(first.query(createStatement("direct ON CLUSTER pair", "MergeTree"))
                                .toList())
                        .hasSize(2);
                assertThat(second.query("SHOW TABLES").toList()).containsExactly(List.of("direct"));
            }
            assertThatThrownBy(() -> first.execute("DROP TABLE direct ON CLUSTER pair"))
                    .hasMessageContaining("failed on " + ports.address(1));
            assertThat(first.query("SHOW TABLES").toList()).isEmpty();
        }
    }

    private static Pando openWithoutZooKeeper(Path data, Ports ports, int index) {
        return Pando.open(Configuration.builder(data.resolve("node" + index))
                .httpPort(ports.address(index).port())
                .cluster(Cluster.of("pair", Shard.logical(ports.address(0), ports.address(1))))
                .build());
    }
}
