package dev.pando.systemtests.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.seam.Disk;
import dev.pando.testkit.ClusterAssert;
import dev.pando.testkit.Mode;
import dev.pando.testkit.TestCluster;
import dev.pando.testkit.internal.seam.disk.SimulatedDisk;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test a new cluster of two shards and two replicas, and short ways to say what many of them say. */
abstract class ClusterTestBase {
    static final String REPLICATED = "ReplicatedMergeTree('{namespace}/{table}', '{replica}')";
    static final List<String> NODES = List.of("s1r1", "s1r2", "s2r1", "s2r2");

    TestCluster cluster;

    Mode mode() {
        return Mode.SIMULATED;
    }

    @BeforeEach
    void startCluster() {
        cluster = TestCluster.builder().referenceTopology().mode(mode()).start();
    }

    @AfterEach
    void closeCluster() {
        cluster.close();
    }

    String sql(String node, String script) {
        return cluster.node(node).text(script);
    }

    /** Creates a table of {@code k} and {@code v}, in two partitions by {@code k}, on each of the nodes. */
    void create(String table, String engine, String... nodes) {
        Stream.of(nodes).forEach(node -> sql(node, createStatement(table, engine)));
    }

    static String createStatement(String table, String engine) {
        return "CREATE TABLE %s (k UInt64, v Int64) ENGINE = %s PARTITION BY k %% 2 ORDER BY k"
                .formatted(table, engine);
    }

    String parts(String node, String table) {
        return sql(
                node,
                "SELECT name, hash_of_all_files FROM system.parts WHERE table = '%s' ORDER BY name".formatted(table));
    }

    /** Checks that the first shard's replicas come to have the same parts, with this count and sum of {@code v}. */
    void assertReplicasHold(String table, long count, long sum) {
        cluster.settle();
        ClusterAssert.assertThat(cluster).table(table).on("s1r1", "s1r2").isPhysicallyConsistent();
        assertThat(totals("s1r1", table)).isEqualTo(count + "\t" + sum);
    }

    String totals(String node, String table) {
        return sql(node, "SELECT count(), sum(v) FROM " + table);
    }

    /** Runs {@code action} while a node is down. */
    void without(String node, Runnable action) {
        cluster.node(node).stop();
        action.run();
        cluster.node(node).start();
    }

    void onceSettled(Runnable assertion) {
        cluster.settle();
        assertion.run();
    }

    /** Returns a simulated node's disk, to change behind its back until it next stops. */
    Disk disk(String node) {
        return cluster.node(node).unwrap(SimulatedDisk.class).mount();
    }

    void delete(String node, Path path) {
        assertThat(disk(node).exists(path)).as(path.toString()).isTrue();
        disk(node).delete(path);
    }

    static void assertFails(ErrorCode code, ThrowingCallable action) {
        assertThatThrownBy(action)
                .isInstanceOfSatisfying(
                        PandoException.class,
                        e -> assertThat(e.code()).as(e.getMessage()).isEqualTo(code));
    }
}
