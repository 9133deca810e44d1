package dev.pando.replicated.internal.replica;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.background.Job;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.execution.Workers;
import dev.pando.core.internal.failure.Failures;
import dev.pando.core.internal.file.DurableFiles;
import dev.pando.core.internal.seam.Probe;
import dev.pando.core.internal.seam.Scheduler;
import dev.pando.mergetree.internal.activity.Activity;
import dev.pando.mergetree.internal.data.PartOperations;
import dev.pando.mergetree.internal.log.TableRuntime;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.MergeTreeSettings;
import dev.pando.mergetree.internal.state.Recipe;
import dev.pando.mergetree.internal.state.WrittenPart;
import dev.pando.mergetree.internal.store.PartStore;
import dev.pando.replicated.internal.exchange.PartReceiver;
import dev.pando.replicated.internal.inventory.Task;
import dev.pando.replicated.internal.state.Holdings;
import dev.pando.replicated.internal.state.Member;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gets the parts that a replica lacks. It makes a merged or mutated part from its own sources, which spares the network,
 * and fetches the rest. Either way the files are checked against the log's checksum before they are moved into place.
 */
final class PartObtainer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PartObtainer.class);

    /** Small parts travel together, and share a request, a sync and a new view. */
    private static final int MOST_PARTS_AT_ONCE = 64;

    private static final long MOST_BYTES_AT_ONCE = 16 << 20;

    private static final Duration PAUSE_FOR_THE_LOG = Duration.ofMillis(50);

    private final Run run;
    private final TableRuntime runtime;
    private final PartReceiver receiver;
    private final Predicate<Hash128> isStaged;
    private final Path scratch;
    private final Job fetcher;
    private final Job rebuilder;

    /** Parts whose rebuild failed or gave other bytes. */
    private final Set<Hash128> mustFetch = ConcurrentHashMap.newKeySet();

    private final Set<Hash128> running = ConcurrentHashMap.newKeySet();
    private final Map<Hash128, Failure> failures = new ConcurrentHashMap<>();
    private volatile boolean areFetchesStopped;
    private volatile boolean areQueuesStopped;

    private record Failure(int tries, PandoException error) {}

    PartObtainer(Run run, PartReceiver receiver, Predicate<Hash128> isStaged) {
        this.run = run;
        this.runtime = run.runtime();
        this.receiver = receiver;
        this.isStaged = isStaged;
        this.scratch = run.directory("incoming");
        run.disk().delete(scratch);
        this.fetcher = run.node().fetchPool().newJob("fetch parts", this::fetchAll);
        this.rebuilder = runtime.pool().newJob("rebuild parts", this::rebuildOne);
    }

    void trigger() {
        fetcher.trigger();
        rebuilder.trigger();
    }

    boolean mayFetch() {
        return !areFetchesStopped && !areQueuesStopped && !runtime.store().isClosed();
    }

    void setFetchesStopped(boolean stopped) {
        areFetchesStopped = stopped;
    }

    void setQueuesStopped(boolean stopped) {
        areQueuesStopped = stopped;
    }

    List<QueueEntry> queue() {
        return plan().stream()
                .map(task -> {
                    Optional<Failure> failure =
                            Optional.ofNullable(failures.get(task.part().id()));
                    boolean mayRun = task.recipe().isPresent() ? mayRebuild() : mayFetch();
                    String stopped = task.recipe().isPresent() ? "Merges" : "Fetches";
                    return new QueueEntry(
                            task,
                            running.contains(task.part().id()),
                            failure.map(Failure::tries).orElse(0),
                            failure.map(Failure::error),
                            mayRun
                                    ? Optional.empty()
                                    : Optional.of(
                                            (areQueuesStopped ? "Replication queues" : stopped) + " are stopped"));
                })
                .toList();
    }

    Optional<PandoException> lastFailure() {
        return fetcher.lastFailure();
    }

    @Override
    public void close() {
        fetcher.close();
        rebuilder.close();
    }

    private List<Task> plan() {
        boolean alwaysFetches = run.setting(MergeTreeSettings.ALWAYS_FETCH_MERGED_PART);
        return run.inventory()
                .plan(
                        id -> !mustFetch.contains(id) && (!alwaysFetches || failures.containsKey(id)),
                        failures::containsKey);
    }

    private boolean mayRebuild() {
        return runtime.mayRewrite() && !areQueuesStopped;
    }

    private void rebuildOne() {
        Optional<Task> next = mayRebuild()
                ? plan().stream().filter(task -> task.recipe().isPresent()).findFirst()
                : Optional.empty();
        if (next.isEmpty() || isBeingDeleted(next.get().part(), rebuilder)) {
            return;
        }
        CommittedPart part = next.get().part();
        try (Activity.Rewrite shown =
                runtime.activity().start(next.get().recipe().orElseThrow(), part.partName())) {
            try {
                obtain(
                        List.of(part),
                        directories -> rebuild(part, next.get().recipe().orElseThrow(), directories.apply(part.id())));
                shown.succeeded(Optional.of(part.files()));
            } catch (RuntimeException e) {
                PandoException error = Failures.asError(e);
                if (error.code() == ErrorCode.NOT_ENOUGH_SPACE) {
                    // A fetch would need the same room, and a peer as well.
                    shown.failed(error);
                    throw error;
                }
                if (error.code() != ErrorCode.ABORTED) {
                    LOG.warn(
                            "Cannot rebuild {} of {}, and will fetch it: {}", part, runtime.name(), error.getMessage());
                    shown.failed(error);
                    mustFetch.add(part.id());
                }
            }
        }
        trigger();
    }

    private List<WrittenPart> rebuild(CommittedPart part, Recipe recipe, Path directory) {
        try (PartStore.Snapshot snapshot = runtime.store().snapshot()) {
            if (!recipe.sources().stream().allMatch(source -> snapshot.holds(source.id()))) {
                throw new PandoException(ErrorCode.ABORTED, "A source of %s has gone".formatted(part));
            }
            // A mutation is often waited for; a merge leaves the other cores to inserts and queries.
            Scheduler scheduler = runtime.seams().scheduler();
            Optional<WrittenPart> result = runtime.operations()
                    .rewrite(
                            recipe,
                            snapshot.view().state().schemas(),
                            new PartOperations.Target(part.id(), directory),
                            new Workers(scheduler, recipe instanceof Recipe.Mutate ? scheduler.parallelism() : 1),
                            () -> !mayRebuild() || !run.inventory().wants(part.id()));
            if (!result.equals(Optional.of(part.files()))) {
                throw new PandoException(
                        ErrorCode.CHECKSUM_DOESNT_MATCH,
                        "The result is %s, but the log has %s".formatted(result, part.files()));
            }
            return List.of(part.files());
        }
    }

    /** Tries every part, so that one which nobody can give holds up no other, and then fails if any is left. */
    private void fetchAll() {
        mustFetch.removeIf(id -> !run.inventory().wants(id));
        failures.keySet().removeIf(id -> !run.inventory().wants(id));
        Deque<CommittedPart> wanted = plan().stream()
                .filter(task -> task.recipe().isEmpty()
                        && !isStaged.test(task.part().id())
                        && !isBeingDeleted(task.part(), fetcher))
                .map(Task::part)
                .collect(Collectors.toCollection(ArrayDeque::new));
        Map<String, PandoException> unreachable = new HashMap<>();
        List<PandoException> errors = new ArrayList<>();
        while (!wanted.isEmpty() && mayFetch()) {
            fetchFromAnyPeer(takeBatch(wanted), unreachable).ifPresent(errors::add);
        }
        if (errors.isEmpty()) {
            return;
        }
        // The plan may now make the part from its sources instead.
        rebuilder.trigger();
        if (!unreachable.isEmpty() || failures.values().stream().anyMatch(failure -> failure.tries > 1)) {
            throw errors.get(0);
        }
        // No cause for a warning yet: the peer may have merged the part, in an entry that this replica is about to
        // read.
        fetcher.triggerAfter(PAUSE_FOR_THE_LOG);
    }

    private static List<CommittedPart> takeBatch(Deque<CommittedPart> wanted) {
        List<CommittedPart> batch = new ArrayList<>(List.of(wanted.remove()));
        for (long bytes = batch.get(0).bytesOnDisk();
                !wanted.isEmpty()
                        && batch.size() < MOST_PARTS_AT_ONCE
                        && (bytes += wanted.element().bytesOnDisk()) <= MOST_BYTES_AT_ONCE; ) {
            batch.add(wanted.remove());
        }
        return batch;
    }

    private Optional<PandoException> fetchFromAnyPeer(
            List<CommittedPart> batch, Map<String, PandoException> unreachable) {
        List<String> reasons = new ArrayList<>();
        for (Member peer : peersToAsk(batch.get(0))) {
            List<CommittedPart> parts = stillWanted(batch);
            if (parts.isEmpty()) {
                break;
            }
            Optional<PandoException> failure =
                    Optional.ofNullable(unreachable.get(peer.name())).or(() -> tryFetch(parts, peer));
            failure.filter(error -> isAboutPeer(error.code())).ifPresent(error -> unreachable.put(peer.name(), error));
            reasons.add(peer.name() + ": " + failure.map(PandoException::reason).orElse("has no good copy"));
        }
        List<CommittedPart> left = stillWanted(batch);
        if (left.isEmpty()) {
            return Optional.empty();
        }
        PandoException error = new PandoException(
                ErrorCode.NO_REPLICA_HAS_PART,
                "No replica of %s can give part %s %s".formatted(runtime.name(), left.get(0), reasons));
        left.forEach(part ->
                failures.merge(part.id(), new Failure(1, error), (last, first) -> new Failure(last.tries + 1, error)));
        // A peer deletes a part once it has replaced it; the log then brings the successor to fetch instead.
        return left.stream()
                        .anyMatch(part -> run.state()
                                .table()
                                .parts()
                                .find(part.partName())
                                .isPresent())
                ? Optional.of(error)
                : Optional.empty();
    }

    private Optional<PandoException> tryFetch(List<CommittedPart> parts, Member peer) {
        try {
            obtain(
                    parts,
                    directories -> receiver.fetch(
                            run.identity().source(peer.name()),
                            peer.address(),
                            parts.stream().map(CommittedPart::files).toList(),
                            files -> directories.apply(files.id()),
                            () -> {
                                if (!mayFetch()
                                        || parts.stream()
                                                .noneMatch(
                                                        part -> run.inventory().wants(part.id()))) {
                                    throw new PandoException(ErrorCode.ABORTED, "The fetch was called off");
                                }
                            }));
            parts.stream().filter(part -> run.inventory().has(part.id())).forEach(runtime.activity()::recordDownload);
            return Optional.empty();
        } catch (PandoException e) {
            return Optional.of(e);
        }
    }

    /** Has {@code produce} write parts to the directories that it is told, and installs those that it returns. */
    private void obtain(List<CommittedPart> parts, Function<Function<Hash128, Path>, List<WrittenPart>> produce) {
        DurableFiles.createDirectories(run.disk(), scratch);
        String suffix =
                "." + HexFormat.of().toHexDigits(runtime.seams().scheduler().randomLong());
        Function<Hash128, Path> directories = id -> scratch.resolve(id + suffix);
        parts.forEach(part -> running.add(part.id()));
        try {
            List<Hash128> produced =
                    produce.apply(directories).stream().map(WrittenPart::id).toList();
            if (!produced.isEmpty()) {
                runtime.seams().scheduler().probe().reach(Probe.Point.PART_FETCHED);
            }
            run.install(produced, directories);
        } finally {
            for (CommittedPart part : parts) {
                running.remove(part.id());
                run.disk().delete(directories.apply(part.id()));
            }
        }
    }

    private List<CommittedPart> stillWanted(List<CommittedPart> parts) {
        return parts.stream()
                .filter(part -> mayFetch() && run.inventory().wants(part.id()))
                .toList();
    }

    /** A part that is wanted again must wait until the queries that read its old copy have let go of that. */
    private boolean isBeingDeleted(CommittedPart part, Job job) {
        boolean isInTheWay =
                runtime.store().isAdopted(part.id()) && !run.inventory().has(part.id());
        if (isInTheWay) {
            job.triggerAfter(Duration.ofMillis(100));
        }
        return isInTheWay;
    }

    /** Returns the other members, holders first. The rest may have the part without having reported it yet. */
    private List<Member> peersToAsk(CommittedPart part) {
        Holdings holdings = run.state().holdings();
        return run.others().stream()
                .sorted(Comparator.comparing(Member::isEvicted)
                        .thenComparing(member -> !holdings.isHeldBy(part.id(), member.name())))
                .toList();
    }

    private static boolean isAboutPeer(ErrorCode code) {
        return code == ErrorCode.ALL_CONNECTION_TRIES_FAILED
                || code == ErrorCode.NETWORK_ERROR
                || code == ErrorCode.SOCKET_TIMEOUT;
    }
}
