package dev.pando.query.internal.format;

import dev.pando.core.column.Block;
import java.util.BitSet;
import java.util.List;

/**
 * Rows as a format read them.
 *
 * @param omitted for each column, the rows that gave no value; they hold the type's default in place of the column's
 */
public record LoadedBlock(Block rows, List<BitSet> omitted) {}
