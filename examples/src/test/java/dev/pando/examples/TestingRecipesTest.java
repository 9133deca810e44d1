package dev.pando.examples;

import static dev.pando.testkit.ClusterAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.PandoException;
import dev.pando.testkit.Client;
import dev.pando.testkit.ClusterBuilder;
import dev.pando.testkit.Loss;
import dev.pando.testkit.Message;
import dev.pando.testkit.Mode;
import dev.pando.testkit.PandoCluster;
import dev.pando.testkit.Pause;
import dev.pando.testkit.Point;
import dev.pando.testkit.TestCluster;
import dev.pando.testkit.TestNode;
import dev.pando.testkit.Work;
import org.junit.jupiter.api.Test;

/** The recipes of {@code docs/testing.md}. */
class TestingRecipesTest {
    static final String CREATE = "CREATE TABLE t (k UInt32) ENGINE = ReplicatedMergeTree('/t', '{replica}') ORDER BY k";

    @PandoCluster(modes = {Mode.SIMULATED, Mode.REAL})
    void retryAfterALostAcknowledgementAddsNothing(TestCluster cluster) {
        cluster.executeOnAll(CREATE);
        TestNode first = cluster.node("s1r1");
        Pause pause = first.pauseAt(Point.INSERT_COMMITTED);
        Client<?> insert = cluster.runClient("insert", () -> first.execute("INSERT INTO t VALUES (1)"));
        pause.awaitReached();
        first.crash();
        assertThatThrownBy(insert::join).isInstanceOf(PandoException.class);

        first.start();
        cluster.node("s1r2").execute("INSERT INTO t VALUES (1)");
        cluster.settle();
        assertThat(cluster).table("t").isPhysicallyConsistent().hasRowCount(1);
    }

    @PandoCluster
    void replicaFollowsTheLogOneEntryAtATime(TestCluster cluster) {
        cluster.executeOnAll(CREATE);
        cluster.settle();
        TestNode follower = cluster.node("s1r2");
        follower.hold(Work.LOG);
        cluster.node("s1r1").execute("INSERT INTO t VALUES (1)");
        cluster.node("s1r1").execute("INSERT INTO t VALUES (2)");
        assertThat(follower.readLog("t"))
                .filteredOn(item -> item.kind().equals("insert"))
                .hasSize(2);

        while (follower.stepLog("t").stream().noneMatch(item -> item.kind().equals("insert"))) {
            assertThat(follower.text("SELECT count() FROM t")).isEqualTo("0");
        }
        assertThat(follower.text("SELECT k FROM t")).isEqualTo("1");
    }

    @Test
    void deliveryArrivesOnceThoughItsReplyIsLost() {
        ClusterBuilder builder =
                TestCluster.builder().shards(2).replicas(2).weights(1, 3).internalReplication(false);
        try (TestCluster cluster = builder.start()) {
            cluster.executeOnAll("CREATE TABLE t (k UInt32) ENGINE = MergeTree ORDER BY k");
            TestNode writer = cluster.node("s1r1");
            writer.execute("CREATE TABLE d AS t ENGINE = Distributed(test_cluster, default, t, k)");
            writer.loseNext(Message.DELIVERY, Loss.LOST_REPLY);
            writer.execute("INSERT INTO d SELECT number FROM numbers(100)");
            cluster.settle();
            assertThat(writer.pendingLosses()).isZero();
            assertThat(cluster).table("t").isLogicallyConsistent().hasRowCount(100);
        }
    }
}
