package dev.pando.mergetree.internal.lifecycle;

import dev.pando.core.column.Block;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.setting.Settings;
import dev.pando.core.internal.storage.Insert;
import dev.pando.mergetree.internal.combine.CombineSettings;
import dev.pando.mergetree.internal.data.DataSettings;
import dev.pando.mergetree.internal.data.PartOperations;
import dev.pando.mergetree.internal.state.Change;
import dev.pando.mergetree.internal.state.PartDescription;
import dev.pando.mergetree.internal.state.SchemaHistory;
import dev.pando.mergetree.internal.state.WrittenPart;
import dev.pando.mergetree.internal.store.PartStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/** Loose parts that are made ready to join a table in one change. Closing it without a commit deletes them. */
final class Arrival implements AutoCloseable {
    private final OpenTable table;
    private final PartStore store;
    private final QueryContext context;
    /** Fixes the definition, and keeps the directory if the table is dropped meanwhile. */
    private final PartStore.Snapshot snapshot;

    private final List<Hash128> uncommitted = new CopyOnWriteArrayList<>();
    private final List<WrittenPart> written = new ArrayList<>();

    Arrival(OpenTable table, QueryContext context) {
        this.table = table;
        this.store = table.runtime().store();
        // Rows that a table has already accepted are neither limited nor combined as those of an insert are.
        this.context = context.withSettings(Settings.NONE
                .with(DataSettings.MAX_PARTITIONS_PER_INSERT_BLOCK, "0")
                .with(CombineSettings.OPTIMIZE_ON_INSERT, "0"));
        this.snapshot = store.snapshot();
    }

    /** Adds a part after the others. Its files are carried over if they suit the table, and otherwise rewritten. */
    void add(LoosePart part, Carry carry) {
        context.checkNotCancelled();
        try (Workshop workshop = new Workshop(table.runtime().environment(), context)) {
            workshop.applyMutations(part).ifPresent(current -> take(current, carry, workshop));
        }
    }

    void add(ForeignPart part) {
        TableDefinition definition = snapshot.view().state().definition();
        part.read(
                definition,
                table.runtime().environment().compiler().at(definition.zone(), context.now()),
                rows -> add(definition, rows));
    }

    /** Adds rows after the others, which have the stored columns of a definition. */
    void add(TableDefinition definition, Block rows) {
        written.addAll(table.runtime()
                .operations()
                .write(new Insert(definition, rows, 0, Optional.empty(), context), this::newTarget));
    }

    /** Returns the partitions that the parts fall in. */
    List<String> partitionIds() {
        return written.stream().map(WrittenPart::partitionId).distinct().toList();
    }

    /** Commits a {@link Change.ImportParts}. */
    void commit(List<String> replaced, boolean needsEmptyTable, Optional<Hash128> receipt) {
        commit(parts -> new Change.ImportParts(parts, replaced, needsEmptyTable, receipt));
    }

    void commit(Function<List<WrittenPart>, Change> change) {
        table.disk().syncDirectory(PartStore.partsDirectory(table.runtime().environment()));
        uncommitted.clear();
        table.commit(change.apply(written));
    }

    @Override
    public void close() {
        try (snapshot) {
            uncommitted.forEach(store::discardUnlessAdopted);
        }
    }

    private void take(LoosePart part, Carry carry, Workshop workshop) {
        PartDescription description = part.description();
        SchemaHistory own = snapshot.view().state().schemas();
        if (description.origin().equals(table.id())
                && own.current().version() >= description.schemas().current().version()) {
            // A part that comes back follows its columns by id, through whatever was altered while it was away.
            if (Compatibility.isStillReadable(description, own)) {
                adopt(part, part.files().schemaVersion(), carry);
            } else {
                rewrite(part, Compatibility.continued(description, own), workshop);
            }
            return;
        }
        Compatibility.require(description.schemas().current(), own.current(), table.name());
        if (Compatibility.sharesFiles(description, own.current())) {
            adopt(part, own.current().version(), carry);
        } else {
            rewrite(part, description.schemas(), workshop);
        }
    }

    private void adopt(LoosePart part, long schemaVersion, Carry carry) {
        part.checkSize(table.disk());
        PartOperations.Target target = newTarget();
        carry.directory(table.disk(), part.directory(), target.directory());
        written.add(part.files().adoptedAs(target.id(), schemaVersion));
    }

    private void rewrite(LoosePart part, SchemaHistory schemas, Workshop workshop) {
        TableDefinition definition = snapshot.view().state().definition();
        workshop.read(part, schemas, definition.storedFields(), rows -> add(definition, rows));
    }

    private PartOperations.Target newTarget() {
        PartOperations.Target target = store.newTarget();
        uncommitted.add(target.id());
        return target;
    }
}
