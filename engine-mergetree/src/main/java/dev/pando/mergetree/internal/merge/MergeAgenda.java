package dev.pando.mergetree.internal.merge;

import dev.pando.core.internal.seam.Clock;
import dev.pando.core.internal.seam.Deadline;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.PartSet;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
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

    /** Below this size a merge costs more in syncs and appends than in rows, however many parts it takes. */
    private static final long SMALL_MERGE_BYTES = 1 << 20;

    /** How long a partition gathers parts after a small merge. */
    private static final Duration GATHERING = Duration.ofSeconds(1);

    private final Clock clock;
    private final Map<String, Deadline> gathering = new TreeMap<>();
    private final Set<String> promising = new TreeSet<>();
    private Deadline rest;

    MergeAgenda(Clock clock) {
        this.clock = clock;
        this.rest = clock.deadline(Duration.ZERO);
    }

    /**
     * Shows the partitions on the agenda to {@code hasMerge}, and strikes off those that it turns down.
     *
     * @param enoughParts how many parts end a partition's gathering early
     * @param lookAgain told when a look that was put off is due
     */
    void look(PartSet parts, long enoughParts, Predicate<String> hasMerge, Consumer<Duration> lookAgain) {
        if (parts.size() <= FEW_PARTS || rest.hasPassed()) {
            promising.addAll(parts.partitionIds());
            rest = clock.deadline(REST_PER_PART.multipliedBy(parts.size()));
        } else {
            lookAgain.accept(rest.remaining());
        }
        gathering.values().removeIf(Deadline::hasPassed);
        promising.removeIf(partitionId -> {
            Deadline end = gathering.get(partitionId);
            if (end != null && parts.inPartition(partitionId).size() < enoughParts) {
                lookAgain.accept(end.remaining());
                return false;
            }
            return !hasMerge.test(partitionId);
        });
    }

    /** Keeps a stream of small inserts from bringing a merge, on every replica, after each few of them. */
    void onChosen(List<CommittedPart> sources) {
        if (sources.stream().mapToLong(CommittedPart::bytesOnDisk).sum() < SMALL_MERGE_BYTES) {
            gathering.put(sources.get(0).partitionId(), clock.deadline(GATHERING));
        }
    }
}
