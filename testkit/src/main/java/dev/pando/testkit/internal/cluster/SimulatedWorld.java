package dev.pando.testkit.internal.cluster;

import static java.util.Objects.requireNonNull;

import dev.pando.core.Address;
import dev.pando.core.internal.file.DurableFiles;
import dev.pando.core.internal.seam.Clock;
import dev.pando.core.internal.seam.Deadline;
import dev.pando.core.internal.seam.Disk;
import dev.pando.core.internal.seam.Scheduler;
import dev.pando.core.internal.seam.Seams;
import dev.pando.internal.configuration.NodeSettings;
import dev.pando.internal.node.Node;
import dev.pando.testkit.internal.seam.SimulatedMachine;
import dev.pando.testkit.internal.seam.keeper.SimulatedKeeper;
import dev.pando.testkit.internal.seam.network.SimulatedNetwork;
import dev.pando.testkit.internal.seam.scheduler.Signal;
import dev.pando.testkit.internal.seam.scheduler.SimulatedProcess;
import dev.pando.testkit.internal.seam.scheduler.Simulation;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A world of seeded models, driven by the thread that makes it. */
public final class SimulatedWorld implements World {
    private static final int PORT = 8123;
    private static final Path DATA = Path.of("/data").toAbsolutePath();
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    private final Simulation simulation;
    private final SimulatedNetwork network;
    private final SimulatedKeeper keeper;
    private final SimulatedProcess clients;
    private final Signal changed;

    public SimulatedWorld(long seed) {
        simulation = new Simulation(seed);
        network = new SimulatedNetwork(simulation);
        keeper = new SimulatedKeeper(simulation);
        clients = simulation.newProcess("client");
        changed = clients.newSignal("the cluster to change");
    }

    @Override
    public Machine newMachine(String name) {
        return new ModelMachine(new SimulatedMachine(name, new Address(name, PORT), simulation, network, keeper));
    }

    @Override
    public Scheduler scheduler() {
        return clients;
    }

    @Override
    public Clock clock() {
        return clients;
    }

    @Override
    public Duration patience() {
        return PATIENCE;
    }

    @Override
    public boolean awaitUntil(BooleanSupplier condition, Deadline deadline) {
        return changed.awaitUntil(condition, deadline.remaining());
    }

    @Override
    public void signal() {
        changed.wakeAll();
    }

    @Override
    public void runAll(List<Runnable> steps) {
        steps.forEach(Runnable::run);
    }

    @Override
    public void advanceTime(Duration duration) {
        simulation.sleep(duration);
    }

    @Override
    public Optional<String> zooKeeperConnectString() {
        return Optional.empty();
    }

    @Override
    public void stopZooKeeper() {
        keeper.stop();
    }

    @Override
    public void startZooKeeper() {
        keeper.start();
    }

    @Override
    public void emptyZooKeeper() {
        keeper.empty();
    }

    @Override
    public void heal() {
        network.heal();
        keeper.heal();
    }

    @Override
    public List<Object> internals() {
        return List.of(simulation, network, keeper);
    }

    @Override
    public void close() {
        simulation.close();
    }

    private final class ModelMachine implements Machine {
        private final SimulatedMachine model;
        private @Nullable Node node;

        ModelMachine(SimulatedMachine model) {
            this.model = model;
        }

        @Override
        public Address address() {
            return model.address();
        }

        @Override
        public Path dataDirectory() {
            return DATA;
        }

        @Override
        public Optional<URI> url() {
            return Optional.empty();
        }

        @Override
        public Node boot(NodeSettings settings, UnaryOperator<Seams> wrap) {
            Seams seams = wrap.apply(model.boot());
            DurableFiles.createDirectories(seams.disk(), DATA);
            Node started = new Node(settings, seams);
            node = started;
            return started;
        }

        @Override
        public void shutDown() {
            requireNonNull(node).close();
            model.shutDown();
        }

        @Override
        public void revoke() {
            model.crash();
        }

        @Override
        public void crash() {
            model.crash();
        }

        @Override
        public void cutPower() {
            model.cutPower();
        }

        @Override
        public void wipe() {
            Disk disk = model.disk().mount();
            disk.delete(DATA);
            disk.syncDirectory(requireNonNull(DATA.getParent()));
        }

        @Override
        public void setSkew(Duration ahead) {
            model.setSkew(ahead);
        }

        @Override
        public void setDiskFull(boolean full) {
            model.disk().setCapacity(full ? model.disk().usedBytes() : Long.MAX_VALUE);
        }

        @Override
        public void corrupt(Path directory, UnaryOperator<byte[]> damage) {
            model.disk().files(directory).forEach(file -> model.disk().corrupt(file, damage));
        }

        @Override
        public void cutFromZooKeeper() {
            keeper.isolate(model.name());
        }

        @Override
        public void expireSession() {
            keeper.expireSession(model.name());
        }

        @Override
        public List<Object> internals() {
            return List.of(model, model.disk());
        }
    }
}
