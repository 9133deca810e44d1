package dev.pando.core.internal.definition;

import java.util.List;
import java.util.Optional;

/**
 * When rows expire, and what becomes of them: they are deleted or, if there is a {@code groupBy}, rolled up. All
 * expressions are canonical SQL.
 *
 * @param condition limits the rule to some rows
 * @param assignments aggregates for the columns of a rolled-up row; the others keep the group's first value
 */
public record TtlRule(
        String expiry, Optional<String> condition, List<String> groupBy, List<ColumnAssignment> assignments) {
    public TtlRule {
        groupBy = List.copyOf(groupBy);
        assignments = List.copyOf(assignments);
    }
}
