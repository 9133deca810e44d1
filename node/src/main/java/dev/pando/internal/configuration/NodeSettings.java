package dev.pando.internal.configuration;

import dev.pando.core.Cluster;
import dev.pando.internal.http.PortSettings;
import dev.pando.replicated.internal.curator.DigestIdentity;
import dev.pando.replicated.internal.curator.KeeperSource;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Collections;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * All that a node is told when it opens.
 *
 * @param httpPort nothing if the node does not listen, or 0 for any free port
 * @param users by name; without any, whoever reaches the port may do anything
 * @param zooKeeper the connect string of a ZooKeeper that runs elsewhere; never given with the next two
 * @param embeddedZooKeeperPort where this node runs ZooKeeper itself, or 0 for any free port
 * @param zooKeeperClient the application's own client, which comes with no identity
 * @param macros in the order of their names
 * @param clusters in the order of their names
 * @param secret empty if none was given
 * @param distributedDdlPath a ZooKeeper path that does not end in a slash
 * @param backupDirectory the folder of backups; a relative path starts at the data directory
 * @param userFilesDirectory likewise, the folder that {@code file()} over HTTP must stay inside
 * @param insertBlockBytes the size in memory at which the block of an insert ends early
 */
public record NodeSettings(
        Path dataDirectory,
        OptionalInt httpPort,
        String listenHost,
        PortSettings port,
        SortedMap<String, User> users,
        Optional<String> zooKeeper,
        OptionalInt embeddedZooKeeperPort,
        Optional<KeeperSource> zooKeeperClient,
        Optional<DigestIdentity> zooKeeperIdentity,
        Duration zooKeeperSessionTimeout,
        Duration zooKeeperOperationTimeout,
        SortedMap<String, String> macros,
        SortedMap<String, Cluster> clusters,
        String secret,
        ZoneId timeZone,
        String distributedDdlPath,
        Path backupDirectory,
        Path userFilesDirectory,
        long insertBlockBytes,
        Allowance allowance) {

    public NodeSettings {
        users = Collections.unmodifiableSortedMap(new TreeMap<>(users));
        macros = Collections.unmodifiableSortedMap(new TreeMap<>(macros));
        clusters = Collections.unmodifiableSortedMap(new TreeMap<>(clusters));
    }

    /** Leaves out the secret, and the macros, which may come from the environment. */
    @Override
    public String toString() {
        return "{path=%s, http_port=%s, clusters=%s}"
                .formatted(dataDirectory, httpPort.isPresent() ? httpPort.getAsInt() : "none", clusters.keySet());
    }
}
