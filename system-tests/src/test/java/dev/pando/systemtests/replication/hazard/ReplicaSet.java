package dev.pando.systemtests.replication.hazard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.testkit.ClusterAssert;
import dev.pando.testkit.TestCluster;
import dev.pando.testkit.TestNode;
import java.util.List;
import java.util.NavigableSet;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** The replicas of a table {@code t} of keys and values, and the keys whose inserts were acknowledged. */
final class ReplicaSet {
    private final TestCluster cluster;
    private final NavigableSet<Long> acknowledged = new ConcurrentSkipListSet<>();
    private final AtomicLong nextKey = new AtomicLong();
    private final String create;

    /** Creates the table on every node. {@code clauses} follow the engine. */
    ReplicaSet(TestCluster cluster, String clauses) {
        this.cluster = cluster;
        this.create = "CREATE TABLE t (k UInt64, v Int64) ENGINE = ReplicatedMergeTree('/t', '{replica}') " + clauses;
        cluster.executeOnAll(create);
    }

    ReplicaSet(TestCluster cluster) {
        this(cluster, "ORDER BY k");
    }

    String createStatement() {
        return create;
    }

    long newKey() {
        return nextKey.getAndIncrement();
    }

    /** Inserts a new key, and returns it. */
    long insert(String node) {
        long key = newKey();
        insert(node, key, "insert_deduplicate = 1");
        return key;
    }

    void insert(String node, int times) {
        IntStream.range(0, times).forEach(time -> insert(node));
    }

    void insert(String node, long key, String settings) {
        cluster.node(node).execute("INSERT INTO t (k, v) SETTINGS %s VALUES (%d, 1)".formatted(settings, key));
        acknowledged.add(key);
    }

    /** Stops expecting keys that the test has dropped or destroyed. */
    void forget(Predicate<Long> keys) {
        acknowledged.removeIf(keys);
    }

    List<Long> acknowledged() {
        return List.copyOf(acknowledged);
    }

    List<Long> keys(String node) {
        return keys(node, "select_sequential_consistency = 0");
    }

    List<Long> keys(String node, String settings) {
        return sql(node, "SELECT k FROM t ORDER BY k SETTINGS " + settings)
                .lines()
                .map(Long::valueOf)
                .toList();
    }

    String sql(String node, String script) {
        return cluster.node(node).text(script);
    }

    /** Returns columns of {@code system.replicas}. */
    String status(String node, String columns) {
        return sql(node, "SELECT %s FROM system.replicas WHERE table = 't'".formatted(columns));
    }

    int partCount(String node) {
        return Integer.parseInt(sql(node, "SELECT count() FROM system.parts WHERE table = 't' AND active"));
    }

    /** Wipes a node, and creates its replica again. */
    void replace(String node) {
        cluster.node(node).wipe();
        cluster.node(node).start();
        cluster.node(node).execute(create);
    }

    /** Ends every fault. Then, and after a restart, the replicas must be equal and writable, with each key once. */
    void assertRecovers() {
        cluster.heal();
        cluster.nodes().stream().filter(node -> !node.isRunning()).forEach(TestNode::start);
        assertWhole();
        cluster.nodes().forEach(TestNode::restart);
        assertWhole();
        cluster.nodes().forEach(node -> insert(node.name()));
        assertWhole();
    }

    static PandoException assertFails(ErrorCode code, ThrowingCallable action) {
        PandoException error = catchThrowableOfType(PandoException.class, action);
        assertThat(error).as("a failure with %s", code).isNotNull();
        assertThat(error.code()).as(error.getMessage()).isEqualTo(code);
        return error;
    }

    private void assertWhole() {
        cluster.settle();
        ClusterAssert.assertThat(cluster).table("t").isPhysicallyConsistent();
        for (TestNode node : cluster.nodes()) {
            assertThat(keys(node.name())).as(node.name()).isEqualTo(acknowledged());
            assertThat(status(node.name(), "queue_size, is_readonly"))
                    .as(node.name())
                    .isEqualTo("0\t0");
        }
    }
}
