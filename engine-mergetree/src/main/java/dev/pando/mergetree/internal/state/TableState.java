package dev.pando.mergetree.internal.state;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.setting.Setting;
import dev.pando.core.internal.storage.Insert;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.pcollections.TreePMap;

/** Everything that a table's log has decided so far. */
public final class TableState {
    /** Versions of the definition that are kept even if no part has them, for inserts that are under way. */
    private static final int RECENT_SCHEMAS = 64;

    private final SchemaHistory schemas;
    private final PartSet parts;
    private final BlockNumbers blocks;
    private final Mutations mutations;
    private final Deduplication deduplication;
    private final long partsAdded;

    private TableState(
            SchemaHistory schemas,
            PartSet parts,
            BlockNumbers blocks,
            Mutations mutations,
            Deduplication deduplication,
            long partsAdded) {
        this.schemas = schemas;
        this.parts = parts;
        this.blocks = blocks;
        this.mutations = mutations;
        this.deduplication = deduplication;
        this.partsAdded = partsAdded;
    }

    /** Returns the state of a table that was just created. */
    public static TableState empty(SchemaHistory.Version first, boolean replicated) {
        return new TableState(
                SchemaHistory.of(first),
                PartSet.EMPTY,
                new BlockNumbers(replicated, TreePMap.empty()),
                Mutations.NONE,
                Deduplication.NONE,
                0);
    }

    public SchemaHistory schemas() {
        return schemas;
    }

    public TableDefinition definition() {
        return schemas.current();
    }

    public PartSet parts() {
        return parts;
    }

    public Mutations mutations() {
        return mutations;
    }

    public BlockNumbers blockNumbers() {
        return blocks;
    }

    /** Returns how many parts have ever become active. While it stays the same, the table has no new values. */
    public long partsAdded() {
        return partsAdded;
    }

    /** Returns whether a change that had this receipt was applied, unless the receipt has been forgotten since. */
    public boolean hasReceipt(Hash128 receipt) {
        return deduplication.receipts().contains(receipt);
    }

    /** Returns the highest sequence taken from each outbox queue. */
    public Map<Hash128, Long> deliveryMarks() {
        return deduplication.deliveries();
    }

    /** Returns how many inserts are remembered by the hash of their rows. */
    public long deduplicationWindow() {
        return setting(
                isReplicated()
                        ? MergeTreeSettings.REPLICATED_DEDUPLICATION_WINDOW
                        : MergeTreeSettings.DEDUPLICATION_WINDOW);
    }

    /** Returns what tells an insert that is remembered from an equal one that was forgotten before it. */
    public Optional<Hash128> identityOf(Change.Share insert) {
        return insert.identity().flatMap(identity -> deduplication.identityOf(identity, insert.partitionIds()));
    }

    /** Returns a mutation's id as ClickHouse shows it. */
    public String mutationName(long id) {
        return String.format(Locale.ROOT, isReplicated() ? "%010d" : "mutation_%d.txt", id);
    }

    /**
     * Returns the version of the definition that a merge of this part writes. A mutation that is due names columns as
     * they were when it was given, so the merge goes no further than that.
     */
    public long schemaVersionToMerge(PartName part) {
        return mutations
                .firstDueOn(part)
                .map(due -> due.mutation().schemaVersion())
                .orElse(definition().version());
    }

    /**
     * Applies a change.
     *
     * @throws PandoException if the change does not fit this state, because another has overtaken it
     */
    public Transition apply(Change change) {
        if (change instanceof Change.AddParts add) {
            return addParts(add);
        }
        if (change instanceof Change.AddShared shared) {
            return addShared(shared);
        }
        if (change instanceof Change.Merge merge) {
            return merge(merge);
        }
        if (change instanceof Change.StartMutation start) {
            return startMutation(start.mutation());
        }
        if (change instanceof Change.MutatePart mutate) {
            return mutatePart(mutate);
        }
        if (change instanceof Change.KillMutation kill) {
            return Transition.to(new TableState(
                    schemas, parts, blocks, mutations.kill(kill.mutationId()), deduplication, partsAdded));
        }
        if (change instanceof Change.Alter alter) {
            return alter(alter);
        }
        if (change instanceof Change.RemoveParts remove) {
            return removeParts(remove);
        }
        if (change instanceof Change.ImportParts arrival) {
            return importParts(arrival);
        }
        if (change instanceof Change.RepairParts repair) {
            return repairParts(repair);
        }
        if (change instanceof Change.ForgetReceipts forget) {
            return Transition.to(remembering(deduplication.withoutReceipts(forget.receipts())));
        }
        return dropParts(((Change.DropParts) change).partitionId());
    }

