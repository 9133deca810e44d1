package dev.pando.replicated.internal.inventory;

import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.seam.Clock;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.mergetree.internal.log.TableRuntime;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.Recipe;
import dev.pando.mergetree.internal.state.Transition;
import dev.pando.mergetree.internal.store.PartStore;
import dev.pando.replicated.internal.state.Author;
import dev.pando.replicated.internal.state.Holdings;
import dev.pando.replicated.internal.state.Outcome;
import dev.pando.replicated.internal.state.Progress;
import dev.pando.replicated.internal.state.Proposal;
import dev.pando.replicated.internal.state.SharedState;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The shared state beside what one replica has on disk. Each change of either publishes a new view to the part store.
 * Any thread may use it.
 */
public final class Inventory {
    private static final int MOST_IDS_IN_REPORT = 5_000;

    private final PartStore store;
    private final Clock clock;
    private final Author author;
    private final Monitor monitor;

    /** Held while parts are moved into or out of place, which syncs, so that the log need not wait for that. */
    private final Monitor moving;

    private volatile SharedState state;
    private volatile Standing standing = new Standing(0, 0, Optional.empty());
    private volatile long publishedIndex;

    private @Nullable FrozenParts frozen;

    private final Set<Hash128> local = new HashSet<>();

    /** Active parts that are not here or are withheld, oldest first. */
    private final Map<Hash128, Lack> unserved = new LinkedHashMap<>();

    /** Parts that are here and no longer active. */
    private final Set<Hash128> replaced = new LinkedHashSet<>();

    /** Parts that are here, and that the log may not know to be shown. */
    private final Set<Hash128> unreported = new LinkedHashSet<>();

    /** Parts that have been served, of which the log may not know that. They need not be here any more. */
    private final Set<Hash128> shown = new LinkedHashSet<>();

    /** Parts that are not here, though the log may think so. */
    private final Set<Hash128> missing = new LinkedHashSet<>();

    /** Directories that no entry has named so far. An append that was in doubt may yet name them. */
    private final Set<Hash128> strays = new LinkedHashSet<>();

    /** The census as of which {@link #missing} was last checked against the log. */
    private long checkedAt = -1;

    /**
     * How far the served parts have come.
     *
     * @param servedThrough the last entry whose outcome, and that of all before it, is served
     * @param rowsThrough the same, but for merges
     * @param behindSince when the oldest entry whose rows are not served was made
     */
    public record Standing(long servedThrough, long rowsThrough, Optional<Instant> behindSince) {}

    /** Takes the parts that the last run had shown and not reported. */
    public Inventory(TableRuntime runtime, Author author, SharedState state, List<Hash128> shownEarlier) {
        this.store = runtime.store();
        this.clock = runtime.seams().clock();
        this.author = author;
        this.monitor = runtime.seams().scheduler().newMonitor();
        this.moving = runtime.seams().scheduler().newMonitor();
        this.state = state;
        shown.addAll(shownEarlier);
        strays.addAll(store.idsOnDisk());
        publish(takeStock());
    }

    public SharedState state() {
        return state;
    }

    public Standing standing() {
        return standing;
    }

    /** Returns the last entry that the store's view has. */
    public long publishedIndex() {
        return publishedIndex;
    }

    public boolean lacksParts() {
        return standing.servedThrough < state.position().index();
    }

    /** Takes the state that {@code outcomes} led to. */
    public void advance(SharedState next, List<Outcome> outcomes) {
        update(() -> {
            if (next.isCurrent(author) && !state.isCurrent(author)) {
                // Taking over from a wiped replica voids what the log knew of it, and so what was fetched meanwhile is
                // news.
                local.stream().sorted().forEach(unreported::add);
            }
            boolean wasAway = !state.isCurrent(author);
            state = next;
            List<Hash128> adopted = new ArrayList<>();
            outcomes.forEach(outcome ->
                    outcome.transition().ifPresent(transition -> track(outcome, transition, wasAway, adopted)));
            return adopted;
        });
    }

    /** Takes a state whose entries this replica has not seen. */
    public void jumpTo(SharedState next) {
        moving.run(() -> {
            Set<Hash128> onDisk = store.idsOnDisk();
            update(() -> {
                state = next;
                // An insert of this run whose outcome was unknown may be among them.
                onDisk.stream()
                        .filter(id -> next.holdings().knows(id) && !store.isAdopted(id))
                        .forEach(strays::add);
                return takeStock();
            });
        });
    }

    /** Takes the parts that are wanted, after {@code moveIntoPlace} has given those their directories. */
    public void addWanted(List<Hash128> ids, Consumer<List<Hash128>> moveIntoPlace) {
        moving.run(() -> {
            List<Hash128> wanted = ids.stream().filter(this::wants).toList();
            if (wanted.isEmpty()) {
                return;
            }
            moveIntoPlace.accept(wanted);
            update(() -> {
                wanted.stream().filter(id -> !unserved.containsKey(id)).forEach(replaced::add);
                wanted.forEach(this::hold);
                return wanted;
            });
        });
    }

