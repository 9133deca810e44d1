package dev.pando.testkit.internal.seam.scheduler;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.seam.Registration;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Decides which thread runs, and what time it is.
 *
 * <p>The thread that makes a simulation drives it: it holds the baton at first, and the others run whenever it calls a
 * seam or waits. So a test uses its nodes by plain blocking calls. On a deadlock, or when the step budget is spent,
 * every process is killed and the driver's call throws an {@link AssertionError} that says where each thread stood.
 */
public final class Simulation implements AutoCloseable {
    /** What the wall clocks show at the start. */
    static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

    /** A wait this long is one without a limit. Time never jumps to its end. */
    static final Duration FOREVER = Duration.ofDays(3_650);

    /** Time passes while threads work, so that busy ones cannot hold off a timeout. */
    private static final long NANOS_PER_STEP = 1_000;

    private static final Duration POLL = Duration.ofMillis(5);

    private final long seed;
    private final SplittableRandom random;
    private final int stepsPerSwitch;
    private final Timers timers = new Timers();
    private final Trace trace = new Trace();
    private final Strand driver = new Strand(0, "the test's thread", () -> {});
    private final Baton baton = new Baton(driver, this::next);
    private final Set<Strand> strands = new LinkedHashSet<>(List.of(driver));
    private final List<Strand> runnable = new ArrayList<>();
    private final List<SimulatedProcess> processes = new ArrayList<>();
    private long strandsStarted;
    private long steps;
    private long stepBudget = 20_000_000;
    private @Nullable String failure;
    private boolean closing;

    public Simulation(long seed) {
        this.seed = seed;
        this.random = new SplittableRandom(seed);
        // Some bugs need a thread to be stopped often, and some need it to get far ahead.
        this.stepsPerSwitch = 4 << random.nextInt(6);
    }

    public SimulatedProcess newProcess(String name) {
        SimulatedProcess process = new SimulatedProcess(this, name);
        processes.removeIf(old -> !old.isAlive());
        processes.add(process);
        return process;
    }

    /** Returns a source of chance for a model or a workload, which the seed decides. */
    public SplittableRandom newRandom() {
        return random.split();
    }

    public Trace trace() {
        return trace;
    }

    /** Adds an event to the trace. The subject's text must be the same in every run. */
    public void note(String process, String action, Object subject) {
        trace.add(timers.nowNanos(), process, action, subject.toString());
    }

    /** Returns the virtual time since the start. */
    public Duration elapsed() {
        return Duration.ofNanos(timers.nowNanos());
    }

    /** Returns how many seam calls and jumps in time there have been. */
    long steps() {
        return steps;
    }

    /** Sets the number of {@link #steps} at which the simulation fails. */
    public void setStepBudget(long budget) {
        stepBudget = budget;
    }

    /** Runs {@code action} later, between the steps of threads, unless it is called off. It must call no seam. */
    public Registration after(Duration delay, Runnable action) {
        return timers.after(delay, action);
    }

    /** Lets virtual time pass, and the other threads run. */
    public void sleep(Duration duration) {
        block(new Strand.Wait("time to pass", null), duration);
    }

    /** Lets time pass until {@code condition}, which may call seams, holds. Returns false if the timeout came first. */
    public boolean awaitUntil(BooleanSupplier condition, Duration timeout) {
        Duration end = elapsed().plus(timeout);
        while (!condition.getAsBoolean()) {
            if (elapsed().compareTo(end) >= 0) {
                return false;
            }
            sleep(POLL);
        }
        return true;
    }

    /** Kills every process, lets its threads unwind, and waits until the real threads are gone. */
    @Override
    public void close() {
        baton.requireHeld();
        closing = true;
        killAll();
        while (strands.size() > 1) {
            strands.forEach(this::wake);
            runnable.add(driver);
            baton.passTo(next());
        }
        baton.close();
    }

    long nanoTime() {
        return timers.nowNanos();
    }

    Strand current() {
        return baton.holder();
    }

    /** Starts work, which must throw nothing. */
    void start(String name, Runnable work) {
        Strand strand = new Strand(++strandsStarted, name, () -> {
            work.run();
            strands.remove(current());
        });
        strands.add(strand);
        runnable.add(strand);
    }

    /** Counts a seam call, and sometimes lets another thread run first. */
    void step() {
        baton.requireHeld();
        countStep();
        timers.advance(NANOS_PER_STEP);
        if (!runnable.isEmpty() && random.nextInt(stepsPerSwitch) == 0) {
            runnable.add(current());
            baton.passTo(next());
        }
        checkRunning();
    }

    /** Passes the baton on until the caller is {@linkplain #wake woken}, or for {@code timeout}. */
    void block(Strand.Wait wait, Duration timeout) {
        baton.requireHeld();
        checkRunning();
        Strand self = current();
        self.wait = wait;
        Registration alarm = timeout.compareTo(FOREVER) < 0 ? timers.after(timeout, () -> wake(self)) : () -> {};
        baton.passTo(next());
        alarm.close();
        checkRunning();
    }

    void wake(Strand strand) {
        if (strand.wait != null) {
            strand.wait = null;
            runnable.add(strand);
        }
    }

    void wakeAllIn(SimulatedProcess process) {
        strands.stream()
                .filter(strand -> strand.wait != null && strand.wait.process() == process)
                .forEach(this::wake);
    }

    private Strand next() {
        while (runnable.isEmpty()) {
            countStep();
            if (runnable.isEmpty() && !timers.jump()) {
                fail("Deadlock: every thread waits, and none for a time");
            }
        }
        Collections.swap(runnable, random.nextInt(runnable.size()), runnable.size() - 1);
        Strand next = runnable.remove(runnable.size() - 1);
        trace.mix(next.id);
        return next;
    }

    private void countStep() {
        if (++steps > stepBudget && failure == null) {
            fail("The budget of %d steps is spent".formatted(stepBudget));
        }
    }

    private void fail(String reason) {
        if (failure == null) {
            failure = strands.stream()
                    .map(Strand::describe)
                    .collect(Collectors.joining(
                            "\n", "%s (seed %d, after %s)\n".formatted(reason, seed, elapsed()), ""));
        }
        killAll();
        wake(driver);
    }

    private void killAll() {
        List.copyOf(processes).forEach(SimulatedProcess::kill);
    }

    private void checkRunning() {
        if (failure != null && current() == driver) {
            throw new AssertionError(failure);
        }
        if (closing) {
            throw new PandoException(ErrorCode.ABORTED, "The simulation has ended");
        }
    }
}
