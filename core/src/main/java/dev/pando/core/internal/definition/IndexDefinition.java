package dev.pando.core.internal.definition;

import java.util.List;

/**
 * A skip index: a summary of some expressions over each run of granules.
 *
 * @param id drawn from the same counter as the ids of columns, so an index that is dropped and added again is new
 * @param elements canonical SQL
 * @param granularity how many granules one summary covers
 */
public record IndexDefinition(int id, String name, List<String> elements, Algorithm type, int granularity) {
    public IndexDefinition {
        elements = List.copyOf(elements);
    }
}
