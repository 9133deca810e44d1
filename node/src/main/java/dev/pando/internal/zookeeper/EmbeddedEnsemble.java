package dev.pando.internal.zookeeper;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.zookeeper.server.NIOServerCnxnFactory;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.quorum.QuorumPeer;

/** Three ZooKeeper servers that elect a leader among themselves. They serve clients soon after they are started. */
public final class EmbeddedEnsemble implements AutoCloseable {
    private static final int SERVERS = 3;

    /** Each server takes a port for clients, one for following the leader, and one for elections. */
    public static final int PORTS = 3 * SERVERS;

    private static final String HOST = "127.0.0.1";
    private static final int TICK_MILLIS = 200;
    private static final int LIMIT_TICKS = 50;
    private static final int FAST_LEADER_ELECTION = 3;
    private static final int NO_CONNECTION_LIMIT = 0;

    private final DaemonGroup threads = new DaemonGroup("pando-zookeeper");
    private final List<QuorumPeer> peers = new ArrayList<>();
    private final int firstPort;

    /** Starts the servers on the data under {@code directory}, on {@link #PORTS} ports in a row, which are free. */
    public EmbeddedEnsemble(Path directory, int firstPort) {
        this.firstPort = firstPort;
        try {
            for (int index = 0; index < SERVERS; index++) {
                int id = index;
                peers.add(threads.call(() -> start(id, directory.resolve("server-" + id))));
            }
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    public static String connectString(int firstPort) {
        return IntStream.range(0, SERVERS)
                .mapToObj(id -> HOST + ":" + (firstPort + id))
                .collect(Collectors.joining(","));
    }

    /** Stops the servers, and waits for their threads. */
    @Override
    public void close() {
        threads.stop(() -> peers.forEach(QuorumPeer::shutdown));
        peers.clear();
    }

    private QuorumPeer start(int id, Path directory) {
        Map<Long, QuorumPeer.QuorumServer> view = new TreeMap<>();
        for (int other = 0; other < SERVERS; other++) {
            view.put(
                    (long) other,
                    new QuorumPeer.QuorumServer(
                            other, address(SERVERS + other), address(2 * SERVERS + other), address(other)));
        }
        ServerCnxnFactory connections = new NIOServerCnxnFactory();
        try {
            connections.configure(address(id), NO_CONNECTION_LIMIT);
            File data = Files.createDirectories(directory).toFile();
            QuorumPeer peer = new QuorumPeer(
                    view,
                    data,
                    data,
                    FAST_LEADER_ELECTION,
                    id,
                    TICK_MILLIS,
                    LIMIT_TICKS,
                    LIMIT_TICKS,
                    LIMIT_TICKS,
                    connections);
            peer.setMaxSessionTimeout(Integer.MAX_VALUE);
            peer.initialize();
            peer.start();
            return peer;
        } catch (IOException | RuntimeException failure) {
            connections.shutdown();
            throw new PandoException(
                    ErrorCode.KEEPER_EXCEPTION,
                    "Cannot start ZooKeeper on %s with its data in %s: %s".formatted(address(id), directory, failure),
                    failure);
        }
    }

    @SuppressWarnings("AddressSelection") // A literal, which must be the one in the connect string.
    private InetSocketAddress address(int offset) {
        return new InetSocketAddress(HOST, firstPort + offset);
    }
}
