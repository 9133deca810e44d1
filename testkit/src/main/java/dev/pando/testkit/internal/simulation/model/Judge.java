package dev.pando.testkit.internal.simulation.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Holds one read against a table's history. */
final class Judge {
    private final Ledger ledger;
    private final Read read;
    private final Map<Long, Integer> copies = new HashMap<>();

    Judge(Ledger ledger, Read read) {
        this.ledger = ledger;
        this.read = read;
        read.rows().forEach(row -> copies.merge(row.id(), 1, Integer::sum));
    }

    Optional<String> violation() {
        for (Read.Shown shown : read.rows()) {
            Optional<String> why = whyNotShown(shown);
            if (why.isPresent()) {
                return why;
            }
        }
        for (Entry entry : ledger.entries().values()) {
            Optional<String> why = shows(entry) ? Optional.empty() : whyNotAbsent(entry);
            if (why.isPresent()) {
                return why;
            }
        }
        return Optional.empty();
    }

    boolean shows(Entry entry) {
        return copies.containsKey(entry.row.id());
    }

    boolean showsLoss() {
        return ledger.entries().values().stream()
                .anyMatch(entry ->
                        !shows(entry) && entry.write.visibleFrom() <= read.freshAsOf() && !mayBeRemoved(entry));
    }

    private Optional<String> whyNotShown(Read.Shown shown) {
        Entry entry = ledger.entries().get(shown.id());
        if (entry == null
                || entry.row.partition() != shown.partition()
                || !entry.row.payload().equals(shown.payload())) {
            return broken("A row from nowhere: nobody inserted %s", shown);
        }
        if (entry.write.isRefused()) {
            return broken("A refused insert is stored: %s is there", entry);
        }
        if (copies.getOrDefault(shown.id(), 0) > 1 && !mayBeDoubled(entry)) {
            return broken("A row is doubled: %s is there %d times", entry, copies.getOrDefault(shown.id(), 0));
        }
        long least = 0;
        long most = 0;
        for (Edit edit : finders(entry)) {
            if (edit.kind() == Edit.Kind.UPDATE) {
                most++;
                least += mustShow(edit, entry) ? 1 : 0;
            } else if (mustShow(edit, entry)) {
                return broken("A removed row is there: %s", entry);
            }
        }
        if (isBeforeRead(entry.goneAt)
                && !entry.write.isRepeated()
                && !anyFinder(entry, edit -> edit.kind() == Edit.Kind.DETACH)) {
            return broken("A row has come back: %s was gone", entry);
        }

        return shown.version() < least || shown.version() > most
                ? broken(
                        "An update is lost or repeated: %s has had %d, and not %d to %d",
                        entry, shown.version(), least, most)
                : Optional.empty();
    }

    private Optional<String> whyNotAbsent(Entry entry) {
        if (entry.mayBeLost() || mayBeRemoved(entry)) {
            return Optional.empty();
        }
        if (entry.write.visibleFrom() <= read.freshAsOf()) {
            return broken("An acknowledged row is missing: %s", entry);
        }
        if (isBeforeRead(entry.shownAt)) {
            return broken("A row has vanished: %s was there", entry);
        }
        return showsAnyAsInserted(entry.write) && !mayBeStoredAgainInPart(entry.write)
                ? broken("An insert is torn: %s is missing, unlike others", entry)
                : Optional.empty();
    }

    private boolean mayBeRemoved(Entry entry) {
        return anyFinder(entry, edit -> switch (edit.kind()) {
            case UPDATE -> false;
            case DELETE -> true;
            case DROP -> ledger.replacementOf(edit).map(this::mayHaveArrived).orElse(true);
            case DETACH -> ledger.isLost(edit) || edit.end() > read.freshAsOf();
        });
    }

    /** A replacement shows the old rows or the new ones, so it explains an absence only together with the new. */
    private boolean mayHaveArrived(Write replacement) {
        return ledger.rowsOf(replacement).stream()
                .anyMatch(entry ->
                        shows(entry) || entry.mayBeLost() || anyFinder(entry, edit -> edit.kind() != Edit.Kind.UPDATE));
    }

    /** Returns whether an edit found a row for certain, and the read is late enough to show that. */
    private boolean mustShow(Edit edit, Entry entry) {
        return edit.kind() != Edit.Kind.DETACH
                && entry.storedBy() < edit.start()
                && (edit.visibleFrom() <= read.freshAsOf()
                        || ledger.replacementOf(edit).filter(this::showsAnyOf).isPresent())
                && !anyFinder(
                        entry,
                        detach -> detach.kind() == Edit.Kind.DETACH
                                && detach.start() < edit.end()
                                && detach.end() > edit.start());
    }

    /** A table forgets the inserts of a partition that leaves it, so a retry is stored beside the rows that outlive that. */
    private boolean mayBeDoubled(Entry entry) {
        boolean isView = ledger.viewSource().isPresent();
        Ledger source = ledger.viewSource().orElse(ledger);
        List<Entry> fed = isView ? source.rowsOf(entry.write) : List.of(entry);
        return entry.write.isRepeated()
                && fed.stream()
                        .anyMatch(row -> (isView && row.wasOnWipedDisk)
                                || source.edits().stream()
                                        .filter(edit -> edit.kind() == Edit.Kind.DETACH
                                                || (isView && edit.kind() == Edit.Kind.DROP))
                                        .anyMatch(edit -> edit.mayHaveFound(row, entry.write.end())));
    }

    /** A retry stores only the partitions that have forgotten the insert, and a replica may have yet to fetch the others. */
    private boolean mayBeStoredAgainInPart(Write write) {
        return write.isRepeated()
                && ledger.rowsOf(write).stream()
                        .anyMatch(entry -> entry.wasOnWipedDisk
                                || anyFinder(
                                        entry,
                                        edit -> edit.kind() == Edit.Kind.DROP || edit.kind() == Edit.Kind.DETACH));
    }

    /** Rows that were attached again come by a change of their own, which a replica may have before the insert's other parts. */
    private boolean showsAnyAsInserted(Write write) {
        return ledger.rowsOf(write).stream()
                .anyMatch(entry -> shows(entry) && !anyFinder(entry, edit -> edit.kind() == Edit.Kind.DETACH));
    }

    private boolean showsAnyOf(Write write) {
        return ledger.rowsOf(write).stream().anyMatch(this::shows);
    }

    private boolean isBeforeRead(Map<String, Long> byReplica) {
        return read.replica().isPresent()
                && byReplica.getOrDefault(read.replica().get(), Moments.NEVER) < read.start();
    }

    private List<Edit> finders(Entry entry) {
        List<Edit> found = new ArrayList<>();
        for (Edit edit : ledger.edits()) {
            if (edit.mayHaveFound(entry, read.end())) {
                found.add(edit);
            }
        }
        return found;
    }

    private boolean anyFinder(Entry entry, Predicate<Edit> test) {
        for (Edit edit : ledger.edits()) {
            if (edit.mayHaveFound(entry, read.end()) && test.test(edit)) {
                return true;
            }
        }
        return false;
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is no dependency of this module.
    private static Optional<String> broken(String format, Object... arguments) {
        return Optional.of(format.formatted(arguments));
    }
}
