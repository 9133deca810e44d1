package dev.pando.query.internal.operator;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.sort.RowSorter;
import dev.pando.core.internal.sort.SortKey;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * The rows that may be among the first {@code limit} in some order. Whenever it has gathered twice that many, it keeps
 * the first, and from then on takes only rows that come before the last of those.
 */
final class TopRows {
    /** Sorting fewer rows than this costs more in overhead than it saves. */
    private static final int LEAST_ROWS_TO_TRIM = 256;

    private final Function<Block, List<SortKey>> keysOf;
    private final long limit;
    private final List<Block> blocks = new ArrayList<>();
    private long rowCount;
    private long byteSize;

    /** The keys of the last row that was kept, each a flat column of one row; none until there is such a row. */
    private List<Column> threshold = List.of();

    private int[] candidates = new int[0];

    TopRows(Function<Block, List<SortKey>> keysOf, long limit) {
        this.keysOf = keysOf;
        this.limit = limit;
    }

    /** Hands over the rows. Later ones must still come before the last that a trim kept. */
    List<Block> takeBlocks() {
        List<Block> taken = List.copyOf(blocks);
        blocks.clear();
        rowCount = 0;
        byteSize = 0;
        return taken;
    }

    long rowCount() {
        return rowCount;
    }

    long byteSize() {
        return byteSize;
    }

    void add(Block block) {
        Block passed = threshold.isEmpty() ? block : beforeThreshold(block);
        if (passed.rowCount() == 0 || limit == 0) {
            return;
        }
        blocks.add(passed);
        rowCount += passed.rowCount();
        byteSize += passed.flatByteSize();
        if (rowCount / 2 >= limit && rowCount >= LEAST_ROWS_TO_TRIM) {
            trim();
        }
    }

    private void trim() {
        Block all = Block.concatenate(blocks);
        Block kept = all.take(RowSorter.sort(keysOf.apply(all), all.rowCount()), (int) limit);
        blocks.clear();
        blocks.add(kept);
        rowCount = limit;
        byteSize = kept.flatByteSize();
        threshold = keysOf.apply(kept).stream()
                .map(key ->
                        key.column().slice(kept.rowCount() - 1, kept.rowCount()).flat())
                .toList();
    }

    private Block beforeThreshold(Block block) {
        if (candidates.length < block.rowCount()) {
            candidates = new int[block.rowCount()];
        }
        List<SortKey> keys = keysOf.apply(block);
        int candidateCount = notAfter(keys.get(0), threshold.get(0));
        int count = 0;
        for (int i = 0; i < candidateCount; i++) {
            int row = candidates[i];
            int order = 0;
            for (int key = 0; key < keys.size() && order == 0; key++) {
                order = keys.get(key).compare(row, threshold.get(key), 0);
            }
            if (order < 0) {
                candidates[count++] = row;
            }
        }
        return Blocks.keep(block, candidates, count);
    }

    /** Finds the rows that the first key alone does not rule out. For numbers that is a tight loop. */
    private int notAfter(SortKey key, Column bound) {
        int rows = key.column().size();
        int count = 0;
        if (key.column() instanceof LongColumn longs) {
            long flip = (key.descending() ? -1L : 0) ^ (longs.isUnsigned64() ? Long.MIN_VALUE : 0);
            long last = ((LongColumn) bound).values()[0] ^ flip;
            long[] values = longs.values();
            for (int row = 0; row < rows; row++) {
                if ((values[row] ^ flip) <= last) {
                    candidates[count++] = row;
                }
            }
        } else if (key.column() instanceof DoubleColumn doubles) {
            double sign = key.descending() ? -1 : 1;
            double last = ((DoubleColumn) bound).values()[0] * sign;
            double[] values = doubles.values();
            for (int row = 0; row < rows; row++) {
                // Written so that NaN on either side passes, for the full comparison to decide.
                if (!(values[row] * sign > last)) {
                    candidates[count++] = row;
                }
            }
        } else {
            for (; count < rows; count++) {
                candidates[count] = count;
            }
        }
        return count;
    }
}
