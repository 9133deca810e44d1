package dev.pando.internal.zookeeper;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.zookeeper.server.NIOServerCnxnFactory;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running ZooKeeper server. Its owner sees to it that no other server uses the same directory. */
public final class EmbeddedZooKeeper implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(EmbeddedZooKeeper.class);
    private static final String HOST = "127.0.0.1";

    /** Sessions last two ticks at least, and closing waits for up to one. */
    private static final int TICK_MILLIS = 100;

    private static final int NO_CONNECTION_LIMIT = 0;

    private final DaemonGroup threads = new DaemonGroup("pando-zookeeper");
    private final ServerCnxnFactory connections = new NIOServerCnxnFactory();
    private final ZooKeeperServer server;
    private final int port;
    private final AtomicBoolean closed = new AtomicBoolean();

    /** Starts a server on the data in {@code directory}, which is created if need be. Port 0 takes any free port. */
    public EmbeddedZooKeeper(Path directory, int port) {
        this.server = threads.call(() -> start(directory, port));
        this.port = connections.getLocalPort();
    }

    @SuppressWarnings("AddressSelection") // A literal, which must be the one in the connect string.
    private ZooKeeperServer start(Path directory, int requestedPort) {
        ErrorCode blame = ErrorCode.NETWORK_ERROR;
        try {
            connections.configure(new InetSocketAddress(HOST, requestedPort), NO_CONNECTION_LIMIT);
            blame = ErrorCode.KEEPER_EXCEPTION;
            ZooKeeperServer started =
                    new PurgingServer(Files.createDirectories(directory).toFile(), TICK_MILLIS);
            // The default is 20 ticks, to which longer timeouts are cut without a word.
            started.setMaxSessionTimeout(Integer.MAX_VALUE);
            connections.startup(started);
            return started;
        } catch (IOException | InterruptedException | RuntimeException failure) {
            connections.shutdown();
            throw new PandoException(
                    blame,
                    "Cannot start ZooKeeper on %s:%d with its data in %s: %s"
                            .formatted(HOST, requestedPort, directory, failure),
                    failure);
        }
    }

    public int port() {
        return port;
    }

    public String connectString() {
        return HOST + ":" + port;
    }

    /** Stops the server and waits for its threads. Close clients first, or their sessions outlive a restart. */
    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            threads.stop(this::stop);
        }
    }

    private void stop() {
        connections.shutdown();
        try {
            server.getTxnLogFactory().close();
        } catch (IOException failure) {
            LOG.warn("Cannot close ZooKeeper's log", failure);
        }
    }
}