    /** Gives up a damaged part. Queries that need it fail from before {@code moveAside} runs. */
    public void lose(CommittedPart part, Runnable moveAside) {
        moving.run(() -> {
            if (!has(part.id())) {
                return;
            }
            update(() -> {
                local.remove(part.id());
                replaced.remove(part.id());
                missing.add(part.id());
                state.table().parts().all().stream()
                        .filter(active -> active.id().equals(part.id()))
                        .forEach(active -> unserved.put(active.id(), Lack.ofUnknownAge(active)));
                return List.of();
            });
            moveAside.run();
            store.abandon(part.id());
        });
        store.notifyListeners();
    }

    public void setFrozen(boolean isFrozen) {
        update(() -> {
            frozen = isFrozen ? FrozenParts.of(store.view()) : null;
            return List.of();
        });
    }

    /** Deletes the directories that no entry has named. This run's start is in the log, so none ever will. */
    public void deleteStrays() {
        moving.run(() -> {
            List<Hash128> unnamed = monitor.call(() -> List.copyOf(strays));
            monitor.run(strays::clear);
            unnamed.forEach(store::discardUnlessAdopted);
        });
    }

    public boolean has(Hash128 id) {
        return monitor.call(() -> local.contains(id));
    }

    /** Returns whether a part is not here, and is active or may help to make one that is. */
    public boolean wants(Hash128 id) {
        return monitor.call(() -> state.holdings().knows(id) && !local.contains(id) && !store.isAdopted(id));
    }

    /**
     * Returns the next steps towards the parts that are lacking: a part itself or, if it can be made from what is here,
     * the first part to make on the way.
     *
     * @param isOutOfReach tells the parts that could not be fetched, whose sources are then wanted as well
     */
    public List<Task> plan(Predicate<Hash128> mayRebuild, Predicate<Hash128> isOutOfReach) {
        return monitor.call(() -> {
            List<Task> tasks = new ArrayList<>();
            Deque<CommittedPart> wanted =
                    unserved.values().stream().map(Lack::part).collect(Collectors.toCollection(ArrayDeque::new));
            while (!wanted.isEmpty()) {
                CommittedPart part = wanted.remove();
                if (!local.contains(part.id())) {
                    Task task = firstRebuild(part, mayRebuild).orElseGet(() -> new Task(part, Optional.empty()));
                    tasks.add(task);
                    if (task.recipe().isEmpty() && isOutOfReach.test(part.id())) {
                        state.holdings().of(part.id()).recipe().ifPresent(recipe -> wanted.addAll(recipe.sources()));
                    }
                }
            }
            return tasks;
        });
    }

    /** Returns whether somebody waits for a report that this replica can now give. */
    public boolean owesReport() {
        SharedState now = state;
        return now.member(author.replica())
                        .filter(self ->
                                self.progress().toldThrough() < now.losses().censusAt()
                                        || (self.progress().servedThrough() < self.askedAt()
                                                && standing.servedThrough >= self.askedAt()))
                        .isPresent()
                || monitor.call(() -> !missing.isEmpty());
    }

    public boolean hasNews() {
        return monitor.call(() -> !shown.isEmpty());
    }

    /**
     * Returns what the log does not know yet of this replica's parts and progress.
     *
     * @param isStaged tells the parts that count as held before they are in place
     */
    public Proposal.Report report(long openAttempt, Predicate<Hash128> isStaged) {
        return monitor.call(() -> {
            Holdings holdings = state.holdings();
            if (checkedAt != state.losses().censusAt()) {
                // Replaced parts are deleted without a word, so before a part is given up the log must hear of those.
                holdings.heldBy(author.replica())
                        .filter(id -> !isStaged.test(id) && !local.contains(id))
                        .forEach(missing::add);
                checkedAt = state.losses().censusAt();
            }
            List<Hash128> visible = shown.stream().filter(local::contains).toList();
            List<Hash128> hidden = unreported.stream()
                    .filter(id ->
                            !shown.contains(id) && holdings.of(id).holders().isEmpty())
                    .toList();
            boolean isAll = Stream.of(visible, hidden, missing).allMatch(ids -> ids.size() <= MOST_IDS_IN_REPORT);
            Function<Collection<Hash128>, List<Hash128>> limited =
                    ids -> ids.stream().limit(MOST_IDS_IN_REPORT).toList();
            return new Proposal.Report(
                    limited.apply(visible),
                    limited.apply(hidden),
                    limited.apply(missing),
                    new Progress(
                            isAll ? standing.servedThrough : 0,
                            isAll ? state.position().index() : 0,
                            openAttempt));
        });
    }

    /** Returns the parts that have been served and not reported, which the next run must not take for mere lag. */
    public List<Hash128> shownUnreported() {
        return monitor.call(() -> List.copyOf(shown));
    }

