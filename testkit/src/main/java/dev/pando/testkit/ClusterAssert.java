package dev.pando.testkit;

/** Assertions about a {@link TestCluster}. They throw {@link AssertionError}, and need no assertion library. */
public final class ClusterAssert {
    private final TestCluster cluster;

    private ClusterAssert(TestCluster cluster) {
        this.cluster = cluster;
    }

    /** May be imported beside AssertJ's methods of this name. */
    public static ClusterAssert assertThat(TestCluster cluster) {
        return new ClusterAssert(cluster);
    }

    /** Picks a table of the MergeTree family, named {@code table} or {@code database.table}. */
    public TableAssert table(String name) {
        return new TableAssert(cluster, name, cluster.nodes());
    }
}
