package dev.pando.replicated.internal.inventory;

import dev.pando.core.internal.binary.Hash128;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.PartSet;
import dev.pando.mergetree.internal.state.TableState;
import dev.pando.mergetree.internal.state.Transition;
import dev.pando.mergetree.internal.store.TableView;
import java.util.Optional;
import java.util.Set;

/**
 * What a replica serves while its queues are stopped: the parts that it served then, and its own inserts since.
 *
 * @param isReadable false once the two would show rows that were never in the table together
 */
record FrozenParts(PartSet served, Optional<String> damage, boolean isReadable) {
    static FrozenParts of(TableView view) {
        return new FrozenParts(view.served(), view.damage(), true);
    }

    FrozenParts withOwnInsert(Transition insert) {
        PartSet next = served;
        boolean followsHiddenDrop = false;
        for (CommittedPart part : insert.added()) {
            // The insert may be a retry of the very rows that were dropped.
            followsHiddenDrop |= served.inPartition(part.partitionId()).stream()
                    .anyMatch(old ->
                            insert.state().parts().covering(old.partName()).isEmpty());
            next = next.with(part);
        }
        return new FrozenParts(next, damage, isReadable && !followsHiddenDrop);
    }

    TableView view(TableState table, Set<Hash128> local) {
        boolean isWhole = isReadable
                && served.all().stream()
                        .allMatch(part -> local.contains(part.id())
                                && table.schemas().has(part.files().schemaVersion()));
        return new TableView(
                table,
                served,
                damage.or(() -> isWhole
                        ? Optional.empty()
                        : Optional.of("The replica's queues must be started for it to be read")));
    }
}
