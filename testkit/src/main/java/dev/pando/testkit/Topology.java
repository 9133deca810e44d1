package dev.pando.testkit;

import dev.pando.Configuration;
import dev.pando.core.Address;
import dev.pando.core.Cluster;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.Shard;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Two shards of two replicas on loopback: s1r1, s1r2, s2r1 and s2r2 on four ports in a row.
 *
 * <p>Each node has the macros {@code shard} (01 or 02), {@code replica} (its name) and {@code namespace} ({@code
 * /clickhouse/tables/01} or {@code 02}), the time zone UTC, and these clusters:
 *
 * <ul>
 *   <li>{@code logical_consistency_cluster} and {@code physical_consistency_cluster}: both shards, without and with
 *       internal replication;
 *   <li>{@code logical_one_shard} and {@code physical_one_shard}: the same with the first shard alone;
 *   <li>{@code weighted_cluster} and {@code uneven_cluster}: with internal replication, and weights 1 and 3, or 9 and 10.
 * </ul>
 */
public record Topology(int firstPort) {
    /** The nodes' names, in the order of their ports. */
    public static final List<String> NODES = List.of("s1r1", "s1r2", "s2r1", "s2r2");

    private static final String HOST = "127.0.0.1";
    /** Below where systems take the ports of outgoing connections from, so a stopped node's port stays free. */
    private static final int LOWEST_FREE_PORT = 20_000;

    private static final int HIGHEST_FREE_PORT = 32_000;
    private static final int ATTEMPTS = 100;

    public Topology {
        if (firstPort < 1 || firstPort + NODES.size() > 65_535) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "A cluster takes five ports, so the first must be from 1 to 65531, unlike " + firstPort);
        }
    }

    /** Returns a topology whose ports, and the one after them, are free just now. */
    public static Topology onFreePorts() {
        Random random = new Random();
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            int first = random.nextInt(LOWEST_FREE_PORT, HIGHEST_FREE_PORT);
            if (IntStream.rangeClosed(first, first + NODES.size()).allMatch(Topology::isFree)) {
                return new Topology(first);
            }
        }
        throw new PandoException(ErrorCode.NETWORK_ERROR, "Cannot find five free ports in a row");
    }

    public Address address(String node) {
        return new Address(HOST, firstPort + position(node));
    }

    /** Returns the port after the nodes' own, where a {@link LocalCluster} runs ZooKeeper. */
    public int zooKeeperPort() {
        return firstPort + NODES.size();
    }

    /** Returns all of a node's configuration but ZooKeeper. */
    public Configuration.Builder configure(String node, Path dataDirectory) {
        String shard = "0" + (position(node) / 2 + 1);
        Shard firstLogical = Shard.logical(address("s1r1"), address("s1r2"));
        Shard first = Shard.physical(address("s1r1"), address("s1r2"));
        Shard second = Shard.physical(address("s2r1"), address("s2r2"));
        return Configuration.builder(dataDirectory)
                .httpPort(address(node).port())
                .timeZone(ZoneId.of("UTC"))
                .macro("shard", shard)
                .macro("replica", node)
                .macro("namespace", "/clickhouse/tables/" + shard)
                .cluster(Cluster.of(
                        "logical_consistency_cluster", firstLogical, Shard.logical(address("s2r1"), address("s2r2"))))
                .cluster(Cluster.of("physical_consistency_cluster", first, second))
                .cluster(Cluster.of("weighted_cluster", first, second.withWeight(3)))
                .cluster(Cluster.of("uneven_cluster", first.withWeight(9), second.withWeight(10)))
                .cluster(Cluster.of("logical_one_shard", firstLogical))
                .cluster(Cluster.of("physical_one_shard", first));
    }

    private static int position(String node) {
        if (!NODES.contains(node)) {
            throw new PandoException(ErrorCode.BAD_ARGUMENTS, "There is no node %s, only %s".formatted(node, NODES));
        }
        return NODES.indexOf(node);
    }

    private static boolean isFree(int port) {
        try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return socket.isBound();
        } catch (IOException e) {
            return false;
        }
    }
}
