package dev.pando.testkit.internal.simulation.model;

import java.util.Map;
import java.util.TreeMap;

/** What is known of one row of one table. */
final class Entry {
    final Row row;
    final Write write;

    /** For each replica, when it first showed the row or acknowledged writing it. */
    final Map<String, Long> shownAt = new TreeMap<>();

    /** For each replica, when it first left the row out after that. */
    final Map<String, Long> goneAt = new TreeMap<>();

    long firstShownAt = Moments.NEVER;

    /** Whether its only copy may have been on a disk that was wiped. */
    boolean wasOnWipedDisk;

    Entry(Row row, Write write) {
        this.row = row;
        this.write = write;
    }

    /** Returns the moment after which the row cannot enter the table any more. */
    long storedBy() {
        return write.isRepeated() ? write.end() : Math.min(write.end(), firstShownAt);
    }

    boolean mayBeLost() {
        return wasOnWipedDisk && !write.isOnQuorum();
    }

    @Override
    public String toString() {
        return "row %d of partition %d".formatted(row.id(), row.partition());
    }
}
