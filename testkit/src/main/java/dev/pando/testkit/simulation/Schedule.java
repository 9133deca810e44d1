package dev.pando.testkit.simulation;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** The steps of a run, in the order in which they start. */
record Schedule(int clients, List<Planned> steps) {
    private static final int OPERATIONS_PER_INVARIANT = 10;

    /** A step. It has chance of its own, so it does the same when others are left out. */
    record Planned(int number, Action action, Duration pauseBefore, long seed) {}

    static Schedule draw(List<Action> actions, int operations, RandomGenerator random) {
        if (actions.stream().noneMatch(action -> action.kind() == Action.Kind.OPERATION)) {
            throw new IllegalStateException("The workload declares no operation");
        }
        int longestPauseMillis = 4 << random.nextInt(8);
        int operationsPerFault = 5 << random.nextInt(3);
        List<Action> order = new ArrayList<>();
        for (int operation = 1; operation <= operations; operation++) {
            if (random.nextInt(operationsPerFault) == 0) {
                pick(actions, Action.Kind.FAULT, random).ifPresent(order::add);
            }
            pick(actions, Action.Kind.OPERATION, random).ifPresent(order::add);
            if (operation % OPERATIONS_PER_INVARIANT == 0) {
                actions.stream()
                        .filter(action -> action.kind() == Action.Kind.INVARIANT)
                        .forEach(order::add);
            }
        }
        List<Planned> steps = new ArrayList<>();
        for (Action action : order) {
            Duration pause = Duration.ofMillis(random.nextBoolean() ? 0 : random.nextInt(longestPauseMillis));
            steps.add(new Planned(steps.size() + 1, action, pause, random.nextLong()));
        }
        return new Schedule(2 + random.nextInt(7), steps);
    }

    private static Optional<Action> pick(List<Action> actions, Action.Kind kind, RandomGenerator random) {
        List<Action> candidates =
                actions.stream().filter(action -> action.kind() == kind).toList();
        long rest = random.nextLong(
                Math.max(1, candidates.stream().mapToLong(Action::weight).sum()));
        for (Action candidate : candidates) {
            rest -= candidate.weight();
            if (rest < 0) {
                return Optional.of(candidate);
            }
        }
        return Optional.empty();
    }
}
