package dev.pando.internal.catalog;

/** Which engine opens a table's directory. */
public enum TableKind {
    MERGE_TREE,
    REPLICATED,
    DISTRIBUTED,
    ROWLESS
}
