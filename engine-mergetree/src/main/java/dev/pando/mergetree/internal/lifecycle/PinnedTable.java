package dev.pando.mergetree.internal.lifecycle;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.seam.Registration;
import dev.pando.core.internal.storage.ScanRequest;
import dev.pando.core.internal.storage.TableSnapshot;
import dev.pando.mergetree.internal.schema.MergeMode;
import dev.pando.mergetree.internal.state.Change;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.PartName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** All the parts of a table at one moment. If they may be replaced, merges keep off until this is closed. */
final class PinnedTable implements TableSnapshot {

    private final OpenTable table;
    private final DetachedParts detached;
    private final Transfers transfers;
    private final QueryContext context;
    private final Registration reservation;
    private final PinnedParts pinned;

    PinnedTable(Departures departures, boolean forRepair, QueryContext context) {
        this.table = departures.table();
        this.detached = departures.detached();
        this.transfers = departures.transfers();
        this.context = context;
        this.reservation = forRepair ? departures.rewriter().reserve(part -> true) : () -> {};
        try {
            if (forRepair && !table.state().mutations().unfinished().isEmpty()) {
                throw new PandoException(
                        ErrorCode.UNFINISHED,
                        "%s has a mutation to finish first; see system.mutations".formatted(table.name()));
            }
            // That only waits: it leaves out the latest parts, whose deliveries the marks would count.
            PinnedParts.current(table, PartSelection.ALL, context).close();
            this.pinned = PinnedParts.served(table, PartSelection.ALL);
        } catch (RuntimeException e) {
            reservation.close();
            throw e;
        }
    }

    @Override
    public TableDefinition definition() {
        return pinned.definition();
    }

    @Override
    public Map<Hash128, Long> marks() {
        return pinned.state().deliveryMarks();
    }

    @Override
    public List<String> partitionIds() {
        return List.copyOf(pinned.state().parts().partitionIds());
    }

    @Override
    public BlockStream read(String partitionId, boolean combined) {
        pinned.damage().ifPresent(damage -> {
            throw damage;
        });
        List<CommittedPart> parts = pinned.committed().stream()
                .filter(part -> part.partitionId().equals(partitionId))
                .toList();
        ScanRequest request = new ScanRequest(
                definition().storedFields(),
                Optional.empty(),
                Optional.empty(),
                combined && MergeMode.combinesRows(definition())
                        ? Optional.of(new ScanRequest.Final(Optional.empty()))
                        : Optional.empty(),
                table.runtime().environment().compiler().at(definition().zone(), context.now()),
                context);
        return table.runtime()
                .operations()
                .scan(parts, pinned.state().schemas(), request)
                .sequential();
    }

    @Override
    public void replace(
            List<String> partitionIds,
            Function<String, BlockStream> rows,
            Map<Hash128, Long> marks,
            Supplier<Registration> pause) {
        List<LoosePart> old = pinned.parts().stream()
                .filter(part -> partitionIds.contains(part.name().partitionId()))
                .toList();
        try (Arrival arrival = new Arrival(table, context)) {
            partitionIds.forEach(id -> copy(rows.apply(id), arrival));
            if (!partitionIds.containsAll(arrival.partitionIds())) {
                throw new PandoException(
                        ErrorCode.BAD_ARGUMENTS,
                        "In the time zone of %s, the rows fall in the partitions %s, not only in %s"
                                .formatted(table.name(), arrival.partitionIds(), partitionIds));
            }
            transfers.exclusively(() -> transfers.run(Intent.Kind.DETACH, List.of(), Optional.empty(), intent -> {
                for (LoosePart part : old) {
                    detached.requireFree(part.name());
                    detached.stage(part, intent.ticket());
                }
                detached.sync();
                Registration paused = pause.get();
                try (paused) {
                    commit(arrival, partitionIds, old, marks, intent.ticket());
                }
            }));
        }
    }

    @Override
    public void close() {
        try (reservation) {
            pinned.close();
        }
    }

    private void copy(BlockStream rows, Arrival arrival) {
        try (rows) {
            Workshop.inLargeBlocks(rows, block -> arrival.add(definition(), block));
        }
    }

    /** Parts that came after the snapshot are numbered again after the copies, since the newest row of a key may win. */
    private void commit(
            Arrival arrival,
            List<String> partitionIds,
            List<LoosePart> old,
            Map<Hash128, Long> marks,
            Hash128 receipt) {
        Set<PartName> removed = old.stream().map(LoosePart::name).collect(Collectors.toCollection(TreeSet::new));
        try (PinnedParts now = PinnedParts.served(table, PartSelection.ALL)) {
            for (LoosePart part : now.parts()) {
                if (partitionIds.contains(part.name().partitionId()) && removed.add(part.name())) {
                    arrival.add(part, Carry.LINK);
                }
            }
        }
        List<Change.RaisedMark> raised = new TreeMap<>(marks)
                .entrySet().stream()
                        .map(mark -> new Change.RaisedMark(
                                mark.getKey(), marks().getOrDefault(mark.getKey(), 0L), mark.getValue()))
                        .filter(mark -> mark.from() < mark.to())
                        .toList();
        Change.RemoveParts removal = new Change.RemoveParts(
                List.copyOf(removed), Optional.of(pinned.state().mutations().latestId()), Optional.of(receipt));
        arrival.commit(written -> new Change.RepairParts(written, removal, raised));
    }
}
