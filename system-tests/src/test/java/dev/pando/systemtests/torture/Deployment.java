package dev.pando.systemtests.torture;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.zookeeper.client.FourLetterWordMain;

/** Three ZooKeeper servers and the shards of Pando nodes, which know themselves as a cluster of each scheme. */
final class Deployment implements AutoCloseable {
    /** Where Debian's {@code zookeeper} package puts the server. */
    static final Path ZOOKEEPER_JAR = Path.of("/usr/share/java/zookeeper.jar");

    static final Duration PATIENCE = Duration.ofMinutes(2);

    static final String LOGICAL = "logical";
    static final String PHYSICAL = "physical";

    private static final String ZOOKEEPER = """
            dataDir=%s
            clientPortAddress=localhost
            clientPort=%d
            tickTime=500
            initLimit=20
            syncLimit=5
            maxClientCnxns=0
            preAllocSize=1024
            admin.enableServer=false
            """;
    private static final String NODE = """
            <clickhouse>
              <listen_host>localhost</listen_host>
              <http_port>%d</http_port>
              <macros><shard>%d</shard><replica>%s</replica></macros>
              <zookeeper>
                %s
                <root>/torture</root>
                <identity>pando:torture</identity>
                <session_timeout_ms>3000</session_timeout_ms>
                <operation_timeout_ms>3000</operation_timeout_ms>
              </zookeeper>
              <remote_servers>%s</remote_servers>
            </clickhouse>
            """;

    private final Network network = new Network();
    private final List<Host> zooKeepers = new ArrayList<>();
    private final List<List<Host>> shards = new ArrayList<>();

    /** An interrupted run must leave no process behind. */
    private final Thread onExit = new Thread(() -> network.hosts().forEach(Host::kill));

    Deployment() {
        Runtime.getRuntime().addShutdownHook(onExit);
    }

    /** Starts the processes, and waits until they answer. */
    void start(Path directory, List<Integer> replicasOfShards) throws IOException {
        for (int id = 1; id <= 3; id++) {
            zooKeepers.add(network.addHost("zookeeper" + id, 3, directory.resolve("zookeeper" + id)));
        }
        for (int replicas : replicasOfShards) {
            List<Host> shard = new ArrayList<>();
            shards.add(shard);
            for (int replica = 1; replica <= replicas; replica++) {
                String name = "s%dr%d".formatted(shards.size(), replica);
                shard.add(network.addHost(name, 1, directory.resolve(name)));
            }
        }
        for (Host server : zooKeepers) {
            launchZooKeeper(server);
        }
        for (int shard = 0; shard < shards.size(); shard++) {
            for (Host node : shards.get(shard)) {
                launchNode(node, shard + 1);
            }
        }
        awaitHealth();
    }

    Network network() {
        return network;
    }

    List<Host> zooKeepers() {
        return zooKeepers;
    }

    List<List<Host>> shards() {
        return shards;
    }

    List<Host> nodes() {
        return shards.stream().flatMap(List::stream).toList();
    }

    Optional<Host> zooKeeperLeader() {
        return zooKeepers.stream()
                .filter(server -> statusOf(server).contains("Mode: leader"))
                .findFirst();
    }

    /** Ends every fault, and does not wait for the processes to recover. */
    void heal() throws IOException {
        network.heal();
        for (Host host : network.hosts()) {
            host.checkHasNotEndedByItself();
            host.revive();
        }
    }

    void awaitHealth() {
        await("every process answers")
                .atMost(PATIENCE)
                .failFast(() -> network.hosts().forEach(Host::checkHasNotEndedByItself))
                .until(() -> zooKeepers.stream()
                                .allMatch(server -> statusOf(server).contains("Mode: "))
                        && nodes().stream()
                                .allMatch(node -> Reply.of(node, "SELECT 1").isSuccess()));
    }

    @Override
    public void close() throws IOException {
        network.hosts().forEach(Host::kill);
        Runtime.getRuntime().removeShutdownHook(onExit);
        network.close();
    }

    private void launchZooKeeper(Host server) throws IOException {
        StringBuilder configuration = new StringBuilder(ZOOKEEPER.formatted(server.directory(), server.clientPort()));
        for (Host member : zooKeepers) {
            configuration.append("server.%d=localhost:%d:%d\n"
                    .formatted(
                            zooKeepers.indexOf(member) + 1,
                            member.ports().get(1),
                            member.ports().get(2)));
        }
        Files.writeString(server.directory().resolve("myid"), Integer.toString(zooKeepers.indexOf(server) + 1));
        server.launch(
                ZOOKEEPER_JAR + ":" + ZOOKEEPER_JAR.resolveSibling("slf4j-simple.jar"),
                "org.apache.zookeeper.server.quorum.QuorumPeerMain",
                Files.writeString(server.directory().resolve("zoo.cfg"), configuration)
                        .toString());
    }

    private void launchNode(Host node, int shard) throws IOException {
        String clusters = cluster(LOGICAL) + cluster(PHYSICAL);
        Path file = Files.writeString(
                node.directory().resolve("config.xml"),
                NODE.formatted(node.clientPort(), shard, node, elements("node", zooKeepers), clusters));
        node.launch(
                System.getProperty("java.class.path"),
                "dev.pando.cli.internal.Main",
                "server",
                "--config",
                file.toString());
    }

    private String cluster(String name) {
        return shards.stream()
                .map(replicas -> "<shard><internal_replication>%b</internal_replication>%s</shard>"
                        .formatted(name.equals(PHYSICAL), elements("replica", replicas)))
                .collect(Collectors.joining("", "<" + name + ">", "</" + name + ">"));
    }

    private static String elements(String name, List<Host> hosts) {
        return hosts.stream()
                .map(host -> "<%1$s><host>localhost</host><port>%2$d</port></%1$s>".formatted(name, host.clientPort()))
                .collect(Collectors.joining());
    }

    private static String statusOf(Host server) {
        try {
            return FourLetterWordMain.send4LetterWord(server.direct().host(), server.clientPort(), "srvr", false, 1000);
        } catch (Exception silent) {
            return silent.toString();
        }
    }
}
