package dev.pando.mergetree.internal.table;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.mergetree.internal.log.TableRuntime;
import dev.pando.mergetree.internal.merge.BackgroundRewrites;
import dev.pando.mergetree.internal.state.PartSet;
import dev.pando.mergetree.internal.state.TableState;
import dev.pando.mergetree.internal.state.TrackedMutation;
import java.util.Optional;

/** Waits until this replica serves the outcome of a mutation, and tells why if it will not. */
record MutationWaiter(TableRuntime runtime, BackgroundRewrites background) {
    /** Waits for the mutation that was started last in {@code started}. */
    void awaitLatest(TableState started, QueryContext context) {
        long id = started.mutations().latestId();
        TrackedMutation mutation = started.mutations().find(id).orElseThrow();
        String name = started.mutationName(id);
        boolean done = background.whileAwaitingMutation(() -> runtime.await(
                view -> {
                    if (view.state().mutations().isUnfinished(id)) {
                        failIfStuck(view.state(), id);
                        return false;
                    }
                    if (hasPartsToDo(mutation, view.state().parts())) {
                        throw new PandoException(ErrorCode.UNFINISHED, "Mutation %s was killed".formatted(name));
                    }
                    return !hasPartsToDo(mutation, view.served());
                },
                context));
        if (!done) {
            throw new PandoException(
                    ErrorCode.UNFINISHED,
                    "Mutation %s is not done after receive_timeout, and goes on; see system.mutations".formatted(name));
        }
    }

    private static boolean hasPartsToDo(TrackedMutation mutation, PartSet parts) {
        return parts.all().stream().anyMatch(part -> mutation.isDueOn(part.partName()));
    }

    /** Fails if this mutation, or one that must finish before it, fails on a part. */
    private void failIfStuck(TableState state, long id) {
        for (TrackedMutation earlier : state.mutations().unfinished()) {
            Optional<BackgroundRewrites.MutationFailure> failure =
                    earlier.id() <= id ? background.failureOf(earlier.id()) : Optional.empty();
            if (failure.isPresent()) {
                throw new PandoException(
                        ErrorCode.UNFINISHED,
                        "Mutation %s fails on part %s, and is tried again until KILL MUTATION: %s"
                                .formatted(
                                        state.mutationName(earlier.id()),
                                        failure.get().part(),
                                        failure.get().error().reason()),
                        failure.get().error());
            }
        }
    }
}
