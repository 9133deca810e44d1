package dev.pando.examples;

import static dev.pando.testkit.ClusterAssert.assertThat;

import dev.pando.testkit.PandoCluster;
import dev.pando.testkit.TestCluster;

class ReplicationTest {
    @PandoCluster(shards = 1, replicas = 3)
    void lateReplicaCatchesUp(TestCluster cluster) {
        cluster.executeOnAll("CREATE TABLE t (k UInt32) ENGINE = ReplicatedMergeTree('/t', '{replica}') ORDER BY k");
        cluster.isolate("s1r3");
        cluster.node("s1r1").execute("INSERT INTO t VALUES (1)");
        cluster.heal();
        cluster.settle();
        assertThat(cluster).table("t").isPhysicallyConsistent().hasRowCount(1);
    }
}
