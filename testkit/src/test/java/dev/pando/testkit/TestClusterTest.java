package dev.pando.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TestClusterTest {
    @Test
    void lateReplicaCatchesUp() {
        try (TestCluster cluster = TestCluster.builder().replicas(3).start()) {
            cluster.executeOnAll(
                    "CREATE TABLE t (k UInt32) ENGINE = ReplicatedMergeTree('/t', '{replica}') ORDER BY k");
            cluster.isolate("s1r3");
            cluster.node("s1r1").execute("INSERT INTO t VALUES (1)");
            cluster.settle();
            assertThat(cluster.nodes())
                    .map(node -> node.text("SELECT count() FROM t"))
                    .containsExactly("1", "1", "0");
            cluster.node("s1r2").cutPower();
            cluster.node("s1r2").start();
            cluster.heal();
            cluster.settle();
            assertThat(cluster.nodes())
                    .map(node -> node.text("SELECT count() FROM t"))
                    .containsOnly("1");
        }
    }
}
