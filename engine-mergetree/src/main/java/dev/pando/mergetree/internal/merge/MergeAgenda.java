package dev.pando.mergetree.internal.merge;

import dev.pando.core.internal.seam.Clock;
import dev.pando.core.internal.seam.Deadline;
import dev.pando.mergetree.internal.state.PartSet;
import java.time.Duration;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * The partitions in which to look for a merge. Looking at every part after each insert would make inserts dearer as a
 * table grows, so a large table is surveyed at intervals that grow with it, and in between only the partitions that
 * had something to merge are looked at. One thread uses it at a time.
 */
final class MergeAgenda {
    /** A table this small is surveyed at every look. */
    private static final int FEW_PARTS = 200;

    /** Several hundred times what looking at a part takes, so that surveys use a small, fixed share of one core. */
    private static final Duration REST_PER_PART = Duration.ofNanos(100_000);

    private final Clock clock;
    private final Set<String> promising = new TreeSet<>();
    private Deadline rest;

    MergeAgenda(Clock clock) {
        this.clock = clock;
        this.rest = clock.deadline(Duration.ZERO);
    }

    /**
     * Shows the partitions on the agenda to {@code hasMerge}, and strikes off those that it turns down.
     *
     * @param lookAgain told when a survey is due, if this look was none
     */
    void look(PartSet parts, Predicate<String> hasMerge, Consumer<Duration> lookAgain) {
        if (parts.size() <= FEW_PARTS || rest.hasPassed()) {
            promising.addAll(parts.partitionIds());
            rest = clock.deadline(REST_PER_PART.multipliedBy(parts.size()));
        } else {
            lookAgain.accept(rest.remaining());
        }
        promising.removeIf(hasMerge.negate());
    }
}
