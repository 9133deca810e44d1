package dev.pando.testkit.internal.seam.scheduler;

import java.time.Duration;
import java.util.function.Supplier;

/** One direction of a connection: messages take their time, but arrive in the order they were sent. */
public final class Wire {
    private final Simulation simulation;
    private final Supplier<Duration> delays;
    private Duration lastArrival = Duration.ZERO;

    public Wire(Simulation simulation, Supplier<Duration> delays) {
        this.simulation = simulation;
        this.delays = delays;
    }

    /** Runs {@code arrival} as a {@linkplain Simulation#after timer's action}. */
    public void send(Runnable arrival) {
        Duration now = simulation.elapsed();
        Duration earliest = now.plus(delays.get());
        lastArrival = earliest.compareTo(lastArrival) > 0 ? earliest : lastArrival;
        simulation.after(lastArrival.minus(now), arrival);
    }
}
