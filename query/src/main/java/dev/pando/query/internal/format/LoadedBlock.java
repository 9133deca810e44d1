package dev.pando.query.internal.format;

import dev.pando.core.column.Block;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * Rows as a format read them.
 *
 * @param omitted for each column, the rows that gave no value; they hold the type's default in place of the column's
 */
public record LoadedBlock(Block rows, List<BitSet> omitted) {
    /** Returns rows that omit nothing. */
    public static LoadedBlock complete(Block rows) {
        return new LoadedBlock(
                rows, Stream.generate(BitSet::new).limit(rows.columnCount()).toList());
    }

    public LoadedBlock slice(int from, int to) {
        return new LoadedBlock(
                rows.slice(from, to),
                omitted.stream().map(column -> column.get(from, to)).toList());
    }
}
