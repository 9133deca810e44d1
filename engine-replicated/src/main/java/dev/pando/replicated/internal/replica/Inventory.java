package dev.pando.replicated.internal.replica;

import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.mergetree.internal.log.TableRuntime;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.Recipe;
import dev.pando.mergetree.internal.state.Transition;
import dev.pando.mergetree.internal.store.PartStore;
import dev.pando.replicated.internal.state.Author;
import dev.pando.replicated.internal.state.Member;
import dev.pando.replicated.internal.state.Outcome;
import dev.pando.replicated.internal.state.Proposal;
import dev.pando.replicated.internal.state.SharedState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The shared state beside what one replica has on disk. Each change of either publishes a new view to the part store.
 * Any thread may use it.
 */
final class Inventory {
    private static final int MOST_IDS_IN_REPORT = 10_000;

    private final PartStore store;
    private final Author author;
    private final Monitor monitor;

    /** Held while a part is moved into place, which syncs, so that the log need not wait for that. */
    private final Monitor arrivals;

    private volatile SharedState state;
    private volatile long servedThrough;
    private ServedParts served;
    private final Set<Hash128> local = new HashSet<>();
    /** Active parts that are not here, oldest first. */
    private final Map<Hash128, Lack> lacking = new LinkedHashMap<>();
    /** Parts that are here and no longer active. */
    private final Set<Hash128> replaced = new LinkedHashSet<>();
    /** Parts that are here, of which the log may not know that. */
    private final Set<Hash128> unreported = new LinkedHashSet<>();
    /** Directories found at start that the journal does not name. An append of the last run may yet name them. */
    private final Set<Hash128> strays = new LinkedHashSet<>();

    /** An active part that is not here, and the first entry whose outcome is not served because of that. */
    private record Lack(CommittedPart part, long since) {}

    Inventory(TableRuntime runtime, Author author, SharedState state) {
        this.store = runtime.store();
        this.author = author;
        this.monitor = runtime.seams().scheduler().newMonitor();
        this.arrivals = runtime.seams().scheduler().newMonitor();
        this.state = state;
        store.idsOnDisk().forEach(id -> (state.holdings().knows(id) ? replaced : strays).add(id));
        List<Hash128> found = List.copyOf(replaced);
        local.addAll(found);
        unreported.addAll(found);
        for (CommittedPart part : state.table().parts().all()) {
            if (!replaced.remove(part.id())) {
                lacking.put(part.id(), new Lack(part, 1));
            }
        }
        served = publish(found);
    }

    SharedState state() {
        return state;
    }

    /** Returns the last entry whose outcome, and that of all before it, this replica serves. */
    long servedThrough() {
        return servedThrough;
    }

    /** Takes the state that {@code outcomes} led to. */
    void advance(SharedState next, List<Outcome> outcomes) {
        monitor.run(() -> {
            state = next;
            List<Hash128> adopted = new ArrayList<>();
            outcomes.forEach(
                    outcome -> outcome.transition().ifPresent(transition -> track(outcome, transition, adopted)));
            served = publish(adopted);
        });
        store.notifyListeners();
    }

    /** Takes a part that was obtained, after {@code moveIntoPlace} has given it its directory, unless it is not wanted. */
    void addIfWanted(Hash128 id, Runnable moveIntoPlace) {
        arrivals.run(() -> {
            if (!wants(id)) {
                return;
            }
            moveIntoPlace.run();
            monitor.run(() -> {
                local.add(id);
                unreported.add(id);
                if (lacking.remove(id) == null) {
                    replaced.add(id);
                }
                served = publish(List.of(id));
            });
        });
        store.notifyListeners();
    }

    boolean lacksParts() {
        return servedThrough < state.position().index();
    }

    /** Deletes the directories that no entry has named. This run's start is in the log, so none ever will. */
    void deleteStrays() {
        List<Hash128> unnamed = monitor.call(() -> List.copyOf(strays));
        monitor.run(strays::clear);
        unnamed.forEach(store::discardUnlessAdopted);
    }

