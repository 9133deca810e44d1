package dev.pando.testkit;

import dev.pando.Pando;
import dev.pando.internal.zookeeper.EmbeddedZooKeeper;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The four nodes of a {@link Topology} in this JVM, on real files and sockets, with a real ZooKeeper. Each keeps its data
 * in a directory of its own name, so a cluster that is started again on the same ports goes on where it stopped. Any
 * thread may use it.
 */
public final class LocalCluster implements AutoCloseable {
    private final Path directory;
    private final Topology topology;
    private final Optional<String> externalZooKeeper;
    private final Map<String, Pando> nodes = new TreeMap<>();
    private @Nullable EmbeddedZooKeeper zooKeeper;

    private LocalCluster(Path directory, Topology topology, Optional<String> externalZooKeeper) {
        this.directory = directory;
        this.topology = topology;
        this.externalZooKeeper = externalZooKeeper;
    }

    /** Starts a cluster on free ports, with an embedded ZooKeeper. */
    public static LocalCluster start(Path directory) {
        return start(directory, Topology.onFreePorts());
    }

    /** Starts a cluster with an embedded ZooKeeper. */
    public static LocalCluster start(Path directory, Topology topology) {
        return new LocalCluster(directory, topology, Optional.empty()).startAll();
    }

    /** Starts a cluster on a ZooKeeper that runs elsewhere. */
    public static LocalCluster start(Path directory, Topology topology, String zooKeeperConnectString) {
        return new LocalCluster(directory, topology, Optional.of(zooKeeperConnectString)).startAll();
    }

    public Topology topology() {
        return topology;
    }

    public String zooKeeperConnectString() {
        return externalZooKeeper.orElse("127.0.0.1:" + topology.zooKeeperPort());
    }

    /** Returns a node that is running. */
    public synchronized Pando node(String name) {
        Pando node = nodes.get(name);
        if (node == null) {
            throw new IllegalStateException(
                    "Node %s is not running; those running are %s".formatted(name, nodes.keySet()));
        }
        return node;
    }

    /** Stops a node, and keeps its data. */
    public synchronized void stop(String name) {
        node(name).close();
        nodes.remove(name);
    }

    /** Starts a node that is stopped. */
    public synchronized Pando start(String name) {
        Pando node = Pando.open(topology.configure(name, directory.resolve(name))
                .zooKeeper(zooKeeperConnectString())
                .build());
        nodes.put(name, node);
        return node;
    }

    /** Stops the embedded ZooKeeper, and keeps its data. */
    public synchronized void stopZooKeeper() {
        if (zooKeeper != null) {
            zooKeeper.close();
            zooKeeper = null;
        }
    }

    /** Starts the embedded ZooKeeper, unless it is running or the cluster uses another. */
    public synchronized void startZooKeeper() {
        if (zooKeeper == null && externalZooKeeper.isEmpty()) {
            zooKeeper = new EmbeddedZooKeeper(directory.resolve("zookeeper"), topology.zooKeeperPort());
        }
    }

    @Override
    public synchronized void close() {
        List.copyOf(nodes.keySet()).forEach(this::stop);
        stopZooKeeper();
    }

    private LocalCluster startAll() {
        try {
            startZooKeeper();
            Topology.NODES.forEach(this::start);
            return this;
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }
}
