package dev.pando.mergetree.internal.lifecycle;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.Envelope;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.file.DurableFiles;
import dev.pando.core.internal.seam.Disk;
import dev.pando.core.internal.seam.Registration;
import dev.pando.core.internal.storage.TableSnapshot;
import dev.pando.mergetree.internal.activity.Activity;
import dev.pando.mergetree.internal.log.TableLog;
import dev.pando.mergetree.internal.log.TableRuntime;
import dev.pando.mergetree.internal.merge.Rewriter;
import dev.pando.mergetree.internal.state.Change;
import dev.pando.mergetree.internal.state.PartName;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The commands that act on whole parts of one table. Any thread may use it. */
public final class PartLifecycle implements AutoCloseable {
    private final OpenTable table;
    private final DetachedParts detached;
    private final Transfers transfers;
    private final Departures departures;

    /** What CHECK TABLE found out about a part. */
    public record Check(PartName part, Optional<PandoException> damage) {}

    public PartLifecycle(TableRuntime runtime, TableLog log, Rewriter rewriter, Activity activity) {
        this.table = new OpenTable(runtime, log, activity);
        this.detached = new DetachedParts(table);
        this.transfers = new Transfers(table, detached);
        this.departures = new Departures(table, rewriter, detached, transfers);
        Workshop.clear(runtime.environment());
    }

    /**
     * Finishes or undoes a command that a crash interrupted.
     *
     * @param openTables gives the node's tables, of which a MOVE needs its destination
     * @param waits whether to try before returning; what is not done by then goes on in the background
     */
    public void recover(Supplier<Stream<PartLifecycle>> openTables, boolean waits) {
        transfers.setNeighbours(id -> openTables
                .get()
                .map(other -> other.table)
                .filter(other -> other.id().equals(id))
                .findFirst());
        transfers.recover(waits);
    }

    /** Removes parts without reading them, so damaged and missing ones too. */
    public void drop(PartSelection selection) {
        transfers.exclusively(() -> {
            if (selection.part().isEmpty()) {
                table.commit(new Change.DropParts(selection.partitionId()));
                return;
            }
            try {
                table.commit(
                        new Change.RemoveParts(List.of(selection.part().get()), Optional.empty(), Optional.empty()));
            } catch (PandoException e) {
                throw e.code() == ErrorCode.CANNOT_ASSIGN_OPTIMIZE ? selection.notFoundIn(table.name()) : e;
            }
        });
    }

    public void detach(PartSelection selection, QueryContext context) {
        transfers.exclusively(() -> departures.detach(selection, context));
    }

    /** Verifies detached parts, and adds all of them or none. */
    public void attach(PartSelection selection, QueryContext context) {
        transfers.exclusively(() -> {
            List<PartName> names = detached.names(selection);
            if (names.isEmpty()) {
                return;
            }
            try (Arrival arrival = new Arrival(table, context)) {
                for (PartName name : names) {
                    Optional<ForeignPart> foreign = detached.foreign(name);
                    if (foreign.isPresent()) {
                        arrival.add(foreign.get());
                        continue;
                    }
                    LoosePart part = detached.open(name);
                    part.verify(table.disk());
                    arrival.add(part, Carry.LINK);
                }
                transfers.run(
                        Intent.Kind.ATTACH,
                        names,
                        Optional.empty(),
                        intent -> arrival.commit(List.of(), false, Optional.of(intent.ticket())));
            }
        });
    }

    /** Links served parts into the detached ones, unless they are there, and leaves the table as it is. */
    public void copyToDetached(List<PartName> names) {
        Hash128 ticket = Hash128.random(table.runtime().seams().scheduler());
        List<PartName> present = detached.names(PartSelection.ALL);
        try (PinnedParts pinned = PinnedParts.served(table, PartSelection.ALL)) {
            pinned.parts().stream()
                    .filter(part -> names.contains(part.name()) && !present.contains(part.name()))
                    .forEach(part -> detached.stage(part, ticket));
        }
        detached.sync();
        detached.publishStaged(ticket);
    }

    public void dropDetached(PartSelection selection) {
        transfers.exclusively(() -> detached.delete(detached.names(selection)));
    }

    public List<DetachedParts.Entry> detachedParts() {
        return detached.entries();
    }

    /** Adds copies of the parts of another table. */
    public void attachFrom(PartLifecycle source, PartSelection selection, QueryContext context) {
        copyFrom(source, selection, context, arrival -> List.of());
    }