    /** Returns whether a part is not here, and is active or may help to make one that is. */
    boolean wants(Hash128 id) {
        return monitor.call(() -> state.holdings().knows(id) && !local.contains(id) && !store.isAdopted(id));
    }

    /**
     * Returns the next step towards each part that is lacking: the part itself or, if it can be made from what is here,
     * the first part to make on the way.
     */
    List<Step> plan(Predicate<Hash128> mayRebuild) {
        return monitor.call(() -> lacking.values().stream()
                .map(lack ->
                        firstRebuild(lack.part(), mayRebuild).orElseGet(() -> new Step(lack.part(), Optional.empty())))
                .toList());
    }

    /** A part to obtain: by following {@code recipe}, whose sources are all here, or else by fetching it. */
    record Step(CommittedPart part, Optional<Recipe> recipe) {}

    /** Returns whether the log has asked for a report that this replica can now give. */
    boolean owesReport() {
        SharedState now = state;
        Member self = now.members().get(author.replica());
        return self != null && self.servedThrough() < now.reportsAskedAt() && servedThrough >= now.reportsAskedAt();
    }

    /** Returns what the log does not know yet of this replica's parts and progress. */
    Optional<Proposal.Report> report() {
        return monitor.call(() -> {
            unreported.removeIf(id ->
                    !local.contains(id) || state.holdings().of(id).holders().contains(author.replica()));
            List<Hash128> ids = unreported.stream()
                    .filter(id -> !served.isWithheld(id))
                    .limit(MOST_IDS_IN_REPORT)
                    .toList();
            return ids.isEmpty() && !owesReport()
                    ? Optional.empty()
                    : Optional.of(new Proposal.Report(ids, servedThrough));
        });
    }

    private void track(Outcome outcome, Transition transition, List<Hash128> adopted) {
        long since = outcome.index();
        for (CommittedPart part : transition.removed()) {
            Lack lack = lacking.remove(part.id());
            if (lack == null) {
                replaced.add(part.id());
            } else {
                since = Math.min(since, lack.since());
            }
        }
        boolean isOwn = outcome.proposal().author().equals(author);
        for (CommittedPart part : transition.added()) {
            if (replaced.remove(part.id())) {
                continue;
            }
            if (strays.remove(part.id()) || (isOwn && !transition.keepsFiles())) {
                local.add(part.id());
                unreported.add(part.id());
                adopted.add(part.id());
            } else {
                lacking.put(part.id(), new Lack(part, since));
            }
        }
    }

    private ServedParts publish(List<Hash128> adopted) {
        ServedParts next = new ServedParts(
                state,
                author.replica(),
                local,
                lacking.values().stream().map(Lack::part).toList());
        List<Hash128> released =
                replaced.stream().filter(id -> !next.standsIn(id)).toList();
        released.forEach(replaced::remove);
        released.forEach(local::remove);
        store.publish(next.view(), adopted, released);
        servedThrough = lacking.values().stream()
                .mapToLong(lack -> lack.since() - 1)
                .min()
                .orElse(state.position().index());
        return next;
    }

    private Optional<Step> firstRebuild(CommittedPart part, Predicate<Hash128> mayRebuild) {
        Optional<Recipe> recipe = state.holdings().of(part.id()).recipe();
        if (recipe.isEmpty() || !mayRebuild.test(part.id())) {
            return Optional.empty();
        }
        List<Optional<Step>> before = recipe.get().sources().stream()
                .filter(source -> !local.contains(source.id()))
                .map(source -> firstRebuild(source, mayRebuild))
                .toList();
        if (before.isEmpty()) {
            return Optional.of(new Step(part, recipe));
        }
        return before.stream().allMatch(Optional::isPresent) ? before.get(0) : Optional.empty();
    }
}
