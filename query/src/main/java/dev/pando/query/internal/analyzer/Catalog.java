package dev.pando.query.internal.analyzer;

import dev.pando.core.internal.storage.Relation;
import dev.pando.core.table.TableName;
import java.util.List;
import java.util.Optional;

/** Where queries find tables. The engine itself knows {@code system.one} and {@code system.numbers}. */
public interface Catalog {
    /** Returns a table or a view, or fails with UNKNOWN_TABLE or UNKNOWN_DATABASE. */
    Relation relation(TableName name);

    /** Returns the rows of a table function, unless it knows none of that name. */
    default Optional<Relation> function(TableCall call) {
        return Optional.empty();
    }

    /** Returns the value of a function that tells of this node, such as {@code hostName}. */
    default Optional<String> nodeFact(String function, List<String> arguments) {
        return Optional.empty();
    }
}
