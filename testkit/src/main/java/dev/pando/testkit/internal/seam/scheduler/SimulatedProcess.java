package dev.pando.testkit.internal.seam.scheduler;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.seam.Clock;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.core.internal.seam.Scheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/**
 * The threads and the clock of one life of a node. Once it is killed, every call to it or to a seam that was made for
 * it fails with ABORTED, and so does every wait in one, on whichever thread.
 */
public final class SimulatedProcess implements Scheduler, Clock {
    private static final int PARALLELISM = 2;

    /** Far more than unwinding takes. Code that goes on past it swallows the errors in a loop. */
    private static final int MOST_CALLS_AFTER_KILL = 100_000;

    private final Simulation simulation;
    private final String name;
    private final SplittableRandom random;
    private final List<Runnable> whenKilled = new ArrayList<>();
    private Duration skew = Duration.ZERO;
    private boolean alive = true;
    private int callsAfterKill;

    SimulatedProcess(Simulation simulation, String name) {
        this.simulation = simulation;
        this.name = name;
        this.random = simulation.newRandom();
    }

    public String name() {
        return name;
    }

    public boolean isAlive() {
        return alive;
    }

    /** Revokes the seams at once, and returns. The threads unwind when they next get the baton. */
    public void kill() {
        if (alive) {
            alive = false;
            simulation.note(name, "kill", "");
            simulation.wakeAllIn(this);
            whenKilled.forEach(Runnable::run);
        }
    }

    /** Has a model told of the process's end. {@code action} must call no seam. */
    public void whenKilled(Runnable action) {
        whenKilled.add(action);
    }

    /** Sets how far the wall clock is ahead of the simulation's. */
    public void setSkew(Duration ahead) {
        skew = ahead;
    }

    /** Begins a call to a model of a seam: another thread may run first, and then the call is traced. */
    public void step(String action, Object subject) {
        step();
        simulation.note(name, action, subject);
    }

    /** Returns something for this process's threads to wait on. {@code reason} goes into reports of a deadlock. */
    public Signal newSignal(String reason) {
        return new Signal(simulation, this, reason);
    }

    /** Starts a thread whose outcome nobody asks for, unless the process is dead. A timer's action may call this. */
    public void spawn(String task, Runnable work) {
        if (alive) {
            launch(task, () -> {
                work.run();
                return true;
            });
        }
    }

    @Override
    public <T> Task<T> start(String task, Supplier<T> work) {
        step();
        return launch(task, work);
    }

    @Override
    public Monitor newMonitor() {
        return new SimulatedMonitor(simulation, this);
    }

    @Override
    public void sleep(Duration duration) {
        step();
        checkNotInterrupted();
        newSignal("time to pass").awaitUntil(() -> false, duration);
    }

    @Override
    public long randomLong() {
        return random.nextLong();
    }

    @Override
    public int parallelism() {
        return PARALLELISM;
    }

    @Override
    public Instant now() {
        return Simulation.START.plusNanos(simulation.nanoTime()).plus(skew);
    }

    @Override
    public long nanoTime() {
        return simulation.nanoTime();
    }

    void step() {
        simulation.step();
        checkAlive();
    }

    void checkAlive() {
        if (!alive) {
            if (++callsAfterKill > MOST_CALLS_AFTER_KILL) {
                throw new AssertionError("A thread of %s does not end, though the process was killed".formatted(name));
            }
            throw new PandoException(ErrorCode.ABORTED, "The simulated process %s was killed".formatted(name));
        }
    }

    static void checkNotInterrupted() {
        if (Thread.currentThread().isInterrupted()) {
            throw new PandoException(ErrorCode.QUERY_WAS_CANCELLED, "Interrupted while waiting");
        }
    }

    private <T> Task<T> launch(String task, Supplier<T> work) {
        SimulatedTask<T> started = new SimulatedTask<>(newSignal("the end of " + task));
        simulation.start(
                name + "/" + task,
                () -> started.run(() -> {
                    checkAlive();
                    return work.get();
                }));
        return started;
    }
}
