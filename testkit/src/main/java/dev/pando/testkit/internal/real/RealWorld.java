package dev.pando.testkit.internal.real;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.jdk.JdkDisk;
import dev.pando.core.internal.jdk.JdkScheduler;
import dev.pando.core.internal.seam.Clock;
import dev.pando.core.internal.seam.Deadline;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.core.internal.seam.Registration;
import dev.pando.core.internal.seam.Scheduler;
import dev.pando.internal.node.Resources;
import dev.pando.testkit.internal.cluster.Machine;
import dev.pando.testkit.internal.cluster.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Machines that are directories and loopback ports of this host, around a real ZooKeeper. */
public final class RealWorld implements World {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Resources resources = new Resources();
    private final ShiftedTime time = new ShiftedTime();
    private final List<RealMachine> machines = new CopyOnWriteArrayList<>();
    private final JdkScheduler threads;
    private final Monitor changed;
    private final Path directory;
    private final Ports ports;
    private final ZooKeeperService zooKeeper;
    private boolean isZooKeeperHidden;

    /** Without a directory, it makes one and deletes it at the end. ZooKeeper's ports follow those of the nodes. */
    public RealWorld(int nodeCount, Optional<Path> keptDirectory, OptionalInt firstPort, ZooKeeperService.Plan plan) {
        try {
            int portCount = nodeCount + plan.ports();
            Ports taken = resources.add(
                    firstPort.isPresent()
                            ? Ports.startingAt(firstPort.getAsInt(), portCount)
                            : Ports.reserve(portCount));
            ports = taken;
            directory = keptDirectory.orElseGet(this::newTemporaryDirectory).toAbsolutePath();
            zooKeeper = plan.provider()
                    .apply(
                            directory.resolve("zookeeper"),
                            () -> taken.address(nodeCount).port());
            resources.add((Registration) zooKeeper::close);
            threads = resources.add(new JdkScheduler("pando-test"));
            changed = threads.newMonitor();
        } catch (RuntimeException | Error e) {
            resources.close();
            throw e;
        }
    }

    @Override
    public Machine newMachine(String name) {
        RealMachine machine = new RealMachine(
                ports.address(machines.size()), directory.resolve(name), zooKeeper.connectString(), time);
        machines.add(machine);
        return machine;
    }

    @Override
    public Scheduler scheduler() {
        return threads;
    }

    @Override
    public Clock clock() {
        return time;
    }

    @Override
    public Duration patience() {
        return PATIENCE;
    }

    @Override
    public boolean awaitUntil(BooleanSupplier condition, Deadline deadline) {
        return changed.awaitUntil(condition, deadline);
    }

    @Override
    public void signal() {
        changed.run(changed::signalAll);
    }

    @Override
    public void runAll(List<Runnable> steps) {
        List<RuntimeException> failures = new ArrayList<>();
        for (Scheduler.Task<Boolean> task :
                steps.stream().map(step -> threads.run("step", step)).toList()) {
            try {
                task.join();
            } catch (RuntimeException e) {
                failures.add(e);
            }
        }
        if (!failures.isEmpty()) {
            throw failures.get(0);
        }
    }

    @Override
    public void advanceTime(Duration duration) {
        time.advance(duration);
    }

    @Override
    public Optional<String> zooKeeperConnectString() {
        return Optional.of(zooKeeper.connectString());
    }

    @Override
    public synchronized void stopZooKeeper() {
        zooKeeper.stop();
        isZooKeeperHidden = !zooKeeper.isInThisJvm();
        hideZooKeeper(isZooKeeperHidden);
    }

    @Override
    public synchronized void startZooKeeper() {
        zooKeeper.start();
        isZooKeeperHidden = false;
        hideZooKeeper(false);
    }

    @Override
    public synchronized void emptyZooKeeper() {
        zooKeeper.requireOwn();
        hideZooKeeper(true);
        try {
            zooKeeper.empty();
        } finally {
            hideZooKeeper(isZooKeeperHidden);
        }
    }

    @Override
    public void heal() {
        machines.forEach(RealMachine::heal);
    }

    @Override
    public List<Object> internals() {
        return List.of();
    }

    @Override
    public void close() {
        try (resources) {
            onEachMachine(RealMachine::shutDown);
        }
    }

    private void hideZooKeeper(boolean isHidden) {
        onEachMachine(machine -> machine.setZooKeeperHidden(isHidden));
    }

    private void onEachMachine(Consumer<RealMachine> step) {
        runAll(machines.stream()
                .<Runnable>map(machine -> () -> step.accept(machine))
                .toList());
    }

    private Path newTemporaryDirectory() {
        try {
            Path made = Files.createTempDirectory("pando-cluster-");
            resources.add((Registration) () -> new JdkDisk().delete(made));
            return made;
        } catch (IOException e) {
            throw new PandoException(ErrorCode.CANNOT_OPEN_FILE, "Cannot make a temporary directory: " + e, e);
        }
    }
}
