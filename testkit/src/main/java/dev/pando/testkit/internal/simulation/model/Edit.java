package dev.pando.testkit.internal.simulation.model;

import java.util.function.Predicate;

/** A statement that removes or updates the rows that it finds. Until it is acknowledged, it may do so at any time. */
public final class Edit {
    private final Moments moments;
    private final Kind kind;
    private final String replica;
    private final Predicate<Row> scope;
    private final long start;
    private long end = Moments.NEVER;
    private long visibleFrom = Moments.NEVER;

    /** What happens to the rows. */
    public enum Kind {
        /** They go, and so does the memory of their inserts. */
        DROP,
        /** They go, and come back when the edit ends. */
        DETACH,
        DELETE,
        /** Their version grows by one. */
        UPDATE
    }

    Edit(Moments moments, Kind kind, String replica, Predicate<Row> scope) {
        this.moments = moments;
        this.kind = kind;
        this.replica = replica;
        this.scope = scope;
        this.start = moments.next();
    }

    /** The edit has happened, and a fresh read shows it. */
    public void finished() {
        end = moments.next();
        visibleFrom = end;
    }

    /** The edit has its place in the table's history, and is carried out in the background. */
    public void accepted() {
        end = moments.next();
        visibleFrom = Moments.AT_REST;
    }

    Kind kind() {
        return kind;
    }

    String replica() {
        return replica;
    }

    long start() {
        return start;
    }

    long end() {
        return end;
    }

    long visibleFrom() {
        return visibleFrom;
    }

    /** Returns whether the edit can have found a row, by some moment. */
    boolean mayHaveFound(Entry entry, long moment) {
        return start < moment && end > entry.write.start() && scope.test(entry.row);
    }
}
