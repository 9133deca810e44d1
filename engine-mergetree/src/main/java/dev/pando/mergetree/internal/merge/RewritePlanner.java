package dev.pando.mergetree.internal.merge;

import dev.pando.mergetree.internal.schema.MergeMode;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.MergeOptions;
import dev.pando.mergetree.internal.state.MergeTreeSettings;
import dev.pando.mergetree.internal.state.Recipe;
import dev.pando.mergetree.internal.state.TableState;
import dev.pando.mergetree.internal.state.TrackedMutation;
import dev.pando.mergetree.internal.store.TableView;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Finds the merges and mutations that one view of a table allows. */
final class RewritePlanner {
    private static final int MOST_SOURCES_ROW_BY_ROW = 16;

    private static final int MOST_PARTS_TO_GATHER = 40;

    private final TableView view;
    private final TableState state;

    private final Predicate<CommittedPart> isUnclaimed;

    RewritePlanner(TableView view, Predicate<CommittedPart> isUnclaimed) {
        this.view = view;
        this.state = view.state();

        this.isUnclaimed = isUnclaimed;
    }

    /** Returns a planner that also leaves alone the parts that {@code mayTry} refuses. */
    RewritePlanner limitedTo(Predicate<CommittedPart> mayTry) {
        return new RewritePlanner(view, isUnclaimed.and(mayTry));
    }

    /** Returns the merge that is most worth doing, if any is. */
    Optional<Recipe> backgroundMerge(MergeAgenda agenda, Consumer<Duration> lookAgain, Optional<Instant> now) {
        MergeSelector selector = new MergeSelector(
                state.definition().settings().get(MergeTreeSettings.MAX_BYTES_TO_MERGE), mostSources());
        long enoughParts = Math.min(
                MOST_PARTS_TO_GATHER, state.definition().settings().get(MergeTreeSettings.PARTS_TO_DELAY_INSERT) / 2);
        agenda.look(state.parts(), enoughParts, partitionId -> offer(partitionId, selector), lookAgain);
        if (selector.choice().isEmpty()) {
            return Optional.empty();
        }
        agenda.onChosen(selector.choice());
        return Optional.of(merge(selector.choice(), MergeOptions.NONE, now));
    }

    /** Returns the next mutation of the first part that needs one, looking from a partition onwards. */
    Optional<Recipe> mutation(String partitionId) {
        if (state.mutations().unfinished().isEmpty()) {
            return Optional.empty();
        }
        return state.parts()
                .inTurnFrom(partitionId)
                .filter(this::isAtHand)
                .flatMap(part -> state
                        .mutations()
                        .firstDueOn(part.partName())
                        .<Recipe>map(due -> new Recipe.Mutate(part, due.mutation()))
                        .stream())
                .findFirst();
    }

    /** Splits a partition into the longest runs of parts that are at hand and have the same mutations due. */
    List<List<CommittedPart>> mergeableRuns(String partitionId) {
        List<List<CommittedPart>> runs = new ArrayList<>();
        List<CommittedPart> run = null;
        for (CommittedPart part : state.parts().inPartition(partitionId)) {
            if (!isAtHand(part)) {
                run = null;
                continue;
            }
            if (run == null || firstDue(run.get(0)) != firstDue(part)) {
                run = new ArrayList<>();
                runs.add(run);
            }
            run.add(part);
        }
        return runs;
    }

    /** Returns a merge that also applies the TTLs, if there are any and a time is given. */
    Recipe merge(List<CommittedPart> sources, MergeOptions options, Optional<Instant> now) {
        long version = state.schemaVersionToMerge(sources.get(0).partName());
        // A TTL that an ALTER has since removed or changed must not be applied.
        boolean expires =
                version == state.definition().version() && state.definition().hasTtl();
        return new Recipe.Merge(
                sources,
                version,
                now.filter(time -> expires).map(options::withExpiry).orElse(options));
    }

    /** Returns the rewrite of one part for the sake of its TTLs, if the part is at hand. */
    Optional<Recipe> expiry(CommittedPart part, Optional<Instant> now) {
        return isAtHand(part) && state.parts().find(part.partName()).isPresent()
                ? Optional.of(merge(List.of(part), MergeOptions.NONE, now))
                : Optional.empty();
    }

    /** A merge that may change rows holds all columns of each source at once, so it takes fewer. */
    int mostSources() {
        return MergeMode.combinesRows(state.definition()) || state.definition().hasTtl()
                ? MOST_SOURCES_ROW_BY_ROW
                : MergeSelector.MAX_SOURCES;
    }

    /** Shows a partition's runs to the selector, and returns whether any is worth merging. */
    private boolean offer(String partitionId, MergeSelector selector) {
        int parts = state.parts().inPartition(partitionId).size();
        boolean found = false;
        if (parts > 1) {
            for (List<CommittedPart> run : mergeableRuns(partitionId)) {
                found |= selector.consider(run, parts);
            }
        }
        return found;
    }

    private long firstDue(CommittedPart part) {
        return state.mutations()
                .firstDueOn(part.partName())
                .map(TrackedMutation::id)
                .orElse(-1L);
    }

    private boolean isAtHand(CommittedPart part) {
        return view.served().find(part.partName()).isPresent() && isUnclaimed.test(part);
    }
}
