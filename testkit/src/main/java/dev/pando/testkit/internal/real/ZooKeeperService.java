package dev.pando.testkit.internal.real;

import dev.pando.core.internal.seam.Keeper;
import dev.pando.core.internal.seam.Registration;
import dev.pando.internal.zookeeper.EmbeddedEnsemble;
import dev.pando.internal.zookeeper.EmbeddedZooKeeper;
import dev.pando.replicated.internal.curator.CuratorKeeper;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The real ZooKeeper of one cluster. One thread at a time uses it. */
public final class ZooKeeperService {
    private final String connectString;
    private final Optional<Supplier<Registration>> starter;
    private final boolean isOwn;
    private final Runnable cleanUp;
    private @Nullable Registration servers;

    /** How a cluster comes by its ZooKeeper, given a directory and the first of the ports that it asks for. */
    public record Plan(int ports, BiFunction<Path, IntSupplier, ZooKeeperService> provider) {}

    private ZooKeeperService(
            String connectString, Optional<Supplier<Registration>> starter, boolean isOwn, Runnable cleanUp) {
        this.connectString = connectString;
        this.starter = starter;
        this.isOwn = isOwn;
        this.cleanUp = cleanUp;
    }

    public static Plan embedded() {
        return new Plan(
                1,
                (directory, port) -> inThisJvm(
                        "127.0.0.1:" + port.getAsInt(),
                        () -> new EmbeddedZooKeeper(directory, port.getAsInt())::close));
    }

    public static Plan ensemble() {
        return new Plan(
                EmbeddedEnsemble.PORTS,
                (directory, port) -> inThisJvm(
                        EmbeddedEnsemble.connectString(port.getAsInt()),
                        () -> new EmbeddedEnsemble(directory, port.getAsInt())::close));
    }

    public static Plan container() {
        return new Plan(0, (directory, port) -> {
            ZooKeeperContainer container = new ZooKeeperContainer();
            return new ZooKeeperService(container.connectString(), Optional.empty(), true, container::close);
        });
    }

    /** Uses a ZooKeeper as it is, and never deletes anything there. */
    public static Plan shared(String connectString) {
        return new Plan(0, (directory, port) -> new ZooKeeperService(connectString, Optional.empty(), false, () -> {}));
    }

    /** Uses a new root under a ZooKeeper's own, and deletes it at the end. */
    public static Plan newRootAt(String connectString) {
        return new Plan(0, (directory, port) -> {
            String root = "/pando-test-" + UUID.randomUUID();
            String parent = connectString.replaceFirst("/$", "");
            return new ZooKeeperService(
                    parent + root, Optional.empty(), true, () -> withClient(parent, client -> delete(client, root)));
        });
    }

    private static ZooKeeperService inThisJvm(String connectString, Supplier<Registration> starter) {
        ZooKeeperService service = new ZooKeeperService(connectString, Optional.of(starter), true, () -> {});
        service.start();
        return service;
    }

    String connectString() {
        return connectString;
    }

    boolean isInThisJvm() {
        return starter.isPresent();
    }

    void start() {
        if (servers == null && starter.isPresent()) {
            servers = starter.get().get();
        }
    }

    void stop() {
        if (servers != null) {
            servers.close();
            servers = null;
        }
    }

    void requireOwn() {
        if (!isOwn) {
            throw new IllegalStateException(
                    "The ZooKeeper at %s may hold the data of others, so it is not emptied".formatted(connectString));
        }
    }

    void empty() {
        boolean wasStopped = servers == null;
        start();
        withClient(
                connectString,
                client -> client.children("/").orElse(List.of()).stream()
                        .filter(name -> !name.equals("zookeeper"))
                        .forEach(name -> delete(client, "/" + name)));
        if (wasStopped) {
            stop();
        }
    }

    void close() {
        stop();
        cleanUp.run();
    }

    private static void withClient(String connectString, Consumer<Keeper> work) {
        try (CuratorKeeper client = new CuratorKeeper(connectString, Duration.ofSeconds(30), Duration.ofSeconds(10))) {
            work.accept(client);
        }
    }

    private static void delete(Keeper client, String path) {
        client.children(path).orElse(List.of()).forEach(name -> delete(client, path + "/" + name));
        client.transact(List.of(new Keeper.Delete(path)));
    }
}
