package dev.pando.internal.configuration;

import static java.util.Objects.requireNonNull;

import dev.pando.core.Address;
import dev.pando.core.Cluster;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.internal.http.Loopback;
import dev.pando.internal.http.PortSettings;
import dev.pando.internal.http.Tls;
import dev.pando.replicated.internal.curator.DigestIdentity;
import dev.pando.replicated.internal.curator.KeeperSource;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Collects {@link NodeSettings}, refusing each bad value as it is given. */
public final class SettingsBuilder {
    private static final Pattern SERVER = Pattern.compile("([\\w.-]+|\\[[\\p{XDigit}:.]+])(:[0-9]{1,5})?");
    private static final Pattern HOST = Pattern.compile("[\\w.-]+|\\[?[\\p{XDigit}.]*(:[\\p{XDigit}.]*){2,7}]?");

    private static final Pattern PATH_STEP = Pattern.compile("(?!\\.\\.?$)\\P{Cntrl}+");

    private Path dataDirectory;
    private OptionalInt httpPort = OptionalInt.empty();
    private String listenHost = "127.0.0.1";

    private PortSettings port = PortSettings.DEFAULT;
    private final SortedMap<String, User> users = new TreeMap<>();
    private Optional<String> zooKeeper = Optional.empty();
    private OptionalInt embeddedZooKeeperPort = OptionalInt.empty();
    private Optional<KeeperSource> zooKeeperClient = Optional.empty();
    private Optional<DigestIdentity> zooKeeperIdentity = Optional.empty();
    private Duration sessionTimeout = Duration.ofSeconds(30);
    private Duration operationTimeout = Duration.ofSeconds(10);
    private final SortedMap<String, String> macros = new TreeMap<>();
    private final SortedMap<String, Cluster> clusters = new TreeMap<>();
    private String secret = "";
    private ZoneId timeZone = ZoneId.systemDefault();
    private String distributedDdlPath = "/clickhouse/task_queue/ddl";
    private Path backupDirectory = Path.of("backups");

    private Path userFilesDirectory = Path.of("user_files");

    /** Writing a block takes about three times its size, and merges and queries need the rest of the heap. */
    private long insertBlockBytes = Math.min(256L << 20, Runtime.getRuntime().maxMemory() / 8);

    private Allowance allowance = Allowance.ofThisJvm();

    public SettingsBuilder(Path dataDirectory) {
        this.dataDirectory = requireNonNull(dataDirectory);
    }

    public SettingsBuilder(NodeSettings settings) {
        dataDirectory = settings.dataDirectory();
        httpPort = settings.httpPort();
        listenHost = settings.listenHost();
        port = settings.port();
        users.putAll(settings.users());
        zooKeeper = settings.zooKeeper();
        embeddedZooKeeperPort = settings.embeddedZooKeeperPort();
        zooKeeperClient = settings.zooKeeperClient();
        zooKeeperIdentity = settings.zooKeeperIdentity();
        sessionTimeout = settings.zooKeeperSessionTimeout();
        operationTimeout = settings.zooKeeperOperationTimeout();
        macros.putAll(settings.macros());
        clusters.putAll(settings.clusters());
        secret = settings.secret();
        timeZone = settings.timeZone();
        distributedDdlPath = settings.distributedDdlPath();
        backupDirectory = settings.backupDirectory();
        userFilesDirectory = settings.userFilesDirectory();
        insertBlockBytes = settings.insertBlockBytes();
        allowance = settings.allowance();
    }

    public void dataDirectory(Path directory) {
        dataDirectory = requireNonNull(directory);
    }

    public void backupDirectory(Path directory) {
        backupDirectory = requireNonNull(directory);
    }

    public void userFilesDirectory(Path directory) {
        userFilesDirectory = requireNonNull(directory);
    }

    public void httpPort(int port) {
        httpPort = port(port);
    }

    public void listenHost(String host) {
        listenHost = host(host);
    }

    public void advertisedHost(String host) {
        port = port.withAdvertisedHost(host(host));
    }

    public void tls(Tls source) {
        port = port.withTls(source);
    }

    public void maxConnections(int count) {
        if (count < 1) {
            throw bad("A node needs at least one connection, but is given " + count);
        }
        port = port.withLimits(count, port.maxConcurrentQueries());
    }

    public void maxConcurrentQueries(int count) {
        if (count < 1 || count > PortSettings.MOST_CONCURRENT_QUERIES) {
            throw bad("A node may run from 1 to %d statements of clients at once, but not %d"
                    .formatted(PortSettings.MOST_CONCURRENT_QUERIES, count));
        }
        port = port.withLimits(port.maxConnections(), count);
    }

    public void user(User user) {
        users.put(user.name(), user);
    }

    public void zooKeeper(String connectString) {
        String[] serversAndRoot = connectString.split("(?=/)", 2);
        List<String> servers =
                Stream.of(serversAndRoot[0].split(",", -1)).map(String::strip).toList();
        for (String server : servers) {
            if (!SERVER.matcher(server).matches()) {
                throw bad("'%s' is not a ZooKeeper connect string such as zk1:2181,zk2:2181/root"
                        .formatted(connectString));
            }
            if (server.lastIndexOf(':') > server.lastIndexOf(']')) {
                Address.parse(server);
            }
        }
        String root = serversAndRoot.length == 1 ? "" : zooKeeperPath(serversAndRoot[1]);
        zooKeeper = Optional.of(String.join(",", servers) + root);
        embeddedZooKeeperPort = OptionalInt.empty();
        zooKeeperClient = Optional.empty();
    }

