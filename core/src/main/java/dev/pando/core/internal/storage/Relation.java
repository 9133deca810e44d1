package dev.pando.core.internal.storage;

import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.type.Field;
import java.util.List;

/** Rows that a query can read: a table, a system table or a table function. */
public interface Relation {
    /** Returns the current columns and keys. */
    TableDefinition definition();

    /** Returns the columns, such as {@code _part}, that may be read by name unless a real one hides them. */
    default List<Field> virtualColumns() {
        return List.of();
    }

    /** Returns whether the relation can be read with FINAL. */
    default boolean supportsFinal() {
        return false;
    }

    /** Starts to read a snapshot of the rows. The scan holds exactly the rows that the request selects. */
    Scan scan(ScanRequest request);
}
