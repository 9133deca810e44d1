package dev.pando.testkit;

import dev.pando.testkit.internal.cluster.ClusterMember;
import dev.pando.testkit.internal.cluster.ReplicaContents;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Assertions about the replicas of one table. Replicas are the tables that share a path in ZooKeeper, or else a shard.
 * A node that is down fails them, and so does one that lacks the table while another of its shard has it.
 */
public final class TableAssert {
    private final TestCluster cluster;
    private final String table;
    private final List<TestNode> nodes;

    TableAssert(TestCluster cluster, String table, List<TestNode> nodes) {
        this.cluster = cluster;
        this.table = table;
        this.nodes = nodes;
    }

    /** Returns assertions that look at these nodes alone. */
    public TableAssert on(String... names) {
        return new TableAssert(
                cluster, table, Stream.of(names).map(cluster::node).toList());
    }

    /** Checks that replicas have the same rows, however they are cut into parts. Rows that merges combine are read with FINAL. */
    public TableAssert isLogicallyConsistent() {
        return compare(ReplicaContents::logicalDifferences, "logically");
    }

    /** Checks that replicas have parts of the same names and checksums, and that the same rows can be read from them. */
    public TableAssert isPhysicallyConsistent() {
        return compare(ReplicaContents::physicalDifferences, "physically");
    }

    /** Checks that replicas are logically consistent, and that one replica of each shard makes this many rows in all. */
    public TableAssert hasRowCount(long expected) {
        isLogicallyConsistent();
        List<ReplicaContents> shards =
                read().stream().map(replicas -> replicas.get(0)).toList();
        long actual =
                shards.stream().mapToLong(shard -> shard.logicalRows().size()).sum();
        if (actual != expected) {
            throw new AssertionError("Table %s has %d rows, not %d: %s"
                    .formatted(
                            table,
                            actual,
                            expected,
                            shards.stream()
                                    .map(shard -> shard.logicalRows().size() + " on " + shard.node())
                                    .collect(Collectors.joining(", "))));
        }
        return this;
    }

    private TableAssert compare(BiFunction<ReplicaContents, ReplicaContents, List<String>> differences, String way) {
        List<String> found = read().stream()
                .flatMap(replicas ->
                        replicas.stream().skip(1).flatMap(other -> differences.apply(replicas.get(0), other).stream()))
                .toList();
        if (!found.isEmpty()) {
            throw new AssertionError(
                    "Table %s is not %s consistent:\n  %s".formatted(table, way, String.join("\n  ", found)));
        }
        return this;
    }

    private List<List<ReplicaContents>> read() {
        List<ClusterMember> members = nodes.stream().map(TestNode::member).toList();
        return cluster.settling().readAtRest(() -> ReplicaContents.readGroups(members, table));
    }
}
