package dev.pando.testkit.internal.seam;

import dev.pando.core.Address;
import dev.pando.core.internal.seam.Seams;
import dev.pando.testkit.internal.seam.disk.SimulatedDisk;
import dev.pando.testkit.internal.seam.keeper.SimulatedKeeper;
import dev.pando.testkit.internal.seam.network.SimulatedNetwork;
import dev.pando.testkit.internal.seam.scheduler.SimulatedProcess;
import dev.pando.testkit.internal.seam.scheduler.Simulation;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The place of one node in a simulation: its name, address, disk and wall clock, which outlast its processes. */
public final class SimulatedMachine {
    private final String name;
    private final Address address;
    private final Simulation simulation;
    private final SimulatedNetwork network;
    private final SimulatedKeeper keeper;
    private final SimulatedDisk disk;
    private Duration skew = Duration.ZERO;
    private @Nullable SimulatedProcess process;

    public SimulatedMachine(
            String name, Address address, Simulation simulation, SimulatedNetwork network, SimulatedKeeper keeper) {
        this.name = name;
        this.address = address;
        this.simulation = simulation;
        this.network = network;
        this.keeper = keeper;
        this.disk = new SimulatedDisk(simulation.newRandom().nextLong());
    }

    public String name() {
        return name;
    }

    public Address address() {
        return address;
    }

    public SimulatedDisk disk() {
        return disk;
    }

    public boolean isRunning() {
        return process != null;
    }

    /** Starts a process, and returns the seams for its node. */
    public Seams boot() {
        if (process != null) {
            throw new IllegalStateException(name + " is running");
        }
        SimulatedProcess started = simulation.newProcess(name);
        started.setSkew(skew);
        process = started;
        return new Seams(
                started,
                started,
                disk.mount(started::step),
                network.attach(started, address),
                Optional.of(keeper.connect(started)));
    }

    /** Ends the process of a node that was closed. Its session with the keeper ends at once. */
    public void shutDown() {
        keeper.disconnect(name);
        crash();
    }

    /** Ends the process as {@code kill -9} does. It does not wait, so it may be a fault of the disk. */
    public void crash() {
        disk.crash();
        if (process != null) {
            process.kill();
            process = null;
        }
    }

    /** As {@link #crash}, and loses some of what was not synced. */
    public void cutPower() {
        crash();
        disk.cutPower();
    }

    /** Sets how far the wall clock is ahead of the simulation's. */
    public void setSkew(Duration ahead) {
        skew = ahead;
        if (process != null) {
            process.setSkew(ahead);
        }
    }
}
