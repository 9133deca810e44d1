package dev.pando.testkit.internal.real;

import dev.pando.core.Address;
import dev.pando.core.internal.seam.Registration;
import dev.pando.core.internal.seam.Seams;
import dev.pando.core.internal.seam.Transport;
import dev.pando.internal.configuration.NodeSettings;
import dev.pando.internal.node.Node;
import dev.pando.internal.node.RunningNode;
import dev.pando.replicated.internal.curator.CuratorKeeper;
import dev.pando.testkit.internal.cluster.Machine;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.eclipse.jetty.server.Handler;
import org.jspecify.annotations.Nullable;

/** A directory and a port, on which a node runs as it does in production, but for the wrappers around its seams. */
final class RealMachine implements Machine {
    private final Address address;
    private final Path directory;
    private final String zooKeeper;
    private final ShiftedTime time;
    private final Medium medium = new Medium();
    private volatile Duration skew = Duration.ZERO;
    private volatile @Nullable Run process;
    private boolean isCut;
    private boolean isZooKeeperHidden;

    private static final class Run {
        final RevocableDisk disk;
        final ReplaceableKeeper keeper;
        volatile @Nullable RunningNode node;

        Run(RevocableDisk disk, ReplaceableKeeper keeper) {
            this.disk = disk;
            this.keeper = keeper;
        }
    }

    RealMachine(Address address, Path directory, String zooKeeper, ShiftedTime time) {
        this.address = address;
        this.directory = directory;
        this.zooKeeper = zooKeeper;
        this.time = time;
    }

    @Override
    public Address address() {
        return address;
    }

    @Override
    public Path dataDirectory() {
        return directory;
    }

    @Override
    public Optional<URI> url() {
        return Optional.of(URI.create("http://" + address + "/"));
    }

    @Override
    public Node boot(NodeSettings settings, UnaryOperator<Seams> wrap) {
        Run started = new Run(
                new RevocableDisk(medium),
                new ReplaceableKeeper(() -> new CuratorKeeper(
                        zooKeeper, settings.zooKeeperSessionTimeout(), settings.zooKeeperOperationTimeout())));
        process = started;
        updateLink();
        RunningNode node = new RunningNode(
                settings,
                started.keeper,
                plain -> wrap.apply(new Seams(
                        time.skewedBy(() -> skew),
                        time.wrap(plain.scheduler()),
                        started.disk,
                        new RevocableTransport(plain.transport(), started.disk::requireAlive),
                        plain.keeper())));
        started.node = node;
        return node.node();
    }

    @Override
    public void shutDown() {
        Run ending = process;
        if (ending != null) {
            Optional.ofNullable(ending.node).ifPresent(RunningNode::close);
            revoke();
            process = null;
            ending.keeper.disconnect();
        }
    }

    @Override
    public void revoke() {
        Run ending = process;
        if (ending != null) {
            ending.keeper.revoke();
            ending.disk.revoke();
        }
    }

    @Override
    public void crash() {
        revoke();
        shutDown();
    }

    @Override
    public void cutPower() {
        crash();
        medium.losePower();
    }

    @Override
    public void wipe() {
        new RevocableDisk(medium).delete(directory);
    }

    @Override
    public void setSkew(Duration ahead) {
        skew = ahead;
    }

    @Override
    public void setDiskFull(boolean full) {
        medium.setFull(full);
    }

    @Override
    public void corrupt(Path part, UnaryOperator<byte[]> damage) {
        try {
            for (Path file : medium.files(part)) {
                Files.write(file, damage.apply(Files.readAllBytes(file)), StandardOpenOption.WRITE);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public synchronized void cutFromZooKeeper() {
        isCut = true;
        updateLink();
    }

    @Override
    public synchronized void expireSession() {
        Optional.ofNullable(process).ifPresent(current -> current.keeper.disconnect());
        updateLink();
    }

    @Override
    public List<Object> internals() {
        return List.of();
    }

    synchronized void heal() {
        isCut = false;
        updateLink();
    }

    /** Sets whether ZooKeeper is out of every machine's reach, which is apart from this one's own link. */
    synchronized void setZooKeeperHidden(boolean isHidden) {
        isZooKeeperHidden = isHidden;
        updateLink();
    }

    private synchronized void updateLink() {
        Run current = process;
        if (current != null && (isCut || isZooKeeperHidden)) {
            current.keeper.disconnect();
        } else if (current != null) {
            current.keeper.connect();
        }
    }

    private record RevocableTransport(Transport plain, Runnable requireAlive) implements Transport {
        @Override
        public Optional<Address> localAddress() {
            return plain.localAddress();
        }

        @Override
        public InputStream call(Address peer, String route, byte[] request, Duration timeout) {
            requireAlive.run();
            return plain.call(peer, route, request, timeout);
        }

        @Override
        public Registration serve(String route, Handler handler) {
            return plain.serve(route, handler);
        }
    }
}
