package dev.pando;

import static java.util.Objects.requireNonNull;

import dev.pando.core.Cluster;
import dev.pando.internal.configuration.ConfigurationSource;
import dev.pando.internal.configuration.NodeSettings;
import dev.pando.internal.configuration.SettingsBuilder;
import dev.pando.internal.configuration.User;
import dev.pando.internal.http.Tls;
import dev.pando.replicated.internal.curator.DigestIdentity;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Optional;
import java.util.OptionalInt;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * How a node is set up. It is immutable, and comes from a {@link #builder builder} or a {@link #load file}.
 *
 * <pre>{@code
 * Configuration configuration = Configuration.builder(Path.of("data"))
 *         .httpPort(8123)
 *         .zooKeeper("zk1:2181,zk2:2181/pando")
 *         .macro("replica", "r1")
 *         .build();
 * }</pre>
 */
public final class Configuration {
    private final NodeSettings settings;
    private final Optional<ConfigurationSource> source;

    private Configuration(NodeSettings settings, Optional<ConfigurationSource> source) {
        this.settings = settings;
        this.source = source;
    }

    /** Starts from a node that keeps its data in {@code dataDirectory}, does not listen and has no ZooKeeper. */
    public static Builder builder(Path dataDirectory) {
        return new Builder(new SettingsBuilder(dataDirectory), Optional.empty());
    }

    /**
     * Reads a ClickHouse-style XML or YAML file, and the files of the {@code config.d} directory beside it. {@code SYSTEM RELOAD CONFIG} reads them again.
     *
     * @throws dev.pando.core.PandoException naming the file and the key of a mistake
     */
    public static Configuration load(Path file) {
        ConfigurationSource source = ConfigurationSource.load(file);
        return new Configuration(source.loaded(), Optional.of(source));
    }

    /** Returns a builder that starts from this configuration. */
    public Builder toBuilder() {
        return new Builder(new SettingsBuilder(settings), source);
    }

    public Path dataDirectory() {
        return settings.dataDirectory();
    }

    /** Returns the port as it was given, so 0 for any free one, or nothing if the node does not listen. */
    public OptionalInt httpPort() {
        return settings.httpPort();
    }

    NodeSettings settings() {
        return settings;
    }

    Optional<ConfigurationSource> source() {
        return source;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Configuration that && settings.equals(that.settings);
    }

    @Override
    public int hashCode() {
        return settings.hashCode();
    }

    /** Returns a summary, which never holds the secret or a password. */
    @Override
    public String toString() {
        return "Configuration" + settings;
    }

    /** Collects a configuration on one thread. A bad value is refused at once, with BAD_ARGUMENTS. */
    public static final class Builder {
        private final SettingsBuilder settings;
        private final Optional<ConfigurationSource> source;

        private Builder(SettingsBuilder settings, Optional<ConfigurationSource> source) {
            this.settings = settings;
            this.source = source;
        }

        /** Sets the directory that holds all the node's data. */
        public Builder dataDirectory(Path directory) {
            settings.dataDirectory(directory);
            return this;
        }

        /** Listens for clients and peers on this port, or on any free one for 0. */
        public Builder httpPort(int port) {
            settings.httpPort(port);
            return this;
        }

        /** Listens on this host instead of 127.0.0.1. Any but loopback needs {@link #user users} and a {@link #secret}. */
        public Builder listenHost(String host) {
            settings.listenHost(host);
            return this;
        }

        /**
         * Sets the name under which clusters list this node and replicas reach it. By default it is the host that the node
         * listens on or, if that is every address, the machine's name.
         */
        public Builder advertisedHost(String host) {
            settings.advertisedHost(host);
            return this;
        }

        /** Makes the port HTTPS with the context's key, and calls peers with TLS, trusting what the context trusts. */
        public Builder tls(SSLContext context) {
            settings.tls(new Tls.Given(requireNonNull(context)));
            return this;
        }

        /**
         * Adds a user of the HTTP interface, replacing an earlier one of the same name. Only the password's hash is kept. A
         * node with users needs a {@link #secret}.
         */
        public Builder user(String name, String password) {
            settings.user(User.withPassword(name, password, /* isReadOnly= */ false));
            return this;
        }

        /** Adds a {@link #user} who can change nothing but their own session. */
        public Builder readOnlyUser(String name, String password) {
            settings.user(User.withPassword(name, password, /* isReadOnly= */ true));
            return this;
        }

        /** Sets how many connections clients and peers may have together: 4,096 by default. One more is closed at once. */
        public Builder maxConnections(int count) {
            settings.maxConnections(count);
            return this;
        }

        /** Sets how many statements may run over HTTP at once: 256 by default, and at most 512. One more is refused. */
        public Builder maxConcurrentQueries(int count) {
            settings.maxConcurrentQueries(count);
            return this;
        }

        /**
         * Uses the ZooKeeper at a connect string such as {@code zk1:2181,zk2:2181/pando}, and so no embedded one. The
         * root at its end is optional, and is created when missing.
         */
        public Builder zooKeeper(String connectString) {
            settings.zooKeeper(connectString);
            return this;
        }

        /**
         * Runs a ZooKeeper server under the data directory and uses it, and so no other. It listens on 127.0.0.1 at
         * this port, or at any free one for 0, where other nodes may {@linkplain Pando#embeddedZooKeeperAddress use it too}.
         */
        public Builder embeddedZooKeeper(int port) {
            settings.embeddedZooKeeper(port);
            return this;
        }

        /** Uses the application's own connection to ZooKeeper, with its session timeout, and so no other. */
        public Builder zooKeeper(ZooKeeperClient client) {
            settings.zooKeeperClient(client.source());
            return this;
        }

        /** Authenticates to ZooKeeper by the digest scheme, and creates nodes that only this identity can read or change. */
        public Builder zooKeeperIdentity(String user, String password) {
            settings.zooKeeperIdentity(new DigestIdentity(user, password));
            return this;
        }

        /** Sets how long ZooKeeper keeps the session of a node that has gone silent: 30 s by default. */
        public Builder zooKeeperSessionTimeout(Duration timeout) {
            settings.zooKeeperSessionTimeout(timeout);
            return this;
        }

        /** Sets how long the node waits for a reply from ZooKeeper: 10 s by default. */
        public Builder zooKeeperOperationTimeout(Duration timeout) {
            settings.zooKeeperOperationTimeout(timeout);
            return this;
        }

        /** Defines what <code>{name}</code> stands for in table definitions, replacing an earlier value. */
        public Builder macro(String name, String value) {
            settings.macro(name, value);
            return this;
        }

        /** Adds a cluster, replacing an earlier one of the same name. */
        public Builder cluster(Cluster cluster) {
            settings.cluster(cluster);
            return this;
        }

        /** Sets the secret that nodes must share to call each other. It is empty by default. */
        public Builder secret(String secret) {
            settings.secret(secret);
            return this;
        }

        /** Sets the zone of times that name none. It is the JVM's by default. */
        public Builder timeZone(ZoneId zone) {
            settings.timeZone(zone);
            return this;
        }

        /** Sets where ZooKeeper queues ON CLUSTER statements: {@code /clickhouse/task_queue/ddl} by default. */
        public Builder distributedDdlPath(String path) {
            settings.distributedDdlPath(path);
            return this;
        }

        /** Sets the folder where relative paths of backups start, and which those over HTTP must stay inside: {@code backups} by default. If it is relative itself, it is under the data directory. */
        public Builder backupDirectory(Path directory) {
            settings.backupDirectory(directory);
            return this;
        }

        /** Sets the folder that {@code file()} reads over HTTP: {@code user_files} by default. A relative one is under the data directory. */
        public Builder userFilesDirectory(Path directory) {
            settings.userFilesDirectory(directory);
            return this;
        }

        /**
         * Sets the size in memory at which the block of an insert ends early: by default an eighth of the heap, and at most
         * 256 MiB. A retry is deduplicated only on a node that cuts the same blocks, so give replicas the same value.
         */
        public Builder insertBlockBytes(long bytes) {
            settings.insertBlockBytes(bytes);
            return this;
        }

        /** Sets the memory that all running queries and Memory tables may hold together: by default two fifths of the heap. */
        public Builder memoryBudget(long bytes) {
            settings.memoryBudget(bytes);
            return this;
        }

        /** Sets how many threads one query, and the background work of each kind, may use: by default one for each core. */
        public Builder threads(int count) {
            settings.threads(count);
            return this;
        }

        /** Returns the configuration, or fails if its values contradict each other. The builder stays usable. */
        public Configuration build() {
            return new Configuration(settings.build(), source);
        }
    }
}
