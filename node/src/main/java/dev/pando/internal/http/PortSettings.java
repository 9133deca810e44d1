package dev.pando.internal.http;

import java.time.Duration;
import java.util.Optional;

/**
 * How a node's port is presented and guarded.
 *
 * @param advertisedHost the name under which peers reach the node, if that is not the host that it listens on
 * @param tls present if the port, and so every call to a peer, uses TLS
 * @param idleTimeout how long a client may leave a connection unused, or a read or write stalled
 */
public record PortSettings(
        Optional<String> advertisedHost,
        Optional<Tls> tls,
        int maxConnections,
        int maxConcurrentQueries,
        Duration idleTimeout) {
    /** The rest of the port's threads are left to peers, whose answers the queries may be waiting for. */
    public static final int MOST_CONCURRENT_QUERIES = 512;

    public static final PortSettings DEFAULT =
            new PortSettings(Optional.empty(), Optional.empty(), 4096, 256, Duration.ofMinutes(5));

    public PortSettings withAdvertisedHost(String host) {
        return new PortSettings(Optional.of(host), tls, maxConnections, maxConcurrentQueries, idleTimeout);
    }

    public PortSettings withTls(Tls source) {
        return new PortSettings(advertisedHost, Optional.of(source), maxConnections, maxConcurrentQueries, idleTimeout);
    }

    public PortSettings withLimits(int connections, int queries) {
        return new PortSettings(advertisedHost, tls, connections, queries, idleTimeout);
    }
}
