package dev.pando.internal.configuration;

import dev.pando.core.Address;
import dev.pando.core.ErrorCode;
import dev.pando.replicated.internal.curator.DigestIdentity;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns a ClickHouse-style configuration file into {@link NodeSettings}. */
final class ConfigurationReader {
    private static final Logger LOG = LoggerFactory.getLogger(ConfigurationReader.class);

    private static final List<String> KEYS = List.of(
            "path",
            "timezone",
            "macros",
            "zookeeper",
            "distributed_ddl",
            "remote_servers",
            "backups",
            "user_files_path",
            "max_server_memory_usage",
            "threads",
            "insert_block_bytes");
    private static final int DEFAULT_ZOOKEEPER_PORT = 2181;

    private final SettingsBuilder settings;
    private final Consumer<Key> ignore;

    private ConfigurationReader(SettingsBuilder settings, Consumer<Key> ignore) {
        this.settings = settings;
        this.ignore = ignore;
    }

    /** Reads a file and its {@code config.d}, and logs one warning that lists the keys that have no effect. */
    static NodeSettings read(Path file) {
        SortedSet<String> ignored = new TreeSet<>();
        NodeSettings settings = read(file, System.getenv(), ignored);
        if (!ignored.isEmpty()) {
            LOG.warn("These keys of {} have no effect: {}", file, String.join(", ", ignored));
        }
        return settings;
    }

    static NodeSettings read(Path file, Map<String, String> environment, Set<String> ignored) {
        Key root = new Key(ConfigurationFiles.load(file), environment);
        SettingsBuilder settings = new SettingsBuilder(file.resolveSibling("data"));
        new ConfigurationReader(settings, key -> ignored.add(key.path())).readRoot(root);
        return root.checked(settings::build);
    }

    private void readRoot(Key root) {
        for (Key key : root.children()) {
            if (ConfigurationFiles.isRoot(key.name())) {
                throw key.error(ErrorCode.BAD_ARGUMENTS, "The root must hold every other key, and come once");
            }
            if (!KEYS.contains(key.name()) && !AccessReader.KEYS.contains(key.name())) {
                ignore.accept(key);
            }
        }
        root.optional("path").ifPresent(key -> settings.dataDirectory(key.file()));
        root.optional("backups").ifPresent(this::backups);
        root.optional("user_files_path").ifPresent(key -> settings.userFilesDirectory(key.file()));
        new AccessReader(settings, ignore).read(root);
        root.optional("timezone").ifPresent(this::timeZone);
        root.optional("insert_block_bytes")
                .ifPresent(key -> key.give((long) key.integer(), settings::insertBlockBytes));
        root.optional("max_server_memory_usage")
                .filter(key -> !key.text().equals("0"))
                .ifPresent(key -> key.give(key.longInteger(), settings::memoryBudget));
        root.optional("threads").ifPresent(key -> key.give(key.integer(), settings::threads));
        root.optional("macros").ifPresent(this::macros);
        root.optional("zookeeper").ifPresent(this::zooKeeper);
        root.optional("distributed_ddl").ifPresent(this::distributedDdl);
        new RemoteServersReader(settings, ignore, root.optional("https_port").isPresent()).read(root);
    }

    private void backups(Key key) {
        key.children().stream()
                .filter(child -> !child.name().equals("allowed_path"))
                .forEach(ignore);
        key.optional("allowed_path").ifPresent(folder -> settings.backupDirectory(folder.file()));
    }

    private void timeZone(Key key) {
        try {
            settings.timeZone(ZoneId.of(key.text()));
        } catch (DateTimeException unknown) {
            throw key.error(ErrorCode.BAD_ARGUMENTS, "'%s' is not a time zone".formatted(key.text()));
        }
    }

    private void macros(Key macros) {
        for (Key macro : macros.distinctChildren()) {
            macro.give(macro.text(), value -> settings.macro(macro.name(), value));
        }
    }

    private void zooKeeper(Key key) {
        key.allowOnly(
                "node",
                "root",
                "embedded_port",
                "session_timeout_ms",
                "operation_timeout_ms",
                "identity",
                "zookeeper_load_balancing",
                "use_compression");
        key.optional("identity").ifPresent(this::identity);
        key.optional("zookeeper_load_balancing").ifPresent(ignore);
        key.optional("use_compression").ifPresent(ignore);
        key.optional("session_timeout_ms").ifPresent(timeout -> millis(timeout, settings::zooKeeperSessionTimeout));
        key.optional("operation_timeout_ms").ifPresent(timeout -> millis(timeout, settings::zooKeeperOperationTimeout));

        List<Key> nodes = key.all("node");
        Optional<Key> root = key.optional("root");
        Optional<Key> embedded = key.optional("embedded_port");
        if (embedded.isPresent()) {
            if (!nodes.isEmpty() || root.isPresent()) {
                throw key.error(ErrorCode.BAD_ARGUMENTS, "embedded_port cannot be given with node or root");
            }
            embedded.get().give(embedded.get().integer(), settings::embeddedZooKeeper);
        } else if (nodes.isEmpty()) {
            throw key.error(ErrorCode.NO_ELEMENTS_IN_CONFIG, "It needs the key node or embedded_port");
        } else {
            String servers = nodes.stream().map(ConfigurationReader::server).collect(Collectors.joining(","));
            key.give(servers + root.map(ConfigurationReader::chroot).orElse(""), settings::zooKeeper);
        }
    }

    private void identity(Key key) {
        String text = key.text();
        // As in ClickHouse, an empty one is none.
        if (!text.isEmpty()) {
            settings.zooKeeperIdentity(key.checked(() -> DigestIdentity.parse(text)));
        }
    }

    private static void millis(Key key, Consumer<Duration> setter) {
        key.give(Duration.ofMillis(key.integer()), setter);
    }

    private static String chroot(Key root) {
        String path = root.text();
        return path.isEmpty() ? "" : root.checked(() -> SettingsBuilder.zooKeeperPath(path));
    }

    private static String server(Key node) {
        node.allowOnly("host", "port", "secure");
        if (node.optional("secure").map(Key::flag).orElse(false)) {
            throw node.required("secure").error(ErrorCode.NOT_IMPLEMENTED, "TLS to ZooKeeper is not supported");
        }
        String host = node.required("host").text();
        int port = node.optional("port").map(Key::integer).orElse(DEFAULT_ZOOKEEPER_PORT);
        String bracketed = host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host;
        return node.checked(() -> new Address(bracketed, port)).toString();
    }

    private void distributedDdl(Key key) {
        key.allowOnly(
                "path",
                "replicas_path",
                "profile",
                "pool_size",
                "task_max_lifetime",
                "cleanup_delay_period",
                "max_tasks_in_queue");
        key.children().stream().filter(child -> !child.name().equals("path")).forEach(ignore);
        key.optional("path").ifPresent(path -> path.give(path.text(), settings::distributedDdlPath));
    }
}
