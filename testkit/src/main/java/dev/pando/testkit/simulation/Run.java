package dev.pando.testkit.simulation;

import dev.pando.testkit.TestNode;
import dev.pando.testkit.internal.seam.scheduler.Signal;
import dev.pando.testkit.internal.seam.scheduler.Simulation;
import dev.pando.testkit.internal.simulation.report.Timeline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** One run of one seed, on the thread that calls it. */
final class Run {
    /** Far longer than any fault or timeout lasts. */
    private static final Duration PATIENCE = Duration.ofHours(1);

    /** Leaves room for a step at rest to make keys from the numbers after its own. */
    private static final int NUMBERS_AT_REST = 100;

    private final long seed;
    private final IntPredicate isKept;
    private final RandomGenerator random;
    private final Scenario scenario;
    private final List<Schedule.Planned> started = new ArrayList<>();
    private final List<Schedule.Planned> running = new ArrayList<>();
    private @Nullable Throwable failure;
    private boolean isOver;

    Run(long seed, IntPredicate isKept) {
        this.seed = seed;
        this.isKept = isKept;
        // Another algorithm than the simulation's, which gets the same seed.
        this.random = new Random(new SplittableRandom(seed).nextLong());
        this.scenario = new Scenario(seed, random);
    }

    Outcome execute(Workload workload) {
        try {
            workload.declare(scenario);
            Schedule schedule = Schedule.draw(scenario.actions, scenario.operations, random);
            runUnderFaults(schedule, scenario.stage());
            if (failure == null) {
                runAtRest(schedule.steps().size(), scenario.stage());
            }
        } catch (RuntimeException | AssertionError e) {
            fail("cluster", e);
        } finally {
            isOver = true;
            scenario.startedStage().ifPresent(Stage::close);
        }
        Optional<Simulation> simulation = scenario.startedStage().map(stage -> stage.simulation);
        return new Outcome(
                seed,
                scenario.description,
                simulation.map(ended -> ended.trace().hash()).orElse("0".repeat(16)),
                started.stream().map(Schedule.Planned::number).toList(),
                count(started, Action.Kind.OPERATION),
                count(started, Action.Kind.FAULT),
                simulation.map(Simulation::elapsed).orElse(Duration.ZERO),
                Optional.ofNullable(failure));
    }

    String toHtml(String summary) {
        Optional<Stage> stage = scenario.startedStage();
        return stage.map(ended -> ended.timeline)
                .orElseGet(Timeline::new)
                .toHtml(
                        "Pando simulation, seed " + seed,
                        summary,
                        stage.map(ended -> ended.nodes).orElse(List.of()));
    }

    private void runUnderFaults(Schedule schedule, Stage stage) {
        Signal stepEnded = stage.clients.newSignal("a step to end");
        for (Schedule.Planned planned : schedule.steps()) {
            // A step that is left out still takes its time, so that the others meet as they did.
            stage.clients.sleep(planned.pauseBefore());
            await(stepEnded, () -> count(running, Action.Kind.OPERATION) < schedule.clients());
            if (failure == null && isKept.test(planned.number())) {
                started.add(planned);
                running.add(planned);
                stage.clients.spawn("#" + planned.number(), () -> {
                    perform(
                            planned.action(),
                            new Step(stage, planned.number(), planned.seed()),
                            /* mayMeetFaults= */ true);
                    running.remove(planned);
                    stepEnded.wakeAll();
                });
            }
            if (failure != null) {
                return;
            }
        }
        await(stepEnded, running::isEmpty);
    }

    private void runAtRest(int lastNumber, Stage stage) {
        stage.record("cluster", Timeline.Kind.FAULT, "every fault heals");
        stage.cluster.heal();
        stage.cluster.nodes().stream().filter(node -> !node.isRunning()).forEach(TestNode::start);
        int number = lastNumber + 1;
        for (Action.Kind kind : List.of(Action.Kind.REPAIR, Action.Kind.AT_REST, Action.Kind.INVARIANT)) {
            for (Action action : scenario.actions) {
                if (action.kind() == kind && failure == null) {
                    if (kind != Action.Kind.REPAIR) {
                        stage.cluster.settle();
                    }
                    stage.record("cluster", Timeline.Kind.CALL, action.name());
                    perform(action, new Step(stage, number, random.nextLong()), /* mayMeetFaults= */ false);
                    number += NUMBERS_AT_REST;
                }
            }
        }
    }

    private void perform(Action action, Step step, boolean mayMeetFaults) {
        try {
            action.body().accept(step);
        } catch (RuntimeException | Error e) {
            if (!mayMeetFaults || !step.isExplained(e)) {
                fail(step.lane(), e);
            }
        } finally {
            step.releaseClaims();
        }
    }

    private void await(Signal stepEnded, BooleanSupplier condition) {
        if (!stepEnded.awaitUntil(() -> failure != null || condition.getAsBoolean(), PATIENCE)) {
            throw new AssertionError("Steps do not end: "
                    + running.stream()
                            .map(planned -> "#%d %s"
                                    .formatted(
                                            planned.number(), planned.action().name()))
                            .toList());
        }
    }

    private void fail(String lane, Throwable cause) {
        if (failure == null && !isOver) {
            failure = cause;
            scenario.startedStage()
                    .ifPresent(stage -> stage.record(lane, Timeline.Kind.VIOLATION, Outcome.headline(cause)));
        }
    }

    private static int count(List<Schedule.Planned> steps, Action.Kind kind) {
        return (int) steps.stream()
                .filter(planned -> planned.action().kind() == kind)
                .count();
    }
}
