package dev.pando.query.internal.operator;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.query.internal.function.evaluation.RowHashes;
import java.util.ArrayList;
import java.util.List;

/** Splits rows by a hash of their keys, so that equal keys meet in one bucket. */
final class Buckets {
    static final int COUNT = 64;

    private Buckets() {}

    /** Returns a block for each bucket, in order. The keys are the first columns. */
    static List<Block> split(Block block, int keyCount) {
        long[] hashes = new long[block.rowCount()];
        for (Column key : block.columns().subList(0, keyCount)) {
            Column flat = key.flat();
            for (int row = 0; row < hashes.length; row++) {
                hashes[row] = 31 * hashes[row] + RowHashes.of(flat, row);
            }
        }
        int[] rows = new int[hashes.length];
        List<Block> buckets = new ArrayList<>();
        for (int bucket = 0; bucket < COUNT; bucket++) {
            int count = 0;
            for (int row = 0; row < hashes.length; row++) {
                rows[count] = row;
                count += (hashes[row] & (COUNT - 1)) == bucket ? 1 : 0;
            }
            buckets.add(block.take(rows, count));
        }
        return buckets;
    }
}
