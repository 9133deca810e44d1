package dev.pando.testkit.internal.simulation.model;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The history of one table: a MergeTree table on one node, or the replicas that share a log. */
public final class Ledger {
    private final Moments moments;
    private final String name;
    private final Optional<Ledger> viewSource;
    private final Map<Long, Entry> entries = new LinkedHashMap<>();
    private final Map<Write, List<Entry>> inserts = new LinkedHashMap<>();
    private final List<Edit> edits = new ArrayList<>();
    private final Map<Edit, Write> replacements = new LinkedHashMap<>();
    private final Set<Edit> lostDetaches = new HashSet<>();

    /** Starts an empty table. If a materialized view fills it, {@code viewSource} is the table that feeds the view. */
    public Ledger(Moments moments, String name, Optional<Ledger> viewSource) {
        this.moments = moments;
        this.name = name;
        this.viewSource = viewSource;
    }

    /** Takes those rows of an insert that are meant for this table. */
    public void add(Write write, List<Row> rows) {
        List<Entry> added = rows.stream().map(row -> new Entry(row, write)).toList();
        added.forEach(entry -> entries.put(entry.row.id(), entry));
        inserts.put(write, added);
    }

    /** Notes that a replica has stored an insert itself, so that its reads must show it. */
    public void storedOn(String replica, Write write) {
        long now = moments.next();
        rowsOf(write).forEach(entry -> entry.shownAt.putIfAbsent(replica, now));
    }

    public Edit begin(Edit.Kind kind, String replica, Predicate<Row> scope) {
        Edit edit = new Edit(moments, kind, replica, scope);
        edits.add(edit);
        return edit;
    }

    /** Begins to swap a partition for {@code rows}, in one step. */
    public Edit beginReplacement(String replica, int partition, Write write, List<Row> rows) {
        add(write, rows);
        Edit drop = begin(Edit.Kind.DROP, replica, row -> row.partition() == partition && !rows.contains(row));
        replacements.put(drop, write);
        return drop;
    }

    /** Notes that a replica's disk is gone, with whatever no other is known to have. */
    public void wipe(String replica) {
        for (Entry entry : entries.values()) {
            entry.shownAt.remove(replica);
            entry.goneAt.remove(replica);
            entry.wasOnWipedDisk |= entry.write.wentTo(replica) && entry.shownAt.isEmpty();
        }
        edits.stream()
                .filter(edit ->
                        edit.kind() == Edit.Kind.DETACH && edit.replica().equals(replica))
                .forEach(lostDetaches::add);
    }

    /** Returns the rule that a read breaks, or else remembers what it showed. */
    public Optional<String> check(Read read) {
        Judge judge = new Judge(this, read);
        Optional<String> violation = judge.violation();
        if (violation.isEmpty()) {
            read.replica().ifPresent(replica -> remember(replica, read.start(), read.end(), judge));
        }
        return violation.map(text ->
                "%s, in %s as %s shows it".formatted(text, name, read.replica().orElse("a Distributed table")));
    }

    /** Returns whether a read at rest lacks an acknowledged row for no other reason than a wiped disk. */
    public boolean showsLoss(Read read) {
        return new Judge(this, read).showsLoss();
    }

    private void remember(String replica, long start, long end, Judge judge) {
        for (Entry entry : entries.values()) {
            if (judge.shows(entry)) {
                entry.shownAt.putIfAbsent(replica, end);
                entry.firstShownAt = Math.min(entry.firstShownAt, end);
            } else if (entry.shownAt.getOrDefault(replica, Moments.NEVER) < start) {
                entry.goneAt.putIfAbsent(replica, end);
            }
        }
    }

    Map<Long, Entry> entries() {
        return entries;
    }

    List<Entry> rowsOf(Write write) {
        return inserts.getOrDefault(write, List.of());
    }

    List<Edit> edits() {
        return edits;
    }

    Optional<Write> replacementOf(Edit drop) {
        return Optional.ofNullable(replacements.get(drop));
    }

    /** Returns whether the parts that a DETACH took, or their attached copies, were on a disk that was wiped. */
    boolean isLost(Edit detach) {
        return lostDetaches.contains(detach);
    }

    Optional<Ledger> viewSource() {
        return viewSource;
    }
}
