package dev.pando.systemtests.replication;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.pando.Pando;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.jdk.JdkDisk;
import dev.pando.testkit.LocalCluster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** One cluster for the tests of a class, which leave every node running. Closing it must leave no thread. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ClusterTestBase {
    static final String REPLICATED = "ReplicatedMergeTree('{namespace}/{table}', '{replica}')";

    LocalCluster cluster;
    Path directory;
    private Set<Thread> threadsBefore;

    @BeforeAll
    void startCluster(@TempDir Path temporary) {
        threadsBefore = Thread.getAllStackTraces().keySet();
        directory = temporary;
        cluster = LocalCluster.start(directory);
    }

    @AfterAll
    void closeCluster() {
        cluster.close();
        eventually(() -> assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> !threadsBefore.contains(thread))
                .filteredOn(thread -> !thread.getName().matches("(awaitility|junit|surefire).*"))
                .isEmpty());
    }

    /** Runs statements on a node, and returns their rows as TabSeparated without the last line end. */
    String sql(String node, String script) {
        return sql(cluster.node(node), script);
    }

    static String sql(Pando node, String script) {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        try {
            node.runScript(script.getBytes(UTF_8), InputStream.nullInputStream(), output, "TabSeparated", time -> {});
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return output.toString(UTF_8).stripTrailing();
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
        for (String node : List.of("s1r1", "s1r2")) {
            sql(node, "SYSTEM SYNC REPLICA " + table);
            assertThat(totals(node, table)).as(node).isEqualTo(count + "\t" + sum);
        }
        // Merges may still be going on.
        eventually(() -> assertThat(parts("s1r2", table)).isEqualTo(parts("s1r1", table)));
    }

    String totals(String node, String table) {
        return sql(node, "SELECT count(), sum(v) FROM " + table);
    }

    /** Runs {@code action} while a node is down. */
    void without(String node, Runnable action) {
        cluster.stop(node);
        try {
            action.run();
        } finally {
            cluster.start(node);
        }
    }

    static void eventually(Runnable assertion) {
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofSeconds(30))
                .untilAsserted(assertion::run);
    }

    static void assertFails(ErrorCode code, ThrowingCallable action) {
        assertThatThrownBy(action)
                .isInstanceOfSatisfying(
                        PandoException.class,
                        e -> assertThat(e.code()).as(e.getMessage()).isEqualTo(code));
    }

    static void delete(Path path) {
        assertThat(path).exists();
        new JdkDisk().delete(path);
    }
}
