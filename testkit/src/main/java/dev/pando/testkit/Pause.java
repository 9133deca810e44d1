package dev.pando.testkit;

import dev.pando.testkit.internal.cluster.Gate;

/** Stops one operation at a {@link Point}. Stopping the node resumes it, and a crash fails it with ABORTED. */
public final class Pause {
    private final Gate gate;

    Pause(Gate gate) {
        this.gate = gate;
    }

    /**
     * Waits until an operation stands at the point.
     *
     * @throws AssertionError if none comes
     */
    public void awaitReached() {
        gate.awaitArrival();
    }

    /** Lets the operation go on. If none has come yet, none will be stopped. */
    public void resume() {
        gate.open();
    }
}
