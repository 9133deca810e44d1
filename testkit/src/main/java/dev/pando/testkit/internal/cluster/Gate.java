package dev.pando.testkit.internal.cluster;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.seam.Probe;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** Stops the first operation that comes to a named point, until it is opened. */
public final class Gate {
    private final World world;
    private final Probe.Point point;
    private final String node;
    private final AtomicBoolean isTaken = new AtomicBoolean();
    private volatile boolean isOpen;
    private volatile boolean hasNodeDied;

    Gate(World world, Probe.Point point, String node) {
        this.world = world;
        this.point = point;
        this.node = node;
    }

    public void awaitArrival() {
        world.awaitUntil(() -> isTaken.get() || isOpen, world.clock().deadline(world.patience()));
        if (!isTaken.get()) {
            throw new AssertionError("No operation of %s has come to %s".formatted(node, point));
        }
    }

    public void open() {
        isOpen = true;
        world.signal();
    }

    /** Fails the operation that waits here. */
    void abort() {
        hasNodeDied = true;
        open();
    }

    boolean isOpen() {
        return isOpen;
    }

    boolean isOccupied() {
        return isTaken.get() && !isOpen;
    }

    /** Waits here and returns true, if this gate is at that point and has stopped nothing yet. */
    boolean tryStop(Probe.Point reached) {
        if (reached != point || isOpen || !isTaken.compareAndSet(false, true)) {
            return false;
        }
        world.signal();
        world.awaitUntil(() -> isOpen, world.clock().deadline(ChronoUnit.FOREVER.getDuration()));
        if (hasNodeDied) {
            throw new PandoException(ErrorCode.ABORTED, "%s was killed at %s".formatted(node, point));
        }
        return true;
    }

    @Override
    public String toString() {
        return node + " at " + point;
    }
}
