package dev.pando.mergetree.internal.merge;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.mergetree.internal.log.TableRuntime;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.MergeOptions;
import dev.pando.mergetree.internal.state.PartSet;
import dev.pando.mergetree.internal.state.TableState;
import dev.pando.mergetree.internal.store.TableView;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The merges that OPTIMIZE asks for, run on the caller's thread. */
public final class Optimizer {
    private final TableRuntime runtime;
    private final Rewriter rewriter;

    public Optimizer(TableRuntime runtime, Rewriter rewriter) {
        this.runtime = runtime;
        this.rewriter = rewriter;
    }

    /** Merges the partition that has the most parts, if any has two. */
    public void mergeMostCrowded(QueryContext context) {
        PartSet parts = runtime.store().view().state().parts();
        parts.partitionIds().stream()
                .max(Comparator.comparingInt(id -> parts.inPartition(id).size()))
                .ifPresent(id -> mergePartition(id, false, MergeOptions.NONE, context));
    }

    /**
     * Merges the parts that a partition has now into one, or into one for each set of mutations that is due on them.
     *
     * @param evenAlone whether to rewrite a part that has nothing to merge with
     * @param options what the last merge does, which has to see all of the partition's rows
     */
    public void mergePartition(String partitionId, boolean evenAlone, MergeOptions options, QueryContext context) {
        long lastBlock = runtime.store().view().state().parts().inPartition(partitionId).stream()
                .mapToLong(part -> part.partName().maxBlock())
                .max()
                .orElse(-1);
        int fewestSources = evenAlone ? 1 : 2;
        while (true) {
            context.checkNotCancelled();
            awaitParts(partitionId, lastBlock, context);
            int fewest = fewestSources;
            Optional<Rewriter.Claim> claim = rewriter.claim(planner -> planner.mergeableRuns(partitionId).stream()
                    .map(run -> run.stream()
                            .filter(part -> part.partName().minBlock() <= lastBlock)
                            .toList())
                    .filter(run -> run.size() >= fewest)
                    .findFirst()
                    .map(run -> lightest(run, planner.mostSources()))
                    .map(sources -> planner.merge(
                            sources,
                            isWhole(sources, lastBlock) ? options : MergeOptions.NONE,
                            ExpiryWatch.time(runtime))));
            if (claim.isPresent()) {
                try (Rewriter.Claim work = claim.get()) {
                    boolean isWhole = isWhole(work.recipe().sources(), lastBlock);
                    if (work.run(context.workers(), context.control()::isCancelled)) {
                        if (isWhole) {
                            return;
                        }
                        fewestSources = 2;
                    }
                }
            } else if (isSettled(partitionId, lastBlock, fewest)) {
                if (options.equals(MergeOptions.NONE) || fewest == 1) {
                    return;
                }
                if (!runtime.store().view().state().mutations().unfinished().isEmpty()) {
                    throw new PandoException(
                            ErrorCode.CANNOT_ASSIGN_OPTIMIZE,
                            "Partition %s cannot be merged whole until its mutations finish".formatted(partitionId));
                }
                // Another merge has joined the last parts, without the options.
                fewestSources = 1;
            }
        }
    }

    private boolean isWhole(List<CommittedPart> sources, long lastBlock) {
        return runtime.store().view().state().parts().inPartition(sources.get(0).partitionId()).stream()
                .filter(part -> part.partName().minBlock() <= lastBlock)
                .toList()
                .equals(sources);
    }

    /** Returns as many neighbours as one merge takes: those with the fewest bytes, so that no row is rewritten often. */
    private static List<CommittedPart> lightest(List<CommittedPart> run, int mostSources) {
        int count = Math.min(run.size(), mostSources);
        return IntStream.rangeClosed(0, run.size() - count)
                .mapToObj(first -> run.subList(first, first + count))
                .min(Comparator.comparingLong(window ->
                        window.stream().mapToLong(CommittedPart::bytesOnDisk).sum()))
                .orElseThrow();
    }

    /** Returns false if there was nothing to claim only because other work has taken parts since they were awaited. */
    private boolean isSettled(String partitionId, long lastBlock, int fewestSources) {
        TableState state = runtime.store().view().state();
        return new RewritePlanner(
                        TableView.complete(state), part -> part.partName().minBlock() <= lastBlock)
                .mergeableRuns(partitionId).stream().allMatch(run -> run.size() < fewestSources);
    }

    /** Waits until the parts up to {@code lastBlock} are here, and no other work has them. */
    private void awaitParts(String partitionId, long lastBlock, QueryContext context) {
        boolean ready = runtime.await(
                view -> {
                    if (!runtime.mayRewrite()) {
                        throw new PandoException(
                                ErrorCode.ABORTED,
                                "Merges of %s are stopped; run SYSTEM START MERGES".formatted(runtime.name()));
                    }
                    return view.state().parts().inPartition(partitionId).stream()
                            .filter(part -> part.partName().minBlock() <= lastBlock)
                            .allMatch(part ->
                                    view.served().find(part.partName()).isPresent() && !rewriter.isClaimed(part));
                },
                context);
        if (!ready) {
            throw new PandoException(
                    ErrorCode.CANNOT_ASSIGN_OPTIMIZE,
                    "Parts of partition %s of %s were still being fetched or merged after receive_timeout"
                            .formatted(partitionId, runtime.name()));
        }
    }
}
