package dev.pando.core.internal.definition;

import java.util.List;
import java.util.Optional;

/**
 * The keys of a MergeTree table, each element an expression in canonical SQL.
 *
 * @param primary a prefix of {@code sorting}
 */
public record TableKeys(List<String> partition, List<String> sorting, List<String> primary, Optional<String> sampling) {
    public static final TableKeys NONE = new TableKeys(List.of(), List.of(), List.of(), Optional.empty());

    public TableKeys {
        partition = List.copyOf(partition);
        sorting = List.copyOf(sorting);
        primary = List.copyOf(primary);
    }
}