    /** Runs a change, which returns the parts that are new here, and publishes its view. */
    private void update(Supplier<List<Hash128>> change) {
        monitor.run(() -> publish(change.get()));
        store.notifyListeners();
    }

    /** Compares all that is here with the state, and returns the strays that turn out to be parts. */
    private List<Hash128> takeStock() {
        List<Hash128> found = strays.stream().filter(state.holdings()::knows).toList();
        found.forEach(strays::remove);
        found.forEach(this::hold);
        replaced.clear();
        local.stream().sorted().forEach(replaced::add);
        unreported.addAll(replaced);
        unserved.clear();
        for (CommittedPart part : state.table().parts().all()) {
            replaced.remove(part.id());
            unserved.put(part.id(), Lack.ofUnknownAge(part));
        }
        checkedAt = -1;
        return found;
    }

    private void hold(Hash128 id) {
        local.add(id);
        unreported.add(id);
        missing.remove(id);
    }

    /** What a replica missed while it was away counts as old, so that queries pass it over until it has caught up. */
    private void track(Outcome outcome, Transition transition, boolean wasAway, List<Hash128> adopted) {
        List<Lack> inherited = new ArrayList<>();
        for (CommittedPart part : transition.removed()) {
            Optional.ofNullable(unserved.remove(part.id())).ifPresent(inherited::add);
            if (local.contains(part.id())) {
                replaced.add(part.id());
            }
        }
        boolean isOwn =
                outcome.proposal().author().equals(author) && outcome.proposal().action() instanceof Proposal.Commit;
        if (frozen != null && isOwn && transition.removed().isEmpty()) {
            frozen = frozen.withOwnInsert(transition);
        }
        boolean isMerge =
                transition.recipe().filter(Recipe.Merge.class::isInstance).isPresent();
        for (CommittedPart part : transition.added()) {
            if (!replaced.remove(part.id()) && (strays.remove(part.id()) || (isOwn && !transition.keepsFiles()))) {
                hold(part.id());
                adopted.add(part.id());
            }
            Lack own = new Lack(
                    part,
                    outcome.index(),
                    isMerge ? Lack.NEVER : outcome.index(),
                    wasAway ? Instant.EPOCH : outcome.madeAt().orElseGet(clock::now));
            unserved.put(part.id(), inherited.stream().reduce(own, Lack::and));
        }
    }

    private void publish(List<Hash128> adopted) {
        Holdings holdings = state.holdings();
        String name = author.replica();
        Predicate<Hash128> isOldNews = id -> !holdings.knows(id)
                || (holdings.isHeldBy(id, name) && holdings.of(id).shownBy().contains(name));
        shown.removeIf(isOldNews);
        unreported.removeIf(id -> isOldNews.test(id) || !local.contains(id));
        missing.removeIf(id -> !holdings.isHeldBy(id, name));
        ServedParts next = new ServedParts(
                state,
                name,
                local,
                shown,
                unserved.values().stream()
                        .map(Lack::part)
                        .filter(part -> !local.contains(part.id()))
                        .toList());
        // A part that is gone counts as shown until something takes its place.
        shown.removeIf(id -> !local.contains(id) && !next.isPassedOver(id));
        if (frozen != null) {
            store.publish(frozen.view(state.table(), local), adopted, List.of());
            publishedIndex = state.position().index();
            return;
        }
        unserved.keySet().removeIf(id -> local.contains(id) && !next.isWithheld(id));
        List<Hash128> released =
                replaced.stream().filter(id -> !next.standsIn(id)).toList();
        released.forEach(replaced::remove);
        released.forEach(local::remove);
        unreported.stream()
                .filter(id -> local.contains(id) && !next.isWithheld(id))
                .forEach(shown::add);
        store.publish(next.view(), adopted, released);
        long index = state.position().index();
        Optional<Lack> oldestRows = unserved.values().stream()
                .filter(lack -> lack.rowsSince() != Lack.NEVER)
                .min(Comparator.comparingLong(Lack::rowsSince));
        standing = new Standing(
                unserved.values().stream()
                        .mapToLong(lack -> lack.since() - 1)
                        .min()
                        .orElse(index),
                oldestRows.map(lack -> lack.rowsSince() - 1).orElse(index),
                oldestRows.map(Lack::madeAt));
        publishedIndex = index;
    }

    private Optional<Task> firstRebuild(CommittedPart part, Predicate<Hash128> mayRebuild) {
        Optional<Recipe> recipe = state.holdings().of(part.id()).recipe();
        if (recipe.isEmpty() || !mayRebuild.test(part.id())) {
            return Optional.empty();
        }
        List<Optional<Task>> before = recipe.get().sources().stream()
                .filter(source -> !local.contains(source.id()))
                .map(source -> firstRebuild(source, mayRebuild))
                .toList();
        if (before.isEmpty()) {
            return Optional.of(new Task(part, recipe));
        }
        return before.stream().allMatch(Optional::isPresent) ? before.get(0) : Optional.empty();
    }
}