    /**
     * Forgets the definitions that nothing needs. That takes a look at every part, so a log calls this after each ALTER
     * and only one in {@value #RECENT_SCHEMAS} does the work.
     *
     * @param alsoKept parts beside the active ones that must stay readable
     */
    public TableState forgetUnusedSchemas(Supplier<Stream<CommittedPart>> alsoKept) {
        long current = definition().version();
        if (current % RECENT_SCHEMAS != 0) {
            return this;
        }
        // A mutation that is due was given under a version no older than the parts that it is due on.
        long oldest = Stream.concat(parts.all().stream(), alsoKept.get())
                .mapToLong(part -> part.files().schemaVersion())
                .reduce(current - RECENT_SCHEMAS, Math::min);
        return new TableState(schemas.from(oldest), parts, blocks, mutations, deduplication, partsAdded);
    }

    /**
     * Replaces parts that no replica has by what is left of the parts that they were made of. The mutations that had been
     * applied since are due again, and the inserts that are gone may be repeated.
     */
    public Transition salvage(List<CommittedPart> lost, List<CommittedPart> restored, List<CommittedPart> gone) {
        return new TableState(
                        schemas,
                        parts,
                        blocks,
                        mutations.revivedFor(restored),
                        deduplication.afterRemoving(gone, restored),
                        partsAdded)
                .replace(lost, restored, Optional.empty());
    }

    private Transition addParts(Change.AddParts insert) {
        Transition added = number(deduplication.freshParts(insert), List.of());
        return added.withState(added.state()
                .remembering(deduplication
                        .afterDelivery(insert.delivery())
                        .after(insert.identity(), added.added(), window(insert.madeAt()))));
    }

    private Transition addShared(Change.AddShared insert) {
        if (insert.shares().stream().anyMatch(share -> identityOf(share).isPresent())) {
            throw new PandoException(ErrorCode.DUPLICATE_DATA_PART, "One of the inserts that share a part is a repeat");
        }
        Transition added = number(insert.written(), List.of());
        Deduplication remembered = deduplication;
        Deduplication.Window window = window(insert.madeAt());
        for (Change.Share share : insert.shares()) {
            remembered = remembered.after(
                    share.identity(),
                    added.added().stream()
                            .filter(part -> share.partitionIds().contains(part.partitionId()))
                            .toList(),
                    window);
        }
        return added.withState(added.state().remembering(remembered));
    }

    private Deduplication.Window window(Instant now) {
        return new Deduplication.Window(
                deduplicationWindow(),
                isReplicated() ? now.minus(setting(MergeTreeSettings.REPLICATED_DEDUPLICATION_AGE)) : Instant.MIN,
                now);
    }

    /** Adds new parts under the next block numbers, in place of {@code removed}. */
    private Transition number(List<WrittenPart> written, List<CommittedPart> removed) {
        List<CommittedPart> added = new ArrayList<>();
        BlockNumbers advanced = blocks;
        for (WrittenPart files : written) {
            if (!schemas.takesParts(files.schemaVersion())) {
                throw new PandoException(
                        ErrorCode.ABORTED, "An ALTER outdated the columns of the insert while it ran; try again");
            }
            added.add(new CommittedPart(
                    PartName.inserted(files.partitionId(), advanced.next(files.partitionId())), files));
            advanced = advanced.advance(List.of(files.partitionId()));
        }
        return new TableState(schemas, parts, advanced, mutations, deduplication, partsAdded)
                .replace(removed, added, Optional.empty());
    }

