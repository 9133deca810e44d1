package dev.pando.testkit.simulation;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * How one run ended.
 *
 * @param description what the workload calls the cluster that the seed picked
 * @param traceHash 16 hexadecimal digits over all that happened; equal for runs that took the same course
 * @param steps the numbers of the steps that were started
 * @param operations how many of those were operations, and likewise {@code faults}
 * @param elapsed the simulated time
 */
public record Outcome(
        long seed,
        String description,
        String traceHash,
        List<Integer> steps,
        int operations,
        int faults,
        Duration elapsed,
        Optional<Throwable> failure) {
    public Outcome {
        steps = List.copyOf(steps);
    }

    public boolean passed() {
        return failure.isEmpty();
    }

    /** Returns one line. */
    @Override
    public String toString() {
        return "seed %d %s %s %s, %d operations, %d faults, %d s%s"
                .formatted(
                        seed,
                        traceHash,
                        passed() ? "ok" : "FAILED",
                        description,
                        operations,
                        faults,
                        elapsed.toSeconds(),
                        failure.map(cause -> ": " + headline(cause)).orElse(""));
    }

    static String headline(Throwable failure) {
        String text = failure instanceof AssertionError ? String.valueOf(failure.getMessage()) : failure.toString();
        return text.strip().lines().findFirst().orElse("");
    }
}
