package dev.pando.systemtests.replication.hazard;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.seam.Keeper;
import dev.pando.core.internal.seam.Seams;
import dev.pando.internal.node.Node;
import dev.pando.mergetree.internal.state.BlockNumbers;
import dev.pando.mergetree.internal.state.TableState;
import dev.pando.replicated.internal.log.LogPath;
import dev.pando.replicated.internal.state.SharedState;
import dev.pando.testkit.Mode;
import dev.pando.testkit.TestCluster;
import dev.pando.testkit.TestNode;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.server.DataTree;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.pcollections.TreePMap;

class LargeCountersTest {
    private static final String CLAUSES = "ORDER BY k SETTINGS max_replicated_logs_to_keep = 10";

    @ParameterizedTest
    @ValueSource(longs = {(1L << 31) - 5, (1L << 32) - 5, 9_999_999_995L})
    void r14LogIndexesAndBlockNumbersPassThirtyTwoBits(long start) {
        try (TestCluster cluster = TestCluster.builder().start()) {
            startLogAt(cluster.node("s1r1"), start);
            ReplicaSet table = new ReplicaSet(cluster, CLAUSES);
            table.insert("s1r2", 2);
            cluster.settle();
            cluster.node("s1r2").stop();
            table.insert("s1r1", 28);
            table.sql("s1r1", "OPTIMIZE TABLE t FINAL; ALTER TABLE t UPDATE v = 2 WHERE 1 SETTINGS mutations_sync = 1");

            assertThat(table.sql("s1r1", "SELECT name FROM system.parts WHERE table = 't'"))
                    .matches("all_%d_%d_[0-9]+_%d".formatted(start, start + 29, start + 30));
            assertThat(Long.parseLong(
                            table.sql("s1r1", "SELECT min(log_index) FROM system.replication_log WHERE table = 't'")))
                    .isGreaterThan(start + 10);
            table.assertRecovers();
        }
    }

    /** A node's count of changes to its children has 32 bits, and every append adds to it. */
    @Test
    void r14ZooKeepersOwnVersionsMayOverflow(@TempDir Path directory) throws Exception {
        ZooKeeperServer server = new ZooKeeperServer(directory.toFile(), directory.toFile(), 2000);
        ServerCnxnFactory connections =
                ServerCnxnFactory.createFactory(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 10);
        connections.startup(server);
        try (TestCluster cluster = TestCluster.builder()
                .mode(Mode.REAL)
                .zooKeeper("127.0.0.1:" + connections.getLocalPort())
                .start()) {
            ReplicaSet table = new ReplicaSet(cluster, CLAUSES);
            cluster.settle();
            ageVersions(server.getZKDatabase().getDataTree(), "");
            table.insert("s1r1", 12);
            table.assertRecovers();
        } finally {
            connections.shutdown();
            server.getTxnLogFactory().close();
        }
    }

    private static void ageVersions(DataTree tree, String path) throws KeeperException {
        for (String child : List.copyOf(tree.getChildren(path, null, null))) {
            tree.setCversionPzxid(path + "/" + child, Integer.MAX_VALUE - 5, tree.lastProcessedZxid);
            ageVersions(tree, path + "/" + child);
        }
    }

    /** Creates the log at {@code /t} as years of use would have left it, from the first checkpoint of a table like it. */
    private static void startLogAt(TestNode node, long start) {
        node.execute("CREATE TABLE model (k UInt64, v Int64) ENGINE = ReplicatedMergeTree('/model', 'r') " + CLAUSES);
        Seams seams = node.unwrap(Node.class).services().seams();
        Keeper keeper = seams.keeper().orElseThrow();
        byte[] checkpoint = new LogPath(keeper, "/model")
                .find()
                .orElseThrow()
                .checkpoints()
                .readLatest()
                .state();
        TableState empty = SharedState.read(new ByteReader(checkpoint)).table();

        ByteWriter encoded = new ByteWriter();
        empty.write(encoded);
        byte[] bytes = encoded.toByteArray();
        // The empty counters take two bytes; two empty lists and the id -1 of the latest mutation follow them.
        int counters = new String(bytes, ISO_8859_1).lastIndexOf("\1\0\0\0" + "\377".repeat(Long.BYTES));
        ByteWriter aged = new ByteWriter();
        aged.write(Arrays.copyOf(bytes, counters));
        new BlockNumbers(true, TreePMap.singleton("all", start)).write(aged);
        aged.write(Arrays.copyOfRange(bytes, counters + 2, bytes.length));

        TableState table = TableState.read(new ByteReader(aged.toByteArray()));
        new LogPath(keeper, "/t")
                .findOrCreate(
                        seams.scheduler(),
                        start,
                        position -> SharedState.first(position, table).encode());
    }
}
