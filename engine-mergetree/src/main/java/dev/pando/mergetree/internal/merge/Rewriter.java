package dev.pando.mergetree.internal.merge;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.execution.Workers;
import dev.pando.core.internal.failure.Failures;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.core.internal.seam.Probe;
import dev.pando.core.internal.seam.Registration;
import dev.pando.mergetree.internal.activity.Activity;
import dev.pando.mergetree.internal.data.PartOperations;
import dev.pando.mergetree.internal.log.TableLog;
import dev.pando.mergetree.internal.log.TableRuntime;
import dev.pando.mergetree.internal.state.Change;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.PartName;
import dev.pando.mergetree.internal.state.Recipe;
import dev.pando.mergetree.internal.state.TableState;
import dev.pando.mergetree.internal.state.Transition;
import dev.pando.mergetree.internal.state.WrittenPart;
import dev.pando.mergetree.internal.store.PartStore;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Runs one merge or mutation at a time for each caller, from claiming the sources to committing the result. */
public final class Rewriter {
    private final TableRuntime runtime;
    private final TableLog log;

    private final Monitor monitor;
    /** The ids of the parts that are being rewritten. Any thread may look; the monitor orders claims. */
    private final Set<Hash128> claimed = ConcurrentHashMap.newKeySet();

    private final List<Predicate<PartName>> reservations = new CopyOnWriteArrayList<>();

    public Rewriter(TableRuntime runtime, TableLog log) {
        this.runtime = runtime;
        this.log = log;
        this.monitor = runtime.seams().scheduler().newMonitor();
    }

    /** Calls off this node's work on some parts, and starts no more until the result is closed. */
    public Registration reserve(Predicate<PartName> parts) {
        reservations.add(parts);
        return () -> {
            reservations.remove(parts);
            runtime.store().notifyListeners();
        };
    }

    /** Returns work whose sources are now the caller's, or nothing if {@code choose} finds none. */
    Optional<Claim> claim(Function<RewritePlanner, Optional<Recipe>> choose) {
        return monitor.call(() -> {
            PartStore.Snapshot snapshot = runtime.store().snapshot();
            Optional<Claim> claim = Optional.empty();
            try {
                claim = choose.apply(new RewritePlanner(snapshot.view(), part -> !isClaimed(part)))
                        .map(recipe -> new Claim(recipe, snapshot));
                return claim;
            } finally {
                if (claim.isEmpty()) {
                    snapshot.close();
                }
            }
        });
    }

    boolean isClaimed(CommittedPart part) {
        return claimed.contains(part.id()) || isReserved(part);
    }

    private boolean isReserved(CommittedPart part) {
        return !reservations.isEmpty() && reservations.stream().anyMatch(parts -> parts.test(part.partName()));
    }

    /** A recipe whose sources are pinned, and left alone by this node's other work until it is closed. */
    final class Claim implements AutoCloseable {
        private final Recipe recipe;
        private final PartStore.Snapshot snapshot;
        private final Activity.Rewrite shown;

        private Claim(Recipe recipe, PartStore.Snapshot snapshot) {
            this.recipe = recipe;
            this.snapshot = snapshot;
            this.shown = runtime.activity().start(recipe, resultName());
            recipe.sources().forEach(source -> claimed.add(source.id()));
        }

        Recipe recipe() {
            return recipe;
        }

        /** Returns the id of the mutation that is due on the sources. There is one if the recipe is a mutation. */
        long mutationId() {
            return snapshot.view()
                    .state()
                    .mutations()
                    .firstDueOn(recipe.sources().get(0).partName())
                    .orElseThrow()
                    .id();
        }

        /** Does the work and commits it. Returns false if another change overtook it, or merges were stopped. */
        boolean run(Workers workers, BooleanSupplier cancelled) {
            Optional<Change> change = produce(workers, cancelled);
            return change.isPresent() && finish(change.get(), () -> log.append(change.get()));
        }

        private PartName resultName() {
            List<PartName> sources =
                    recipe.sources().stream().map(CommittedPart::partName).toList();
            if (recipe instanceof Recipe.Merge) {
                return PartName.merged(sources);
            }
            PartName source = sources.get(0);
            return snapshot.view()
                    .state()
                    .mutations()
                    .firstDueOn(source)
                    .orElseThrow()
                    .resultOn(source);
        }

        /** Does the work, and returns the change that commits it, or nothing if it was called off. */
        Optional<Change> produce(Workers workers, BooleanSupplier cancelled) {
            PartOperations.Target target = runtime.store().newTarget();
            Optional<WrittenPart> result;
            try {
                result = runtime.operations()
                        .rewrite(
                                recipe,
                                snapshot.view().state().schemas(),
                                target,
                                workers,
                                () -> cancelled.getAsBoolean() || !runtime.mayRewrite() || isOvertaken());
            } catch (RuntimeException | Error e) {
                runtime.store().discardUnlessAdopted(target.id());
                if (e instanceof PandoException known && known.code() == ErrorCode.ABORTED) {
                    return Optional.empty();
                }
                shown.failed(Failures.asError(e));
                throw e;
            }
            if (result.filter(files -> files.id().equals(target.id())).isEmpty()) {
                runtime.store().discardUnlessAdopted(target.id());
            }
            runtime.seams().scheduler().probe().reach(Probe.Point.MERGE_WRITTEN);
            List<PartName> sources =
                    recipe.sources().stream().map(CommittedPart::partName).toList();
            return Optional.of(
                    recipe instanceof Recipe.Merge merge
                            ? new Change.Merge(sources, merge.options(), result)
                            : new Change.MutatePart(sources.get(0), mutationId(), result));
        }

        /** Waits for the commit of what was {@linkplain #produce produced}. Returns false if another change overtook it. */
        boolean finish(Change change, Supplier<Transition> append) {
            try {
                runtime.settle(change, append);
                shown.succeeded(change.written().stream().findFirst());
                return true;
            } catch (PandoException e) {
                if (e.code() == ErrorCode.CANNOT_ASSIGN_OPTIMIZE) {
                    return false;
                }
                shown.failed(e);
                throw e;
            }
        }

        private boolean isOvertaken() {
            TableState now = runtime.store().view().state();
            return recipe.sources().stream()
                            .anyMatch(source -> isReserved(source)
                                    || now.parts().find(source.partName()).isEmpty())
                    || (recipe instanceof Recipe.Mutate
                            && now.mutations().find(mutationId()).isEmpty());
        }

        @Override
        public void close() {
            shown.close();
            recipe.sources().forEach(source -> claimed.remove(source.id()));
            snapshot.close();
            // Other work may have passed these parts over, and if this work failed, no new view will bring it back.
            runtime.store().notifyListeners();
        }
    }
}
