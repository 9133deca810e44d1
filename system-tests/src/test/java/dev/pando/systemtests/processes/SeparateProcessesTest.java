package dev.pando.systemtests.processes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.Address;
import dev.pando.internal.zookeeper.EmbeddedZooKeeper;
import dev.pando.systemtests.support.HttpNode;
import dev.pando.systemtests.support.ServerProcess;
import dev.pando.testkit.internal.real.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The physical scheme on four JVMs and a real ZooKeeper, configured by files as a real deployment is. */
class SeparateProcessesTest {
    private static final String CONFIGURATION = """
            <clickhouse>
              <path>%s</path>
              <http_port>%d</http_port>
              <macros><shard>%s</shard><replica>%s</replica></macros>
              <zookeeper><node><host>127.0.0.1</host><port>%d</port></node></zookeeper>
              <remote_servers><main>%s</main></remote_servers>
            </clickhouse>
            """;
    private static final String PARTS =
            "SELECT name, hash_of_all_files FROM system.parts WHERE table = 'visits' ORDER BY name";
    private static final int ROWS_IN_INSERT = 1000;

    private static final List<String> NODES = List.of("s1r1", "s1r2", "s2r1", "s2r2");

    private final Ports ports = Ports.reserve(NODES.size() + 1);
    private final Map<String, ServerProcess> servers = new TreeMap<>();
    private final Map<String, HttpNode> nodes = new TreeMap<>();
    private long inserted;

    @TempDir
    private Path directory;

    @AfterEach
    void killServers() {
        servers.values().forEach(ServerProcess::kill);
        ports.close();
    }

    @Test
    void aKilledReplicaEndsWithThePartsOfItsPeer() throws Exception {
        try (EmbeddedZooKeeper zooKeeper = new EmbeddedZooKeeper(
                directory.resolve("zookeeper"), ports.address(NODES.size()).port())) {
            start(NODES, zooKeeper);
            HttpNode writer = nodes.get("s1r1");
            writer.run(
                    "CREATE TABLE visits ON CLUSTER main (id UInt64, seconds UInt32, url String)"
                            + " ENGINE = ReplicatedMergeTree('/tables/{shard}/visits', '{replica}') PARTITION BY id % 3 ORDER BY id");
            writer.run(
                    "CREATE TABLE all_visits ON CLUSTER main AS visits ENGINE = Distributed(main, default, visits, id)");
            insert(writer, 12);

            // Deliveries, fetches and merges are still under way, and s2r1 leads its shard's merges.
            servers.get("s2r1").kill();
            insert(writer, 12);
            start(List.of("s2r1"), zooKeeper);
            insert(nodes.get("s2r1"), 2);
            for (HttpNode node : nodes.values()) {
                node.run("SYSTEM FLUSH DISTRIBUTED all_visits");
            }
            writer.run(
                    "ALTER TABLE visits ON CLUSTER main UPDATE seconds = seconds + 1 WHERE 1 SETTINGS mutations_sync = 2");
            writer.run("SYSTEM STOP MERGES ON CLUSTER main visits");
            writer.run("ALTER TABLE visits ON CLUSTER main MODIFY SETTING max_bytes_to_merge_at_max_space_in_pool = 1");
            writer.run("SYSTEM START MERGES ON CLUSTER main visits");
            writer.run("OPTIMIZE TABLE visits ON CLUSTER main FINAL");
            writer.run("SYSTEM SYNC REPLICA ON CLUSTER main visits");

            assertThat(nodes.get("s2r1").run(PARTS))
                    .hasSize(3)
                    .isEqualTo(nodes.get("s2r2").run(PARTS));
            assertThat(nodes.get("s1r1").run(PARTS))
                    .hasSize(3)
                    .isEqualTo(nodes.get("s1r2").run(PARTS));
            for (HttpNode node : nodes.values()) {
                assertThat(node.run("SELECT count(), uniqExact(id), sum(seconds) FROM all_visits"))
                        .containsExactly(inserted + "\t" + inserted + "\t" + inserted);
            }
        }
    }

    private void insert(HttpNode node, int statements) throws IOException, InterruptedException {
        for (int i = 0; i < statements; i++) {
            node.run("INSERT INTO all_visits SELECT number, 0, concat('/page/', toString(number)) FROM numbers(%d, %d)"
                    .formatted(inserted, ROWS_IN_INSERT));
            inserted += ROWS_IN_INSERT;
        }
    }

    private void start(List<String> names, EmbeddedZooKeeper zooKeeper) throws IOException {
        for (String name : names) {
            Path file = directory.resolve(name + ".xml");
            Files.writeString(
                    file,
                    CONFIGURATION.formatted(
                            directory.resolve(name),
                            address(name).port(),
                            name.substring(0, 2),
                            name,
                            zooKeeper.port(),
                            shard("s1") + shard("s2")));
            servers.put(
                    name,
                    new ServerProcess(address(name), directory.resolve(name + ".log"), "--config", file.toString()));
        }
        for (String name : names) {
            nodes.put(name, servers.get(name).awaitReady());
        }
    }

    private String shard(String shard) {
        return Stream.of("r1", "r2")
                .map(replica -> "<replica><host>127.0.0.1</host><port>%d</port></replica>"
                        .formatted(address(shard + replica).port()))
                .collect(
                        Collectors.joining("", "<shard><internal_replication>true</internal_replication>", "</shard>"));
    }

    private Address address(String node) {
        return ports.address(NODES.indexOf(node));
    }
}
