package dev.pando.testkit.internal.seam.scheduler;

import dev.pando.core.internal.seam.Monitor;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A monitor whose contenders are woken together, so that the seed decides who wins. */
final class SimulatedMonitor implements Monitor {
    private final Simulation simulation;
    private final SimulatedProcess process;
    private final Signal released;
    private final Signal changed;
    private @Nullable Strand owner;
    private int holds;

    SimulatedMonitor(Simulation simulation, SimulatedProcess process) {
        this.simulation = simulation;
        this.process = process;
        this.released = process.newSignal("a lock");
        this.changed = process.newSignal("a signal");
    }

    @Override
    public void lock() {
        process.step();
        if (owner == simulation.current()) {
            holds++;
        } else {
            acquire(1);
        }
    }

    @Override
    public void unlock() {
        // A wait that a kill ended did not take the lock again, and its caller's finally block comes here.
        if (process.isAlive()) {
            requireOwned();
            if (--holds == 0) {
                release();
            }
        }
    }

    @Override
    public void await(Duration timeout) {
        process.step();
        requireOwned();
        SimulatedProcess.checkNotInterrupted();
        int held = holds;
        release();
        changed.await(timeout);
        acquire(held);
    }

    /** Sets no timer, so that a wait which nothing will end shows as a deadlock. */
    @Override
    public void awaitUntil(BooleanSupplier condition) {
        run(() -> {
            while (!condition.getAsBoolean()) {
                await(Simulation.FOREVER);
            }
        });
    }

    @Override
    public void signalAll() {
        process.checkAlive();
        requireOwned();
        changed.wakeAll();
    }

    @Override
    public void signalOne() {
        process.checkAlive();
        requireOwned();
        changed.wakeOne();
    }

    private void acquire(int count) {
        while (owner != null) {
            released.await(Simulation.FOREVER);
        }
        owner = simulation.current();
        holds = count;
    }

    private void release() {
        owner = null;
        released.wakeAll();
    }

    private void requireOwned() {
        if (owner != simulation.current()) {
            throw new IllegalMonitorStateException(simulation.current().name + " does not hold the lock");
        }
    }
}
