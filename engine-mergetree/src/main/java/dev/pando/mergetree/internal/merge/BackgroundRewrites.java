package dev.pando.mergetree.internal.merge;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.background.BackgroundPool;
import dev.pando.core.internal.background.Job;
import dev.pando.core.internal.execution.Workers;
import dev.pando.core.internal.failure.Failures;
import dev.pando.core.internal.seam.Clock;
import dev.pando.core.internal.seam.Deadline;
import dev.pando.mergetree.internal.log.TableLog;
import dev.pando.mergetree.internal.log.TableRuntime;
import dev.pando.mergetree.internal.state.Change;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.Mutations;
import dev.pando.mergetree.internal.state.PartName;
import dev.pando.mergetree.internal.state.PartSet;
import dev.pando.mergetree.internal.state.TableState;
import dev.pando.mergetree.internal.state.Transition;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Merges and mutates a table's parts whenever its view changes. An idle table uses no thread. */
public final class BackgroundRewrites implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(BackgroundRewrites.class);
    private static final int MOST_PARTS_IN_ONE_COMMIT = 64;
    private static final long MOST_BYTES_IN_ONE_COMMIT = 32 << 20;

    /** How long a waiter leaves a mutation to the replica whose task it is, before both work on it. */
    private static final Duration HEAD_START = Duration.ofSeconds(1);

    private final TableRuntime runtime;
    private final TableLog log;
    private final Rewriter rewriter;
    private final Job mutations;
    private final Job expiry;
    private final ExpiryWatch expiryWatch;
    /** Two lanes, so that small parts are still merged while a large merge runs. */
    private final List<Job> merges;

    /** Used only while claiming, which the lanes do in turn. */
    private final MergeAgenda agenda;

    private final Map<PartName, MutationFailure> failures = new ConcurrentHashMap<>();
    private final List<Deadline> mutationWaiters = new CopyOnWriteArrayList<>();
    /** The sources of merges that failed. Only they wait, so that a damaged part does not stop all merging. */
    private final Map<PartName, Pause> mergePauses = new ConcurrentHashMap<>();

    /** The partition at which the search for work goes on, so that a mutation does not cost the square of the parts. */
    private volatile String lastMutated = "";

    /** Why a mutation last failed on a part, and when it is tried again. */
    public record MutationFailure(long mutationId, PartName part, PandoException error, Instant at, Pause pause) {}

    public BackgroundRewrites(TableRuntime runtime, TableLog log, Rewriter rewriter) {
        this.runtime = runtime;
        this.log = log;
        this.rewriter = rewriter;
        this.agenda = new MergeAgenda(runtime.seams().clock());
        BackgroundPool pool = runtime.pool();
        this.mutations = pool.newJob("mutate", this::mutateOne);
        this.expiry = pool.newJob("expire", this::expireOne);
        this.expiryWatch = new ExpiryWatch(runtime);
        this.merges = List.of(pool.newJob("merge", () -> mergeOne(0)), pool.newJob("merge", () -> mergeOne(1)));
    }

    /** Looks for work. */
    public void trigger() {
        if (mayMerge()) {
            merges.forEach(Job::trigger);
        }
        if (mayExpire()) {
            expiry.trigger();
        }
        if (mayMutate()
                && !runtime.store().view().state().mutations().unfinished().isEmpty()) {
            mutations.trigger();
        }
    }

    /**
     * Runs a wait for a mutation. After a moment this node mutates even if that falls to another replica, so that the waiter
     * learns of a failure, and does not depend on that replica being up.
     */
    public boolean whileAwaitingMutation(BooleanSupplier wait) {
        Deadline headStart = runtime.seams().clock().deadline(HEAD_START);
        mutationWaiters.add(headStart);
        try {
            mutations.trigger();
            return wait.getAsBoolean();
        } finally {
            mutationWaiters.remove(headStart);
        }
    }

    /** Returns a failure of this mutation on a part that it is still due on. */
    public Optional<MutationFailure> failureOf(long mutationId) {
        TableState state = runtime.store().view().state();
        return failures.values().stream()
                .filter(failure -> failure.mutationId() == mutationId && isCurrent(failure, state))
                .min(Comparator.comparing(MutationFailure::part));
    }

    @Override
    public void close() {
        mutations.close();
        expiry.close();
        merges.forEach(Job::close);
    }

    private void mergeOne(int lane) {
        if (!mayMerge()) {
            return;
        }
        PartSet parts = runtime.store().view().state().parts();
        mergePauses.keySet().removeIf(part -> parts.find(part).isEmpty());
        Pause.triggerAtFirstEnd(mergePauses.values().stream(), merges.get(lane));
        rewriter.claim(planner -> planner.limitedTo(this::mayTryToMerge)
                        .backgroundMerge(agenda, merges.get(lane)::triggerAfter, ExpiryWatch.time(runtime)))
                .ifPresent(claim -> {
                    try (claim) {
                        merge(claim);
                    }
                });
    }

    /** A part that a mutation is due on waits for it, which brings a new view and so another look. */
    private void expireOne() {
        if (!mayExpire()) {
            return;
        }
        Mutations unfinished = runtime.store().view().state().mutations();
        Pause.triggerAtFirstEnd(mergePauses.values().stream(), expiry);
        Optional<CommittedPart> due = expiryWatch.findDue(part -> mayTryToMerge(part)
                && !rewriter.isClaimed(part)
                && unfinished.firstDueOn(part.partName()).isEmpty());
        if (due.isEmpty()) {
            expiryWatch.untilNextLook().ifPresent(expiry::triggerAfter);
            return;
        }
        rewriter.claim(planner -> planner.expiry(due.get(), ExpiryWatch.time(runtime)))
                .ifPresent(claim -> {
                    try (claim) {
                        merge(claim);
                        expiryWatch.onRewritten(due.get());
                    }
                });
    }

    private void merge(Rewriter.Claim claim) {
        try {
            claim.run(oneThread(), () -> false);
        } catch (RuntimeException e) {
            if (e instanceof PandoException known && known.code() == ErrorCode.TABLE_IS_DROPPED) {
                return;
            }
            LOG.warn("Cannot merge {} of {}", claim.recipe().sources(), runtime.name(), e);
            for (CommittedPart source : claim.recipe().sources()) {
                mergePauses.compute(
                        source.partName(),
                        (part, last) -> Pause.after(
                                Optional.ofNullable(last), runtime.seams().clock()));
            }
        }
    }

    private void mutateOne() {
        if (!mayMutate()) {
            mutationWaiters.stream()
                    .filter(waiter -> !waiter.hasPassed())
                    .forEach(waiter -> mutations.triggerAfter(waiter.remaining()));
            return;
        }
        TableState state = runtime.store().view().state();
        failures.values().removeIf(failure -> !isCurrent(failure, state));
        Pause.triggerAtFirstEnd(failures.values().stream().map(MutationFailure::pause), mutations);
        List<Rewriter.Claim> claims = new ArrayList<>();
        try {
            mutateSome(claims);
        } finally {
            claims.forEach(Rewriter.Claim::close);
        }
    }

    /** Small parts are committed together, which spares a replicated table an append for each. */
    private void mutateSome(List<Rewriter.Claim> claims) {
        Workers workers = new Workers(
                runtime.seams().scheduler(), runtime.seams().scheduler().parallelism());
        List<Rewriter.Claim> produced = new ArrayList<>();
        List<Change> changes = new ArrayList<>();
        for (long bytes = 0;
                claims.size() < MOST_PARTS_IN_ONE_COMMIT && bytes < MOST_BYTES_IN_ONE_COMMIT && mayMutate(); ) {
            Rewriter.Claim claim = rewriter.claim(
                            planner -> planner.limitedTo(this::mayTryToMutate).mutation(lastMutated))
                    .orElse(null);
            if (claim == null) {
                break;
            }
            claims.add(claim);
            lastMutated = claim.recipe().sources().get(0).partitionId();
            bytes += claim.recipe().sources().get(0).bytesOnDisk();
            noteFailure(
                    claim,
                    () -> claim.produce(workers, () -> false).ifPresent(change -> {
                        produced.add(claim);
                        changes.add(change);
                    }));
        }
        List<Supplier<Transition>> appends = changes.isEmpty() ? List.of() : log.appendAll(changes);
        IntStream.range(0, appends.size())
                .forEach(i ->
                        noteFailure(produced.get(i), () -> produced.get(i).finish(changes.get(i), appends.get(i))));
    }

    private void noteFailure(Rewriter.Claim claim, Runnable work) {
        try {
            work.run();
        } catch (RuntimeException e) {
            PartName part = claim.recipe().sources().get(0).partName();
            Clock clock = runtime.seams().clock();
            Pause pause = Pause.after(Optional.ofNullable(failures.get(part)).map(MutationFailure::pause), clock);
            failures.put(part, new MutationFailure(claim.mutationId(), part, Failures.asError(e), clock.now(), pause));
            LOG.warn("Cannot mutate {} of {}; trying again in {}", part, runtime.name(), pause.length(), e);
        }
    }

    private boolean mayTryToMerge(CommittedPart part) {
        Pause pause = mergePauses.get(part.partName());
        return pause == null || pause.end().hasPassed();
    }

    private boolean mayTryToMutate(CommittedPart part) {
        MutationFailure failure = failures.get(part.partName());
        return failure == null || failure.pause().end().hasPassed();
    }

    private static boolean isCurrent(MutationFailure failure, TableState state) {
        return state.parts().find(failure.part()).isPresent()
                && state.mutations()
                        .firstDueOn(failure.part())
                        .filter(due -> due.id() == failure.mutationId())
                        .isPresent();
    }

    private boolean mayMerge() {
        return runtime.mayRewrite() && log.choosesRewrites();
    }

    private boolean mayExpire() {
        return mayMerge()
                && runtime.mayExpire()
                && runtime.store().view().state().definition().hasTtl();
    }

    private boolean mayMutate() {
        return runtime.mayRewrite()
                && (log.choosesRewrites() || mutationWaiters.stream().anyMatch(Deadline::hasPassed));
    }

    /** Background merges leave the other cores to inserts and queries. */
    private Workers oneThread() {
        return new Workers(runtime.seams().scheduler(), 1);
    }
}
