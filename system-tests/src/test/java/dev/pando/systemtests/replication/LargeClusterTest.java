package dev.pando.systemtests.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.testkit.ClusterAssert;
import dev.pando.testkit.TestCluster;
import dev.pando.testkit.TestNode;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LargeClusterTest {
    @Test
    void sixteenShardsOfThreeReplicasConvergeAfterLosingOneOfEach() {
        try (TestCluster cluster = TestCluster.builder().shards(16).replicas(3).start()) {
            cluster.executeOnAll(
                    "CREATE TABLE t (k UInt64) ENGINE = ReplicatedMergeTree('/{shard}/t', '{replica}') ORDER BY k");
            cluster.executeOnAll("CREATE TABLE all_t AS t ENGINE = Distributed(test_cluster, default, t, k)");
            List<TestNode> lost = IntStream.rangeClosed(1, 16)
                    .mapToObj(shard -> cluster.node("s%dr%d".formatted(shard, 1 + shard % 3)))
                    .toList();

            cluster.node("s1r1").execute("INSERT INTO all_t SELECT number FROM numbers(160)");
            cluster.settle();
            lost.forEach(TestNode::cutPower);
            cluster.node("s3r2").execute("INSERT INTO all_t SELECT number + 160 FROM numbers(160)");
            cluster.node("s16r3")
                    .execute(
                            "INSERT INTO all_t SETTINGS distributed_foreground_insert = 1 SELECT number + 320 FROM numbers(160)");
            lost.forEach(TestNode::start);
            cluster.settle();

            ClusterAssert.assertThat(cluster)
                    .table("t")
                    .isPhysicallyConsistent()
                    .hasRowCount(480);
            assertThat(cluster.node("s1r2").text("SELECT count(), uniqExact(k) FROM all_t"))
                    .isEqualTo("480\t480");
        }
    }
}
