package dev.pando.mergetree.internal.lifecycle;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.mergetree.internal.state.Change;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.PartDescription;
import dev.pando.mergetree.internal.state.PartName;
import dev.pando.mergetree.internal.state.TableState;
import dev.pando.mergetree.internal.store.PartStore;
import dev.pando.mergetree.internal.store.TableView;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Some parts of a table as they were at one moment. Their files stay until this is closed. */
public final class PinnedParts implements AutoCloseable {
    private final OpenTable table;
    private final PartStore.Snapshot snapshot;
    private final List<CommittedPart> parts;

    private PinnedParts(OpenTable table, Function<TableView, List<CommittedPart>> choose) {
        this.table = table;
        this.snapshot = table.runtime().store().snapshot();
        try {
            this.parts = choose.apply(snapshot.view());
        } catch (RuntimeException e) {
            snapshot.close();
            throw e;
        }
    }

    /** Pins what a query would read now. */
    static PinnedParts served(OpenTable table, PartSelection selection) {
        return new PinnedParts(table, view -> selection.from(view.served(), table.name()));
    }

    /** Pins active parts that hold every selected row which was committed before the call, once this node has them. */
    static PinnedParts current(OpenTable table, PartSelection selection, QueryContext context) {
        table.log().refreshState();
        // Later inserts are left out, or a replica that is always fetching the latest would wait for ever.
        Map<String, Long> lastBlocks = selection.from(table.state().parts(), table.name()).stream()
                .collect(Collectors.toMap(
                        CommittedPart::partitionId, part -> part.partName().maxBlock(), Math::max));
        Function<TableView, List<CommittedPart>> wanted =
                view -> selection.from(view.state().parts(), table.name()).stream()
                        .filter(part -> part.partName().minBlock() <= lastBlocks.getOrDefault(part.partitionId(), -1L))
                        .toList();
        Predicate<TableView> hasAll = view -> wanted.apply(view).stream()
                .allMatch(part -> view.served().find(part.partName()).isPresent());
        while (table.runtime().await(hasAll, context)) {
            PinnedParts pinned = new PinnedParts(table, wanted);
            if (hasAll.test(pinned.snapshot.view())) {
                return pinned;
            }
            pinned.close();
        }
        throw new PandoException(
                ErrorCode.TIMEOUT_EXCEEDED,
                "This replica of %s still lacks some of the parts after receive_timeout".formatted(table.name()));
    }

    public TableDefinition definition() {
        return state().definition();
    }

    /** Copies the parts into an existing directory, each to a folder of its name, and verifies the copies. */
    public List<CommittedPart> copyTo(Path directory, QueryContext context) {
        damage().ifPresent(damage -> {
            throw damage;
        });
        List<CommittedPart> copied = new ArrayList<>();
        for (LoosePart part : parts()) {
            context.checkNotCancelled();
            try (Workshop workshop = new Workshop(table.runtime().environment(), context)) {
                Optional<LoosePart> current = workshop.applyMutations(part);
                if (current.isPresent()) {
                    current.get()
                            .saveAs(table.disk(), directory.resolve(part.name().toString()), Carry.COPY)
                            .verify(table.disk());
                    copied.add(current.get().description().part());
                }
            } catch (PandoException e) {
                // If the original is at fault, that is the file to name.
                part.verify(table.disk());
                throw e;
            }
        }
        table.disk().syncDirectory(directory);
        return copied;
    }

    @Override
    public void close() {
        snapshot.close();
    }

    List<LoosePart> parts() {
        return parts.stream()
                .map(part -> new LoosePart(
                        table.runtime().store().directory(part.id()), PartDescription.of(table.id(), part, state())))
                .toList();
    }

    /** Returns why the table lacks rows that it once served, if it does. */
    Optional<PandoException> damage() {
        return snapshot.view().damage().map(reason -> new PandoException(ErrorCode.NO_SUCH_DATA_PART, reason));
    }

    /** Returns the selected parts that are active and not on this node. */
    List<PartName> lacking(PartSelection selection) {
        return state().parts().all().stream()
                .map(CommittedPart::partName)
                .filter(part -> selection.includes(part)
                        && snapshot.view().served().find(part).isEmpty())
                .toList();
    }

    /** Returns the change that removes these parts, unless one of them has been changed since they were pinned. */
    Change removal(Hash128 receipt) {
        return new Change.RemoveParts(
                parts.stream().map(CommittedPart::partName).toList(),
                Optional.of(state().mutations().latestId()),
                Optional.of(receipt));
    }

    List<CommittedPart> committed() {
        return parts;
    }

    TableState state() {
        return snapshot.view().state();
    }
}
