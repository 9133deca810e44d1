package dev.pando.mergetree.internal.merge;

import dev.pando.core.internal.background.Job;
import dev.pando.core.internal.seam.Clock;
import dev.pando.core.internal.seam.Deadline;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** How long a part is left alone after work on it failed. Each failure in a row doubles that. */
record Pause(Duration length, Deadline end) {
    private static final Duration FIRST = Duration.ofSeconds(1);
    private static final Duration LONGEST = Duration.ofMinutes(5);

    static Pause after(Optional<Pause> last, Clock clock) {
        Duration length = last.map(pause -> Collections.min(List.of(pause.length.multipliedBy(2), LONGEST)))
                .orElse(FIRST);
        return new Pause(length, clock.deadline(length));
    }

    /** Has {@code job} run when the first of the pauses that are not over ends. */
    static void triggerAtFirstEnd(Stream<Pause> pauses, Job job) {
        pauses.map(pause -> pause.end.remaining())
                .filter(remaining -> !remaining.isZero())
                .min(Comparator.naturalOrder())
                .ifPresent(job::triggerAfter);
    }
}
