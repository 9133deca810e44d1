package dev.pando.systemtests.released;

import dev.pando.core.Address;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.jdk.JdkDisk;
import dev.pando.core.internal.seam.Keeper;
import dev.pando.core.internal.seam.Registration;
import dev.pando.core.internal.seam.Seams;
import dev.pando.core.internal.seam.Transport;
import dev.pando.internal.configuration.SettingsBuilder;
import dev.pando.internal.node.Resources;
import dev.pando.internal.node.RunningNode;
import dev.pando.internal.zookeeper.EmbeddedZooKeeper;
import dev.pando.replicated.internal.curator.CuratorKeeper;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** A site on real files, free loopback ports and a real ZooKeeper. */
final class RealSite extends Site {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    private final Resources resources = new Resources();
    private final Map<Address, Address> ports = new ConcurrentHashMap<>();

    /** Gives a node its lasting address, and finds the ports behind those of the others. */
    private record NamedTransport(Transport plain, Address name, Map<Address, Address> ports) implements Transport {
        @Override
        public Optional<Address> localAddress() {
            return Optional.of(name);
        }

        @Override
        public InputStream call(Address peer, String route, byte[] request, Duration timeout) {
            Address port = ports.get(peer);
            if (port == null) {
                throw new PandoException(ErrorCode.ALL_CONNECTION_TRIES_FAILED, peer + " has not started");
            }
            return plain.call(port, route, request, timeout);
        }

        @Override
        public Registration serve(String route, Handler handler) {
            return plain.serve(route, handler);
        }
    }

    RealSite(Snapshot snapshot, Path directory) {
        try {
            String zooKeeper = resources
                    .add(new EmbeddedZooKeeper(directory.resolve("zookeeper"), 0))
                    .connectString();
            snapshot.restoreNodes(resources.add(new CuratorKeeper(zooKeeper, TIMEOUT, TIMEOUT)));
            for (String node : List.of("c", "b", "a")) {
                snapshot.restoreFiles(node, new JdkDisk(), directory.resolve(node));
                start(node, directory.resolve(node), resources.add(new CuratorKeeper(zooKeeper, TIMEOUT, TIMEOUT)));
            }
        } catch (RuntimeException | Error e) {
            resources.close();
            throw e;
        }
    }

    @Override
    public void close() {
        resources.close();
    }

    private void start(String node, Path directory, Keeper keeper) {
        SettingsBuilder settings = settings(node, directory);
        settings.httpPort(0);
        RunningNode started = resources.add(new RunningNode(settings.build(), keeper, plain -> {
            ports.put(address(node), plain.transport().localAddress().orElseThrow());
            return new Seams(
                    plain.clock(),
                    plain.scheduler(),
                    plain.disk(),
                    new NamedTransport(plain.transport(), address(node), ports),
                    plain.keeper());
        }));
        running.put(node, started.node());
    }
}