    private Transition merge(Change.Merge merge) {
        List<CommittedPart> sources =
                merge.sources().stream().map(this::requireActive).toList();
        PartName first = merge.sources().get(0);
        for (int i = 1; i < sources.size(); i++) {
            PartName source = merge.sources().get(i);
            if (!parts.after(merge.sources().get(i - 1)).equals(Optional.of(sources.get(i)))) {
                throw overtaken("Parts %s are not adjacent".formatted(merge.sources()));
            }
            if (!mutations.firstDueOn(source).equals(mutations.firstDueOn(first))) {
                throw overtaken("Different mutations are due on %s and %s".formatted(first, source));
            }
        }
        if (merge.result()
                .filter(result -> result.schemaVersion() > schemaVersionToMerge(first))
                .isPresent()) {
            throw overtaken("The merge of %s is past the columns of a mutation that is due".formatted(merge.sources()));
        }
        if (merge.result()
                        .filter(result -> !schemas.takesParts(result.schemaVersion()))
                        .isPresent()
                && mutations.firstDueOn(first).isEmpty()) {
            throw overtaken("An ALTER has outdated the columns of the merge of " + merge.sources());
        }
        return replace(
                sources,
                merge.result().map(files -> new CommittedPart(PartName.merged(merge.sources()), files)).stream()
                        .toList(),
                merge.result().map(files -> new Recipe.Merge(sources, files.schemaVersion(), merge.options())));
    }

    private Transition startMutation(Mutation mutation) {
        if (mutation.schemaVersion() != definition().version()) {
            throw new PandoException(
                    ErrorCode.CANNOT_ASSIGN_ALTER, "The table was altered while the mutation was prepared");
        }
        Map<String, Long> numbers = new TreeMap<>();
        int partsToDo = 0;
        for (String partitionId :
                mutation.partitionId().map(Collections::singleton).orElse(parts.partitionIds())) {
            numbers.put(partitionId, blocks.next(partitionId));
            partsToDo += parts.inPartition(partitionId).size();
        }
        long id = isReplicated() ? mutations.latestId() + 1 : blocks.nextOfTable();
        Mutations started =
                mutations.start(new TrackedMutation(id, mutation, Collections.unmodifiableMap(numbers), partsToDo));
        // Replacing nothing finishes a mutation that has no part to do.
        return new TableState(schemas, parts, blocks.advance(numbers.keySet()), started, deduplication, partsAdded)
                .replace(List.of(), List.of(), Optional.empty());
    }

    private Transition mutatePart(Change.MutatePart mutate) {
        CommittedPart source = requireActive(mutate.source());
        TrackedMutation due = mutations
                .firstDueOn(mutate.source())
                .filter(first -> first.id() == mutate.mutationId())
                .orElseThrow(() -> overtaken(
                        "Mutation %s is no longer due on %s".formatted(mutationName(mutate.mutationId()), source)));
        PartName name = due.resultOn(mutate.source());
        return replace(
                List.of(source),
                mutate.result().map(files -> new CommittedPart(name, files)).stream()
                        .toList(),
                mutate.result().map(files -> new Recipe.Mutate(source, due.mutation())));
    }

    private Transition alter(Change.Alter alter) {
        if (alter.checkedAt()
                .filter(checked ->
                        checked != partsAdded || !mutations.unfinished().isEmpty())
                .isPresent()) {
            throw new PandoException(
                    ErrorCode.CANNOT_ASSIGN_ALTER,
                    "Rows kept changing while their conversion was checked; pause inserts and mutations, and try again");
        }
        SchemaHistory next = schemas.with(alter.next());
        return Transition.to(new TableState(
                alter.checkedAt().isPresent() ? next.closedToOlderParts() : next,
                parts,
                blocks,
                mutations,
                deduplication,
                partsAdded));
    }

    private Transition dropParts(Optional<String> partitionId) {
        List<CommittedPart> dropped =
                partitionId.map(id -> List.copyOf(parts.inPartition(id))).orElseGet(parts::all);
        return remembering(deduplication.afterDrop(partitionId)).replace(dropped, List.of(), Optional.empty());
    }

