package dev.pando.mergetree.internal.combine;

import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.sort.RowSorter;
import dev.pando.core.internal.sort.SortKey;
import dev.pando.core.type.Field;
import dev.pando.mergetree.internal.schema.Key;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Merges sorted streams a block at a time. Each step takes from every source the rows that nothing unread can precede,
 * and sorts those. Among equal keys, an earlier source comes first.
 */
public final class SortedMerge extends RowStream {
    private final Key key;
    private final List<Source> sources = new ArrayList<>();

    public SortedMerge(List<Field> fields, List<BlockStream> streams, Key key) {
        super(fields);
        this.key = key;
        streams.forEach(stream -> sources.add(new Source(stream)));
    }

    @Override
    protected @Nullable Block step() {
        sources.removeIf(source -> !source.fill());
        if (sources.isEmpty()) {
            return null;
        }
        int limiting = 0;
        for (int i = 1; i < sources.size(); i++) {
            Source source = sources.get(i);
            limiting = source.compareToLastOf(source.rows.rowCount() - 1, sources.get(limiting)) < 0 ? i : limiting;
        }
        List<Block> pieces = new ArrayList<>();
        for (int i = 0; i < sources.size(); i++) {
            // The limiting source may have more rows of its last key, and those of later sources must follow them.
            sources.get(i).takeUpTo(sources.get(limiting), i <= limiting, pieces);
        }
        if (pieces.size() == 1) {
            return pieces.get(0);
        }
        Block rows = Block.concatenate(pieces);
        int[] order = RowSorter.sort(
                key.evaluate(fields(), rows).columns().stream()
                        .map(SortKey::ascending)
                        .toList(),
                rows.rowCount());
        return rows.take(order, order.length);
    }

    private final class Source {
        private final BlockStream stream;
        private Block rows = Block.of();
        private Block keys = Block.of();
        private int taken;

        Source(BlockStream stream) {
            this.stream = stream;
        }

        /** Returns whether there are rows left. */
        boolean fill() {
            if (taken == rows.rowCount()) {
                Block next = stream.next();
                if (next == null) {
                    return false;
                }
                rows = next;
                keys = key.evaluate(fields(), next);
                taken = 0;
            }
            return true;
        }

        void takeUpTo(Source limit, boolean inclusive, List<Block> pieces) {
            int end = taken;
            for (int beyond = rows.rowCount(); end < beyond; ) {
                int middle = (end + beyond) >>> 1;
                if (compareToLastOf(middle, limit) < (inclusive ? 1 : 0)) {
                    end = middle + 1;
                } else {
                    beyond = middle;
                }
            }
            if (end > taken) {
                pieces.add(rows.slice(taken, end));
                taken = end;
            }
        }

        int compareToLastOf(int row, Source other) {
            for (int position = 0; position < keys.columnCount(); position++) {
                int order = keys.column(position).compare(row, other.keys.column(position), other.keys.rowCount() - 1);
                if (order != 0) {
                    return order;
                }
            }
            return 0;
        }
    }
}
