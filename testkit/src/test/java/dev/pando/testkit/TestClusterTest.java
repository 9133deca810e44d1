package dev.pando.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.replicated.internal.curator.CuratorKeeper;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

class TestClusterTest {
    static final String CREATE = "CREATE TABLE t (k UInt32) ENGINE = ReplicatedMergeTree('/t', '{replica}') ORDER BY k";

    @PandoCluster(
            replicas = 3,
            modes = {Mode.SIMULATED, Mode.REAL, Mode.ENSEMBLE})
    void lateReplicaCatchesUp(TestCluster cluster) {
        cluster.executeOnAll(CREATE);
        cluster.isolate("s1r3");
        cluster.node("s1r1").execute("INSERT INTO t VALUES (1)");
        cluster.settle();
        assertThat(cluster.nodes())
                .map(node -> node.text("SELECT count() FROM t"))
                .containsExactly("1", "1", "0");
        cluster.heal();
        cluster.settle();
        ClusterAssert.assertThat(cluster).table("t").isPhysicallyConsistent().hasRowCount(1);
    }

    /** The build looks for no Docker engine unless it is told of one. */
    @EnabledIfEnvironmentVariable(named = "DOCKER_HOST", matches = ".+")
    @PandoCluster(replicas = 3, modes = Mode.CONTAINER)
    void lateReplicaCatchesUpThroughAContainer(TestCluster cluster) {
        lateReplicaCatchesUp(cluster);
    }

    @PandoCluster(
            shards = 2,
            replicas = {1, 2},
            weights = {1, 3},
            internalReplication = false)
    void rowsFollowTheWeights(TestCluster cluster) {
        cluster.executeOnAll("CREATE TABLE t (k UInt32) ENGINE = MergeTree ORDER BY k");
        cluster.node("s1r1")
                .text(
                        "CREATE TABLE d AS t ENGINE = Distributed(test_cluster, default, t, k); INSERT INTO d SELECT * FROM numbers(8)");
        cluster.settle();
        assertThat(cluster.nodes())
                .map(node -> node.text("SELECT count() FROM t"))
                .containsExactly("2", "6", "6");
        ClusterAssert.assertThat(cluster).table("t").hasRowCount(8);
    }

    @Test
    void clustersOnAGivenZooKeeperKeepApartAndLeaveNothing() throws IOException {
        try (TestCluster host =
                        TestCluster.builder().replicas(1).mode(Mode.REAL).start();
                CuratorKeeper client = new CuratorKeeper(
                        host.zooKeeper().connectString(), Duration.ofSeconds(30), Duration.ofSeconds(10))) {
            ClusterBuilder builder = TestCluster.builder()
                    .replicas(1)
                    .mode(Mode.REAL)
                    .zooKeeper(host.zooKeeper().connectString());
            try (TestCluster first = builder.start();
                    TestCluster second = builder.start()) {
                first.executeOnAll(CREATE);
                second.executeOnAll(CREATE);
                first.node("s1r1").execute("INSERT INTO t VALUES (1)");
                try (InputStream reply = first.node("s1r1")
                        .url()
                        .resolve("?query=SELECT+k+FROM+t")
                        .toURL()
                        .openStream()) {
                    assertThat(reply).hasContent("1");
                }
                ClusterAssert.assertThat(second).table("t").hasRowCount(0);
                assertThat(client.children("/").orElseThrow())
                        .filteredOn(name -> name.startsWith("pando-test-"))
                        .hasSize(2);
            }
            assertThat(client.children("/").orElseThrow()).noneMatch(name -> name.startsWith("pando-test-"));
        }
    }

    @PandoCluster
    void failuresNameTheReplicaThePartAndTheRows(TestCluster cluster) {
        cluster.executeOnAll("CREATE TABLE t (k UInt32) ENGINE = MergeTree ORDER BY k");
        TableAssert table = ClusterAssert.assertThat(cluster).table("t");
        cluster.node("s1r1").execute("INSERT INTO t VALUES (1), (2)");
        cluster.node("s1r2").execute("INSERT INTO t VALUES (1)");
        assertThatThrownBy(table::isLogicallyConsistent)
                .hasMessageContainingAll("s1r2 lacks 1 of the rows of s1r1", "(2) in part all_1_1_0");
        cluster.node("s1r2").execute("INSERT INTO t VALUES (2)");
        table.hasRowCount(2);
        assertThatThrownBy(() -> table.hasRowCount(3)).hasMessageContaining("2 rows, not 3");
        assertThatThrownBy(table::isPhysicallyConsistent)
                .hasMessageContaining("part all_2_2_0: s1r1 lacks it, but s1r2 has 1 rows");
        cluster.node("s1r2").wipe();
        assertThatThrownBy(table::isLogicallyConsistent).hasMessageContaining("s1r2 is down");
        cluster.node("s1r2").start();
        assertThatThrownBy(table::isLogicallyConsistent).hasMessageContaining("s1r2 has no table t");
    }

    @PandoCluster
    void settlingThatFailsListsWhatIsLeft(TestCluster cluster) {
        cluster.executeOnAll(CREATE);
        cluster.node("s1r1").text("INSERT INTO t VALUES (0); ALTER TABLE t DELETE WHERE intDiv(1, k) = 1");
        assertThatThrownBy(() -> cluster.settle(Duration.ofSeconds(5)))
                .hasMessageContainingAll("s1r1: default.t has mutation", "zero");
    }

    @Test
    void badTopologyIsRefused() {
        assertThatThrownBy(() -> TestCluster.builder().replicas(0)).hasMessageContaining("1 to 100 replicas");
        assertThatThrownBy(() -> TestCluster.builder().shards(60).start()).hasMessageContaining("nodes, not 120");
        assertThatThrownBy(() -> TestCluster.builder().shards(3).weights(1, 2).start())
                .hasMessageContaining("3 shards, but 2 weights");
    }
}
