package dev.pando.core.internal.storage;

import java.util.List;

/**
 * What is left to read of a table once one more of its indexes has been consulted.
 *
 * @param index such as {@code PrimaryKey}; the first step, which is the whole table, has none
 * @param details lines that name the index
 */
public record IndexStep(String index, List<String> details, long parts, long granules, long rows) {}
