package dev.pando.testkit.internal.simulation.report;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Finds a short sublist that still fails, by leaving out ever smaller stretches. */
public final class Shrinker {
    private Shrinker() {}

    /** Returns steps of which no single one can be left out, or the fewest that {@code mostRuns} runs have found. */
    public static <T> List<T> shrink(List<T> failing, Predicate<List<T>> fails, int mostRuns) {
        List<T> best = failing;
        int runs = 0;
        int stretch = Math.max(1, best.size() / 2);
        while (true) {
            int before = best.size();
            // From the end, since what comes after a failure has no part in it.
            for (int end = before; end > 0; end -= stretch) {
                if (runs++ == mostRuns) {
                    return best;
                }
                List<T> fewer = new ArrayList<>(best);
                fewer.subList(Math.max(0, end - stretch), end).clear();
                if (fails.test(fewer)) {
                    best = fewer;
                }
            }
            if (stretch == 1 && best.size() == before) {
                return best;
            }
            stretch = Math.max(1, stretch / 2);
        }
    }
}