    private Transition removeParts(Change.RemoveParts remove) {
        List<CommittedPart> removed = requireRemovable(remove);
        return remembering(deduplication.afterRemoving(removed, List.of()).withReceipt(remove.receipt()))
                .replace(removed, List.of(), Optional.empty());
    }

    private List<CommittedPart> requireRemovable(Change.RemoveParts remove) {
        List<CommittedPart> removed =
                remove.parts().stream().map(this::requireActive).toList();
        if (remove.copiedAt().filter(id -> id != mutations.latestId()).isPresent()) {
            throw overtaken("A mutation was started while the parts were copied");
        }
        return removed;
    }

    /** Recent inserts stay remembered, as they are on the replica that the rows come from. */
    private Transition repairParts(Change.RepairParts repair) {
        List<CommittedPart> removed = requireRemovable(repair.removal());
        Deduplication remembered = deduplication.withReceipt(repair.removal().receipt());
        for (Change.RaisedMark mark : repair.marks()) {
            if (deliveryMarks().getOrDefault(mark.queue(), 0L) != mark.from()) {
                throw overtaken("Deliveries that the copies may have too arrived while they were made");
            }
            remembered = remembered.afterDelivery(Optional.of(new Insert.Delivery(mark.queue(), mark.to())));
        }
        return remembering(remembered).number(repair.written(), removed);
    }

    private Transition importParts(Change.ImportParts arrival) {
        if (arrival.needsEmptyTable() && parts.size() > 0) {
            throw new PandoException(
                    ErrorCode.CANNOT_RESTORE_TABLE, "The table already has rows, which a restore would add to");
        }
        List<CommittedPart> removed = new ArrayList<>();
        Deduplication remembered = deduplication.withReceipt(arrival.receipt());
        for (String partitionId : arrival.replaced()) {
            removed.addAll(parts.inPartition(partitionId));
            remembered = remembered.afterDrop(Optional.of(partitionId));
        }
        return remembering(remembered).number(arrival.written(), removed);
    }

    private TableState remembering(Deduplication remembered) {
        return new TableState(schemas, parts, blocks, mutations, remembered, partsAdded);
    }

    private Transition replace(List<CommittedPart> removed, List<CommittedPart> added, Optional<Recipe> recipe) {
        PartSet changed = parts;
        for (CommittedPart part : removed) {
            changed = changed.without(part.partName());
        }
        for (CommittedPart part : added) {
            changed = changed.with(part);
        }
        Mutations recounted =
                mutations.afterReplacing(removed, added, setting(MergeTreeSettings.FINISHED_MUTATIONS_TO_KEEP));
        return new Transition(
                new TableState(schemas, changed, blocks, recounted, deduplication, partsAdded + added.size()),
                removed,
                added,
                recipe);
    }

    private CommittedPart requireActive(PartName name) {
        return parts.find(name).orElseThrow(() -> overtaken("Part " + name + " is no longer active"));
    }

    private static PandoException overtaken(String reason) {
        return new PandoException(ErrorCode.CANNOT_ASSIGN_OPTIMIZE, reason);
    }

    private boolean isReplicated() {
        return blocks.byPartition();
    }

    private <T> T setting(Setting<T> setting) {
        return definition().settings().get(setting);
    }

    public static TableState read(ByteReader in) {
        SchemaHistory schemas = SchemaHistory.read(in);
        PartSet parts = PartSet.EMPTY;
        for (CommittedPart part : in.readList(() -> CommittedPart.read(in))) {
            parts = parts.with(part);
        }
        return new TableState(
                schemas, parts, BlockNumbers.read(in), Mutations.read(in), Deduplication.read(in), in.readVarLong());
    }

    public void write(ByteWriter out) {
        schemas.write(out);
        out.writeList(parts.all(), part -> part.write(out));
        blocks.write(out);
        mutations.write(out);
        deduplication.write(out);
        out.writeVarLong(partsAdded);
    }
}
