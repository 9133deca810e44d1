package dev.pando.internal.configuration;

import dev.pando.core.Address;
import dev.pando.core.Cluster;
import dev.pando.core.ErrorCode;
import dev.pando.core.Shard;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads {@code remote_servers}: the clusters, and the secret that they share. */
final class RemoteServersReader {
    private final SettingsBuilder settings;
    private final Consumer<Key> ignore;
    private final boolean usesTls;
    private @Nullable Key firstSecret;

    RemoteServersReader(SettingsBuilder settings, Consumer<Key> ignore, boolean usesTls) {
        this.usesTls = usesTls;
        this.settings = settings;
        this.ignore = ignore;
    }

    void read(Key root) {
        root.optional("interserver_http_credentials").ifPresent(credentials -> {
            credentials.allowOnly("user", "password");
            credentials.optional("user").ifPresent(ignore);
            secret(credentials.required("password"));
        });
        for (Key cluster :
                root.optional("remote_servers").map(Key::distinctChildren).orElse(List.of())) {
            cluster.allowOnly("shard", "node", "secret");
            cluster.optional("secret").ifPresent(this::secret);
            List<Shard> shards = cluster.children().stream()
                    .filter(child -> !child.name().equals("secret"))
                    .map(child -> child.name().equals("shard") ? shard(child) : node(child))
                    .toList();
            settings.cluster(cluster.checked(() -> new Cluster(cluster.name(), shards)));
        }
    }

    private void secret(Key secret) {
        if (firstSecret == null) {
            firstSecret = secret;
            settings.secret(secret.text());
        } else if (!firstSecret.text().equals(secret.text())) {
            throw secret.error(
                    ErrorCode.NOT_IMPLEMENTED,
                    "A node has one secret for all its clusters, but this differs from " + firstSecret.path());
        }
    }

    private Shard shard(Key shard) {
        shard.allowOnly("replica", "weight", "internal_replication", "name");
        shard.optional("name").ifPresent(ignore);
        int weight = weight(shard);
        boolean internal = shard.optional("internal_replication").map(Key::flag).orElse(false);
        List<Address> replicas =
                shard.all("replica").stream().map(replica -> address(replica)).toList();
        return shard.checked(() -> new Shard(weight, internal, replicas));
    }

    /** Reads the short form of a shard with one replica. */
    private Shard node(Key node) {
        Address address = address(node, "weight", "name");
        node.optional("name").ifPresent(ignore);
        int weight = weight(node);
        return node.checked(() -> Shard.logical(address).withWeight(weight));
    }

    private static int weight(Key shard) {
        return shard.optional("weight").map(Key::integer).orElse(1);
    }

    private Address address(Key replica, String... otherKeys) {
        Stream<String> own =
                Stream.of("host", "port", "user", "password", "secure", "priority", "default_database", "compression");
        replica.allowOnly(Stream.concat(own, Stream.of(otherKeys)).toArray(String[]::new));
        replica.optional("compression").ifPresent(ignore);
        requireDefault(replica, "user", key -> key.text().equals("default"));
        requireDefault(replica, "password", key -> key.text().isEmpty());
        replica.optional("secure").filter(key -> key.flag() != usesTls).ifPresent(key -> {
            throw key.error(
                    ErrorCode.BAD_ARGUMENTS,
                    "A node calls its peers with TLS if it has an https_port itself, and only then");
        });
        requireDefault(replica, "priority", key -> key.integer() == 1);
        requireDefault(replica, "default_database", key -> key.text().isEmpty());
        String host = replica.required("host").text();
        int port = replica.required("port").integer();
        return replica.checked(() -> new Address(host, port));
    }

    /** Refuses a ClickHouse key whose value would change how a replica is reached or chosen. */
    private static void requireDefault(Key replica, String name, Predicate<Key> isDefault) {
        replica.optional(name).filter(isDefault.negate()).ifPresent(key -> {
            throw key.error(ErrorCode.NOT_IMPLEMENTED, "A replica's %s is not supported".formatted(name));
        });
    }
}
