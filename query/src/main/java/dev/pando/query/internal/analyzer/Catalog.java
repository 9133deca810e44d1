package dev.pando.query.internal.analyzer;

import dev.pando.core.internal.storage.Relation;
import dev.pando.core.table.TableName;

/** Where queries find tables. The engine itself knows {@code system.one} and {@code system.numbers}. */
public interface Catalog {
    /** Returns a table or a view, or fails with UNKNOWN_TABLE or UNKNOWN_DATABASE. */
    Relation relation(TableName name);
}
