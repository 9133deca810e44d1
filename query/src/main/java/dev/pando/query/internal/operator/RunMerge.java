package dev.pando.query.internal.operator;

import dev.pando.core.column.Block;
import dev.pando.core.internal.sort.RowSorter;
import dev.pando.core.internal.sort.SortKey;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Merges sorted runs a block at a time. The current block that ends first bounds what is certain to come next: all rows up
 * to its last, from every run. Those are sorted together.
 */
final class RunMerge implements BlockReader {
    private final List<Run> runs;
    private final Function<Block, List<SortKey>> keysOf;

    RunMerge(List<BlockReader> sources, Function<Block, List<SortKey>> keysOf) {
        this.runs = new ArrayList<>(sources.stream().map(Run::new).toList());
        this.keysOf = keysOf;
    }

    @Override
    public @Nullable Block next() {
        runs.removeIf(run -> !run.hasRows());
        if (runs.isEmpty()) {
            return null;
        }
        Run bound = Collections.min(runs, (first, second) -> first.compare(first.last(), second));
        List<Block> pieces = runs.stream()
                .map(run -> run.takeUpTo(bound))
                .filter(piece -> piece.rowCount() > 0)
                .toList();
        Block rows = Block.concatenate(pieces);
        return pieces.size() == 1
                ? rows
                : rows.take(RowSorter.sort(keysOf.apply(rows), rows.rowCount()), rows.rowCount());
    }

    private final class Run {
        private final BlockReader source;
        private Block block = Block.of();
        private List<SortKey> keys = List.of();
        private int position;

        Run(BlockReader source) {
            this.source = source;
        }

        boolean hasRows() {
            while (position == block.rowCount()) {
                Block next = source.next();
                if (next == null) {
                    return false;
                }
                block = next;
                keys = keysOf.apply(next);
                position = 0;
            }
            return true;
        }

        int last() {
            return block.rowCount() - 1;
        }

        /** Compares a row with the last one of another run's block. */
        int compare(int row, Run other) {
            int order = 0;
            for (int key = 0; key < keys.size() && order == 0; key++) {
                order = keys.get(key).compare(row, other.keys.get(key).column(), other.last());
            }
            return order;
        }

        Block takeUpTo(Run bound) {
            int from = position;
            for (int end = block.rowCount(); position < end; ) {
                int middle = (position + end) >>> 1;
                if (compare(middle, bound) <= 0) {
                    position = middle + 1;
                } else {
                    end = middle;
                }
            }
            return block.slice(from, position);
        }
    }
}
