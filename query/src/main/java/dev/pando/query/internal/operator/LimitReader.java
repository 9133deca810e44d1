package dev.pando.query.internal.operator;

import dev.pando.core.column.Block;
import dev.pando.query.internal.plan.Plan;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** LIMIT and OFFSET. It reads no further block once it has its rows. */
final class LimitReader implements BlockReader {
    private final BlockReader input;
    private final UnaryOperator<Block> tieKeys;
    private long toSkip;
    private long toReturn;

    /** The keys of the last row within the limit, for as long as the rows after it may equal it. */
    private @Nullable Block lastKeys;

    LimitReader(BlockReader input, Plan.Limit plan) {
        this.input = input;
        this.tieKeys = Blocks.picker(plan.fields(), plan.ties());
        this.toSkip = plan.offset();
        this.toReturn = plan.count();
    }

    @Override
    public @Nullable Block next() {
        Block block = toReturn == 0 && lastKeys == null ? null : input.next();
        if (block == null) {
            return null;
        }
        int from = (int) Math.min(toSkip, block.rowCount());
        int to = from + (int) Math.min(toReturn, block.rowCount() - from);
        toSkip -= from;
        toReturn -= to - from;
        Block keys = tieKeys.apply(block);
        if (toReturn == 0 && to > from && keys.columnCount() > 0) {
            lastKeys = keys.slice(to - 1, to);
        }
        while (lastKeys != null && to < block.rowCount()) {
            if (isTie(keys, to, lastKeys)) {
                to++;
            } else {
                lastKeys = null;
            }
        }
        return block.slice(from, to);
    }

    private static boolean isTie(Block keys, int row, Block last) {
        for (int key = 0; key < keys.columnCount(); key++) {
            if (keys.column(key).compare(row, last.column(key), 0) != 0) {
                return false;
            }
        }
        return true;
    }
}
