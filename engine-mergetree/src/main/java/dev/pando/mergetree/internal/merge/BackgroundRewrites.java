package dev.pando.mergetree.internal.merge;

import dev.pando.core.PandoException;
import dev.pando.core.internal.background.BackgroundPool;
import dev.pando.core.internal.background.Job;
import dev.pando.core.internal.execution.Workers;
import dev.pando.core.internal.seam.Clock;
import dev.pando.mergetree.internal.log.TableLog;
import dev.pando.mergetree.internal.log.TableRuntime;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.Mutations;
import dev.pando.mergetree.internal.state.PartName;
import dev.pando.mergetree.internal.state.PartSet;
import dev.pando.mergetree.internal.state.TableState;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Merges and mutates a table's parts whenever its view changes. An idle table uses no thread. */
public final class BackgroundRewrites implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(BackgroundRewrites.class);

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
    private final AtomicInteger mutationWaiters = new AtomicInteger();
    /** The sources of merges that failed. Only they wait, so that a damaged part does not stop all merging. */
    private final Map<PartName, Pause> mergePauses = new ConcurrentHashMap<>();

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
     * Runs a wait for a mutation. Meanwhile this node mutates even if that falls to another replica, so that the waiter
     * learns of a failure, and does not depend on that replica being up.
     */
    public boolean whileAwaitingMutation(BooleanSupplier wait) {
        mutationWaiters.incrementAndGet();
        try {
            trigger();
            return wait.getAsBoolean();
        } finally {
            mutationWaiters.decrementAndGet();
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
            return;
        }
        TableState state = runtime.store().view().state();
        failures.values().removeIf(failure -> !isCurrent(failure, state));
        Pause.triggerAtFirstEnd(failures.values().stream().map(MutationFailure::pause), mutations);
        rewriter.claim(planner -> planner.limitedTo(this::mayTryToMutate).mutation())
                .ifPresent(claim -> {
                    try (claim) {
                        mutate(claim);
                    }
                });
    }

    private void mutate(Rewriter.Claim claim) {
        try {
            claim.run(
                    new Workers(
                            runtime.seams().scheduler(),
                            runtime.seams().scheduler().parallelism()),
                    () -> false);
        } catch (RuntimeException e) {
            PartName part = claim.recipe().sources().get(0).partName();
            Clock clock = runtime.seams().clock();
            Pause pause = Pause.after(Optional.ofNullable(failures.get(part)).map(MutationFailure::pause), clock);
            failures.put(
                    part, new MutationFailure(claim.mutationId(), part, PandoException.from(e), clock.now(), pause));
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
        return runtime.mayRewrite() && (log.choosesRewrites() || mutationWaiters.get() > 0);
    }

    /** Background merges leave the other cores to inserts and queries. */
    private Workers oneThread() {
        return new Workers(runtime.seams().scheduler(), 1);
    }
}
