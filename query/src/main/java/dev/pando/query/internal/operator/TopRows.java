package dev.pando.query.internal.operator;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.internal.sort.RowSorter;
import dev.pando.core.internal.sort.SortKey;
import dev.pando.query.internal.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * The rows that may be among the first {@code limit} in some order. Whenever it has gathered enough more, it keeps
 * the first, and from then on takes only rows that come before the last of those.
 */
final class TopRows {
    /** Up to this limit it trims sooner, since a scan reads less the tighter the cutoff is. */
    private static final int MOST_ROWS_TO_TRIM_EARLY = 1024;

    private final Function<Block, List<SortKey>> keysOf;
    private final long limit;
    private final Cutoff cutoff;
    private final List<Block> blocks = new ArrayList<>();
    private long rowCount;
    private long byteSize;

    /** The keys of the last row that was kept, each a flat column of one row; none until there is such a row. */
    private List<Column> threshold = List.of();

    private int[] candidates = new int[0];

    TopRows(Function<Block, List<SortKey>> keysOf, long limit, Cutoff cutoff) {
        this.cutoff = cutoff;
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

    /** Under a limit, it keeps no reference to the block. */
    void add(Block block) {
        Block passed = threshold.isEmpty() ? block : beforeThreshold(block);
        if (passed.rowCount() == 0 || limit == 0) {
            return;
        }
        boolean isLarge = passed.rowCount() / 2 > limit;
        if (isLarge) {
            // Before the copy, which writes constants and dictionaries out for each row.
            passed = firstRows(passed);
        }
        blocks.add(limit == Plan.NO_LIMIT ? passed : Blocks.copy(passed));
        rowCount += passed.rowCount();
        byteSize += passed.flatByteSize();
        if (isLarge || rowCount - limit >= (limit <= MOST_ROWS_TO_TRIM_EARLY ? limit / 4 : limit)) {
            trim();
        }
    }

    private void trim() {
        Block kept = firstRows(Block.concatenate(blocks));
        blocks.clear();
        blocks.add(kept);
        rowCount = limit;
        byteSize = kept.flatByteSize();
        threshold = keysOf.apply(kept).stream()
                .map(key ->
                        key.column().slice(kept.rowCount() - 1, kept.rowCount()).flat())
                .toList();
        cutoff.offer(threshold.get(0));
    }

    private Block firstRows(Block rows) {
        return rows.take(RowSorter.sort(keysOf.apply(rows), rows.rowCount()), (int) limit);
    }

    private Block beforeThreshold(Block block) {
        if (candidates.length < block.rowCount()) {
            candidates = new int[block.rowCount()];
        }
        List<SortKey> keys = keysOf.apply(block);
        int candidateCount = cutoff.select(keys.get(0).column(), candidates);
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
}
