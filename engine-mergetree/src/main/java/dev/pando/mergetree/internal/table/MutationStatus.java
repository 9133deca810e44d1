package dev.pando.mergetree.internal.table;

import dev.pando.mergetree.internal.merge.BackgroundRewrites;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.Mutation;
import dev.pando.mergetree.internal.state.PartName;
import dev.pando.mergetree.internal.state.TrackedMutation;
import dev.pando.mergetree.internal.store.TableView;
import java.util.List;
import java.util.Optional;

/**
 * How far a mutation has come on this node, as {@code system.mutations} shows it.
 *
 * @param partsToDo the served parts that it is still due on
 * @param failure why it last failed here, if it is still stuck on that part
 */
public record MutationStatus(
        long id,
        String name,
        Mutation mutation,
        List<PartName> partsToDo,
        boolean isDone,
        Optional<BackgroundRewrites.MutationFailure> failure) {
    static MutationStatus of(TrackedMutation tracked, TableView view, BackgroundRewrites rewrites) {
        List<PartName> toDo = tracked.blocks().keySet().stream()
                .flatMap(partitionId -> view.served().inPartition(partitionId).stream())
                .map(CommittedPart::partName)
                .filter(tracked::isDueOn)
                .toList();
        return new MutationStatus(
                tracked.id(),
                view.state().mutationName(tracked.id()),
                tracked.mutation(),
                toDo,
                tracked.partsToDo() == 0 && toDo.isEmpty(),
                rewrites.failureOf(tracked.id()));
    }
}
