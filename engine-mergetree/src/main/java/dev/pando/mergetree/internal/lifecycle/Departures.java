package dev.pando.mergetree.internal.lifecycle;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.seam.Deadline;
import dev.pando.core.internal.seam.Registration;
import dev.pando.mergetree.internal.merge.Rewriter;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Takes parts out of a table and keeps their rows: DETACH, and MOVE TO TABLE. */
record Departures(OpenTable table, Rewriter rewriter, DetachedParts detached, Transfers transfers) {
    void detach(PartSelection selection, QueryContext context) {
        depart(
                selection,
                context,
                pinned -> transfers.run(Intent.Kind.DETACH, List.of(), Optional.empty(), intent -> {
                    for (LoosePart part : pinned.parts()) {
                        detached.requireFree(part.name());
                        stage(part, intent, context);
                    }
                    detached.sync();
                    table.commit(pinned.removal(intent.ticket()));
                }));
    }

    /** The parts leave before they arrive, so that no query and no crash can find them in both tables. */
    void move(PartSelection selection, OpenTable destination, QueryContext context) {
        depart(
                selection,
                context,
                pinned -> transfers.run(Intent.Kind.MOVE, List.of(), Optional.of(destination), intent -> {
                    try (Arrival arrival = new Arrival(destination, context)) {
                        for (LoosePart part : pinned.parts()) {
                            stage(part, intent, context).ifPresent(staged -> arrival.add(staged, Carry.LINK));
                        }
                        detached.sync();
                        table.commit(pinned.removal(intent.ticket()));
                        arrival.commit(List.of(), false, Optional.of(intent.arrivalReceipt()));
                    }
                }));
    }

    /** Makes attempts until one is not overtaken. This node's merges keep off, but another replica's may get in first. */
    private void depart(PartSelection selection, QueryContext context, Consumer<PinnedParts> attempt) {
        Deadline deadline = table.runtime().deadline(context);
        Registration reservation = rewriter.reserve(selection::includes);
        try (reservation) {
            while (true) {
                try (PinnedParts pinned = PinnedParts.current(table, selection, context)) {
                    if (!pinned.parts().isEmpty()) {
                        // An attempt that was overtaken may not have been able to tidy up.
                        transfers.exclusively(() -> attempt.accept(pinned));
                    }
                    return;
                } catch (PandoException e) {
                    if (e.code() != ErrorCode.CANNOT_ASSIGN_OPTIMIZE || deadline.hasPassed()) {
                        throw e;
                    }
                }
            }
        }
    }

    /** Stages a part as the mutations that are due leave it, or returns nothing if they leave no row. */
    private Optional<LoosePart> stage(LoosePart part, Intent intent, QueryContext context) {
        context.checkNotCancelled();
        if (intent.kind() == Intent.Kind.DETACH && !part.description().due().isEmpty() && !isIntact(part)) {
            // A damaged part keeps its bytes. If it is repaired, ATTACH applies the mutations.
            return Optional.of(detached.stage(part, intent.ticket()));
        }
        try (Workshop workshop = new Workshop(table.runtime().environment(), context)) {
            return workshop.applyMutations(part).map(ready -> detached.stage(ready, intent.ticket()));
        }
    }

    private boolean isIntact(LoosePart part) {
        try {
            part.verify(table.disk());
            return true;
        } catch (PandoException damage) {
            return false;
        }
    }
}
