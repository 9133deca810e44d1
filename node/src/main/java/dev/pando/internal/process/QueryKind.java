package dev.pando.internal.process;

/** What a statement is for, as the system tables tell. */
public enum QueryKind {
    SELECT("Select"),
    INSERT("Insert"),
    /** A shard's part of a query that may have started on another node. */
    SHARD("Select"),
    OTHER("Other");

    private final String label;

    QueryKind(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }
}
