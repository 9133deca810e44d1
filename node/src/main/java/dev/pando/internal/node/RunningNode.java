package dev.pando.internal.node;

import dev.pando.core.Address;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.file.DurableFiles;
import dev.pando.core.internal.jdk.JdkClock;
import dev.pando.core.internal.jdk.JdkDisk;
import dev.pando.core.internal.jdk.JdkScheduler;
import dev.pando.core.internal.seam.Disk;
import dev.pando.core.internal.seam.Keeper;
import dev.pando.core.internal.seam.Scheduler;
import dev.pando.core.internal.seam.Seams;
import dev.pando.internal.configuration.LiveConfiguration;
import dev.pando.internal.configuration.NodeSettings;
import dev.pando.internal.http.HttpListener;
import dev.pando.internal.http.HttpTransport;
import dev.pando.internal.server.SqlHandler;
import dev.pando.internal.zookeeper.EmbeddedZooKeeper;
import dev.pando.replicated.internal.curator.CuratorKeeper;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;

/** A node on the real world: the JDK's threads and files, HTTP, and ZooKeeper. */
public final class RunningNode implements AutoCloseable {
    private final Resources resources = new Resources();
    private final Optional<Address> embeddedZooKeeper;
    private final Node node;

    /** Locks the data directory, opens its tables, and starts to listen if there is a port. */
    public RunningNode(LiveConfiguration configuration) {
        this(configuration, Optional.empty(), UnaryOperator.identity());
    }

    /** For tests: runs on {@code wrap} of the real seams, with a keeper that stays the caller's to close. */
    public RunningNode(NodeSettings configuration, Keeper keeper, UnaryOperator<Seams> wrap) {
        this(new LiveConfiguration(configuration, Optional.empty()), Optional.of(keeper), wrap);
    }

    private RunningNode(LiveConfiguration live, Optional<Keeper> givenKeeper, UnaryOperator<Seams> wrap) {
        NodeSettings configuration = live.current();
        try {
            Disk disk = new JdkDisk();
            Path directory = configuration.dataDirectory().toAbsolutePath();
            DurableFiles.createDirectories(disk, directory);
            resources.add(disk.tryLock(directory.resolve("lock"))
                    .orElseThrow(() -> new PandoException(
                            ErrorCode.CANNOT_OPEN_FILE,
                            "The data directory %s is in use by another Pando node".formatted(directory))));
            Scheduler scheduler = resources.add(
                    new JdkScheduler("pando", configuration.allowance().threads()));
            embeddedZooKeeper = givenKeeper.isEmpty() ? startZooKeeper(configuration, directory) : Optional.empty();
            Optional<Keeper> keeper = givenKeeper.or(() -> connectToZooKeeper(configuration));
            HttpListener listener = configuration.httpPort().isPresent()
                    ? resources.add(new HttpListener(
                            configuration.listenHost(),
                            configuration.httpPort().getAsInt(),
                            configuration.port(),
                            () -> !live.current().users().isEmpty()))
                    : null;
            HttpTransport transport = resources.add(new HttpTransport(
                    listener, configuration.secret(), configuration.port().tls()));
            node = resources.add(
                    new Node(live, wrap.apply(new Seams(new JdkClock(), scheduler, disk, transport, keeper))));
            // Closed first as well as last: that ends calls to peers, which the node's background work may be waiting
            // on.
            resources.add(transport);
            if (listener != null) {
                listener.mount("/", new SqlHandler(node.services(), node.runner()));
                listener.mount("/ping", SqlHandler::ping);
                listener.ready();
            }
        } catch (RuntimeException | Error e) {
            resources.close();
            throw e;
        }
    }

    public Node node() {
        return node;
    }

    public Optional<Address> embeddedZooKeeper() {
        return embeddedZooKeeper;
    }

    @Override
    public void close() {
        resources.close();
    }

    private Optional<Address> startZooKeeper(NodeSettings configuration, Path directory) {
        OptionalInt port = configuration.embeddedZooKeeperPort();
        if (port.isEmpty()) {
            return Optional.empty();
        }
        EmbeddedZooKeeper server =
                resources.add(new EmbeddedZooKeeper(directory.resolve("zookeeper"), port.getAsInt()));
        return Optional.of(Address.parse(server.connectString()));
    }

    private Optional<Keeper> connectToZooKeeper(NodeSettings configuration) {
        if (configuration.zooKeeperClient().isPresent()) {
            return Optional.of(resources.add(
                    configuration.zooKeeperClient().get().open(configuration.zooKeeperOperationTimeout())));
        }
        Optional<String> connectString =
                embeddedZooKeeper.map(Address::toString).or(configuration::zooKeeper);
        return connectString.map(servers -> resources.add(new CuratorKeeper(
                servers,
                configuration.zooKeeperIdentity(),
                configuration.zooKeeperSessionTimeout(),
                configuration.zooKeeperOperationTimeout())));
    }
}
