package dev.pando.systemtests.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.testkit.Client;
import dev.pando.testkit.TestCluster;
import dev.pando.testkit.TestNode;
import dev.pando.testkit.internal.seam.keeper.SimulatedKeeper;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ManyAltersTest {
    private static final int ALTERS = 1010;

    /** One run serves both claims, since only a thousand statements show either. */
    @Test
    void d9ThousandAltersKeepZooKeeperBoundedAndAHostThatMissedThemAllReportsTheGap() {
        try (TestCluster cluster = TestCluster.builder().shards(2).replicas(1).start()) {
            TestNode node = cluster.node("s1r1");
            TestNode away = cluster.node("s2r1");
            node.execute(
                    "CREATE TABLE t ON CLUSTER test_cluster (k UInt64) ENGINE = ReplicatedMergeTree ORDER BY k SETTINGS max_replicated_logs_to_keep = 100");
            away.stop();
            node.execute("SET distributed_ddl_output_mode = 'none_only_active'");

            List<Integer> nodeCounts = new ArrayList<>();
            int rows = 0;
            for (int done = 0; done < ALTERS; done++) {
                int key = done;
                Optional<Client<?>> insert = done % 20 == 0
                        ? Optional.of(
                                cluster.runClient("insert", () -> node.execute("INSERT INTO t (k) VALUES (?)", key)))
                        : Optional.empty();
                node.execute("ALTER TABLE t ON CLUSTER test_cluster "
                        + (done % 2 == 0 ? "ADD COLUMN c UInt8" : "DROP COLUMN c"));
                if (insert.isPresent()) {
                    insert.get().join();
                    rows++;
                    nodeCounts.add(
                            cluster.unwrap(SimulatedKeeper.class).counters().nodes());
                }
            }
            assertThat(Collections.max(nodeCounts)).isLessThan(700);

            away.start();
            cluster.settle();
            assertThat(node.text("SELECT count() FROM t")).isEqualTo(Integer.toString(rows));
            assertThat(away.text("SELECT message FROM system.warnings"))
                    .contains("10 were trimmed before it had run them");
            assertThat(away.text("SELECT count() FROM system.columns WHERE table = 't'"))
                    .isEqualTo("1");
            node.execute("DROP TABLE t ON CLUSTER test_cluster SETTINGS distributed_ddl_output_mode = 'throw'");
            assertThat(away.text("EXISTS TABLE t")).isEqualTo("0");
        }
    }
}
