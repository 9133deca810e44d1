package dev.pando.systemtests.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.testkit.Client;
import dev.pando.testkit.Loss;
import dev.pando.testkit.Message;
import dev.pando.testkit.TestCluster;
import dev.pando.testkit.TestNode;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class EarlyFetchTest {
    @Test
    void aReplicaThatHearsOfAnInsertBeforeItsWriterDoesGetsThePartAtOnce() {
        try (TestCluster cluster = TestCluster.builder().start()) {
            cluster.executeOnAll(
                    "CREATE TABLE t (k UInt32) ENGINE = ReplicatedMergeTree('/t', '{replica}') ORDER BY k");
            cluster.settle();
            TestNode writer = cluster.node("s1r1");
            TestNode other = cluster.node("s1r2");
            writer.loseNext(Message.LOG_APPEND, Loss.LOST_REPLY);
            writer.delayRequests(Duration.ofSeconds(1));

            Client<?> insert = cluster.runClient("insert", () -> writer.execute("INSERT INTO t VALUES (1)"));
            for (int step = 0; step < 200 && other.text("SELECT count() FROM t").equals("0"); step++) {
                cluster.advanceTime(Duration.ofMillis(50));
            }

            assertThat(other.text("SELECT count() FROM t")).isEqualTo("1");
            assertThat(writer.text("SELECT count() FROM t"))
                    .as("the writer has yet to hear")
                    .isEqualTo("0");
            insert.join();
        }
    }
}