    public void embeddedZooKeeper(int port) {
        embeddedZooKeeperPort = port(port);
        zooKeeper = Optional.empty();
        zooKeeperClient = Optional.empty();
    }

    public void zooKeeperClient(KeeperSource client) {
        zooKeeperClient = Optional.of(client);
        zooKeeper = Optional.empty();
        embeddedZooKeeperPort = OptionalInt.empty();
    }

    public void zooKeeperIdentity(DigestIdentity identity) {
        zooKeeperIdentity = Optional.of(identity);
    }

    public void zooKeeperSessionTimeout(Duration timeout) {
        sessionTimeout = timeout(timeout);
    }

    public void zooKeeperOperationTimeout(Duration timeout) {
        operationTimeout = timeout(timeout);
    }

    public void macro(String name, String value) {
        if (name.isEmpty() || name.contains("{") || name.contains("}")) {
            throw bad("A macro needs a name without braces, but has '%s'".formatted(name));
        }
        macros.put(name, requireNonNull(value));
    }

    public void cluster(Cluster cluster) {
        clusters.put(cluster.name(), cluster);
    }

    public void replaceReloadable(
            Map<String, String> newMacros, Map<String, Cluster> newClusters, Map<String, User> newUsers) {
        users.clear();
        users.putAll(newUsers);
        macros.clear();
        macros.putAll(newMacros);
        clusters.clear();
        clusters.putAll(newClusters);
    }

    public void secret(String shared) {
        secret = requireNonNull(shared);
    }

    public void timeZone(ZoneId zone) {
        timeZone = requireNonNull(zone);
    }

    public void distributedDdlPath(String path) {
        String checked = zooKeeperPath(path);
        if (checked.isEmpty()) {
            throw bad("The queue of ON CLUSTER statements needs a ZooKeeper path below the root");
        }
        distributedDdlPath = checked;
    }

    public void insertBlockBytes(long bytes) {
        if (bytes < 1 || bytes > 1 << 30) {
            throw bad("The block of an insert may have from 1 byte to 1 GiB, but not " + bytes);
        }
        insertBlockBytes = bytes;
    }

    public void memoryBudget(long bytes) {
        if (bytes < 1 << 20) {
            throw bad("The memory budget must be at least 1 MiB, but is %d bytes".formatted(bytes));
        }
        allowance = new Allowance(bytes, allowance.threads());
    }

    public void threads(int count) {
        if (count < 1 || count > 1024) {
            throw bad("A node may have from 1 to 1,024 threads for a task, but not " + count);
        }
        allowance = new Allowance(allowance.memoryBytes(), count);
    }

    public NodeSettings build() {
        checkAccess();
        if (httpPort.orElse(0) != 0 && httpPort.equals(embeddedZooKeeperPort)) {
            throw bad("HTTP and the embedded ZooKeeper cannot both have port " + httpPort.getAsInt());
        }
        if (zooKeeperClient.isPresent() && zooKeeperIdentity.isPresent()) {
            throw bad(
                    "The application's CuratorFramework has its own authorization, so a ZooKeeper identity cannot be given with it");
        }
        return new NodeSettings(
                dataDirectory,
                httpPort,
                listenHost,
                port,
                users,
                zooKeeper,
                embeddedZooKeeperPort,
                zooKeeperClient,
                zooKeeperIdentity,
                sessionTimeout,
                operationTimeout,
                macros,
                clusters,
                secret,
                timeZone,
                distributedDdlPath,
                backupDirectory,
                userFilesDirectory,
                insertBlockBytes,
                allowance);
    }

    private void checkAccess() {
        if (!Loopback.isLoopback(listenHost)
                && (users.isEmpty() || users.values().stream().anyMatch(user -> user.hasPassword("")))) {
            throw bad("listen_host is '%s', which is not loopback, so the node needs users, each with a password"
                    .formatted(listenHost));
        }
        if (!users.isEmpty() && secret.isEmpty()) {
            throw bad(
                    "A node with users needs the secret that nodes share (interserver_http_credentials.password), or anybody could call it as a peer");
        }
    }

    private static String host(String host) {
        if (!HOST.matcher(host).matches()) {
            throw bad("'%s' is no host name or address".formatted(host));
        }
        return host;
    }

    /** Returns the path without a final slash, so the root is the empty string. */
    static String zooKeeperPath(String path) {
        String trimmed = path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
        if (!path.startsWith("/")
                || !Stream.of(trimmed.split("/", -1)).skip(1).allMatch(PATH_STEP.asMatchPredicate())) {
            throw bad("'%s' is not a ZooKeeper path such as /pando/production".formatted(path));
        }
        return trimmed;
    }

    private static OptionalInt port(int port) {
        if (port < 0 || port > 65_535) {
            throw bad("%d is not a port: give 1 to 65535, or 0 for any free one".formatted(port));
        }
        return OptionalInt.of(port);
    }

    private static Duration timeout(Duration timeout) {
        if (timeout.compareTo(Duration.ofMillis(1)) < 0 || timeout.compareTo(Duration.ofDays(1)) > 0) {
            throw bad("A ZooKeeper timeout must be from 1 ms to a day, but is " + timeout);
        }
        return timeout;
    }

    private static PandoException bad(String reason) {
        return new PandoException(ErrorCode.BAD_ARGUMENTS, reason);
    }
}
