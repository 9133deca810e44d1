package dev.pando.testkit.internal.seam.scheduler;

import dev.pando.core.internal.seam.Deadline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** What the models wait on. It needs no lock, since one thread runs at a time, and it ignores interrupts. */
public final class Signal {
    private final Simulation simulation;
    private final SimulatedProcess process;
    private final Strand.Wait wait;
    private final List<Strand> waiters = new ArrayList<>();

    Signal(Simulation simulation, SimulatedProcess process, String reason) {
        this.simulation = simulation;
        this.process = process;
        this.wait = new Strand.Wait(reason, process);
    }

    /** Makes the waiters test their conditions again. A timer's action may call this. */
    public void wakeAll() {
        for (int i = 0; i < waiters.size(); i++) {
            simulation.wake(waiters.get(i));
        }
    }

    void wakeOne() {
        if (!waiters.isEmpty()) {
            simulation.wake(waiters.remove(0));
        }
    }

    public void awaitUntil(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            await(Simulation.FOREVER);
        }
    }

    /** Returns false if the timeout came first. */
    public boolean awaitUntil(BooleanSupplier condition, Duration timeout) {
        Deadline deadline = process.deadline(timeout);
        while (!condition.getAsBoolean()) {
            if (deadline.hasPassed()) {
                return false;
            }
            await(deadline.remaining());
        }
        return true;
    }

    void await(Duration timeout) {
        process.checkAlive();
        Strand self = simulation.current();
        waiters.add(self);
        try {
            simulation.block(wait, timeout);
        } finally {
            waiters.remove(self);
        }
        process.checkAlive();
    }
}
