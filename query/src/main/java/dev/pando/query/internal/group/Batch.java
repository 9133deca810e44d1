package dev.pando.query.internal.group;

import dev.pando.core.column.Block;
import org.jspecify.annotations.Nullable;

/**
 * Rows on their way into an {@link Aggregator}, with the keys as their first columns.
 *
 * @param hashes the {@link KeyHashes} of the keys, if they are known already
 * @param groups scratch space, with a place for each row
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared or printed.
public record Batch(Block rows, long @Nullable [] hashes, int[] groups) {
    public static Batch of(Block rows) {
        return new Batch(rows, null, new int[rows.rowCount()]);
    }
}