    /** Swaps a partition for a copy of another table's, in one change. ALL swaps each partition that the source has. */
    public void replaceFrom(PartLifecycle source, PartSelection selection, QueryContext context) {
        copyFrom(source, selection, context, arrival -> {
            List<String> arriving = arrival.partitionIds();
            if (arriving.isEmpty() && !context.get(LifecycleSettings.ALLOW_REPLACE_FROM_EMPTY)) {
                throw new PandoException(
                        ErrorCode.BAD_ARGUMENTS,
                        "Table %s has no rows to replace the partition with. Use DROP PARTITION, or set %s"
                                .formatted(source.table.name(), LifecycleSettings.ALLOW_REPLACE_FROM_EMPTY.name()));
            }
            List<String> replaced = selection.partitionId().map(List::of).orElse(arriving);
            if (!replaced.containsAll(arriving)) {
                throw new PandoException(
                        ErrorCode.BAD_ARGUMENTS,
                        "In the time zone of %s, the rows fall in the partitions %s, not only in %s"
                                .formatted(table.name(), arriving, replaced));
            }
            return replaced;
        });
    }

    public void moveTo(PartLifecycle destination, PartSelection selection, QueryContext context) {
        if (!destination.table.id().equals(table.id())) {
            destination.requireFit(this);
            transfers.exclusively(() -> departures.move(selection, destination.table, context));
        }
    }

    /** Reads every byte of the selected parts that this node serves. */
    public List<Check> check(PartSelection selection, QueryContext context) {
        try (PinnedParts pinned = PinnedParts.served(table, selection)) {
            List<Check> checks = new ArrayList<>(context.workers().map(pinned.parts(), part -> {
                context.checkNotCancelled();
                try {
                    table.runtime().operations().verify(part.files(), part.directory());
                    return new Check(part.name(), Optional.empty());
                } catch (PandoException damage) {
                    return new Check(part.name(), Optional.of(damage));
                }
            }));
            pinned.damage()
                    .ifPresent(damage -> pinned.lacking(selection)
                            .forEach(part -> checks.add(new Check(part, Optional.of(damage)))));
            return checks;
        }
    }

    /** Returns the highest sequence taken from each outbox queue. */
    public Map<Hash128, Long> deliveryMarks() {
        return table.state().deliveryMarks();
    }

    /** Pins every row that was committed before the call. For a repair, merges wait until the result is closed. */
    public TableSnapshot snapshot(boolean forRepair, QueryContext context) {
        return new PinnedTable(departures, forRepair, context);
    }

    /** Pins all that queries would read now of each table, for a backup. */
    public static List<PinnedParts> pinAll(List<PartLifecycle> tables) {
        List<Registration> locks = new ArrayList<>();
        List<PinnedParts> pinned = new ArrayList<>();
        try {
            // With no command under way, the rows of a MOVE are in exactly one of the tables. The order avoids a
            // deadlock.
            tables.stream()
                    .sorted(Comparator.comparing(each -> each.table.id()))
                    .forEach(each -> locks.add(each.transfers.lock()));
            tables.forEach(each -> pinned.add(PinnedParts.served(each.table, PartSelection.ALL)));
            return pinned;
        } catch (RuntimeException e) {
            pinned.forEach(PinnedParts::close);
            throw e;
        } finally {
            locks.forEach(Registration::close);
        }
    }

    /** Fills an empty table with copies of verified parts, in one change. */
    public void restore(List<LoosePart> parts, QueryContext context) {
        try (Arrival arrival = new Arrival(table, context)) {
            parts.forEach(part -> arrival.add(part, Carry.COPY));
            arrival.commit(List.of(), true, Optional.empty());
        }
    }

    @Override
    public void close() {
        transfers.close();
    }

    private void copyFrom(
            PartLifecycle source,
            PartSelection selection,
            QueryContext context,
            Function<Arrival, List<String>> replaced) {
        requireFit(source);
        try (PinnedParts pinned = PinnedParts.current(source.table, selection, context);
                Arrival arrival = new Arrival(table, context)) {
            pinned.parts().forEach(part -> arrival.add(part, Carry.LINK));
            transfers.exclusively(() -> arrival.commit(replaced.apply(arrival), false, Optional.empty()));
        }
    }

    private void requireFit(PartLifecycle source) {
        Compatibility.require(source.table.state().definition(), table.state().definition(), table.name());
    }

    /** Fails if a later Pando left an intent. It is asked before anything is tidied, since that intent may need any file. */
    public static void refuseNewerIntent(Disk disk, Path tableDirectory) {
        Path path = tableDirectory.resolve(Intent.FILE_NAME);
        byte[] bytes = disk.exists(path) ? DurableFiles.read(disk, path) : new byte[0];
        if (Envelope.isIntact(bytes)) {
            Intent.decode(bytes, path);
        }
    }
}
