package dev.pando.mergetree.internal.combine;

import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.mergetree.internal.schema.Key;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Combines the groups of a sorted stream. The last group of each block waits for the next, which may continue it. */
final class CombiningStream extends RowStream {
    private final BlockStream input;
    private final Key key;
    private final Combiner combiner;
    private @Nullable Block openGroup;
    private boolean hasEnded;

    CombiningStream(BlockStream input, Key key, Combiner combiner) {
        super(input.fields());
        this.input = input;
        this.key = key;
        this.combiner = combiner;
    }

    @Override
    protected @Nullable Block step() {
        List<Block> pieces = gather();
        if (pieces.isEmpty()) {
            return null;
        }
        Block rows = Block.concatenate(pieces);
        Groups groups = Groups.of(key.evaluate(fields(), rows));
        if (hasEnded) {
            return combiner.combine(rows, groups);
        }
        Block last = rows.slice(groups.start(groups.count() - 1), rows.rowCount());
        openGroup = combiner.shorten(last, Groups.of(new boolean[last.rowCount()]));
        return combiner.combine(rows, groups.withoutLast());
    }

    /** Takes at least as many new rows as are waiting, so that a group which cannot be shortened is not copied often. */
    private List<Block> gather() {
        List<Block> pieces = new ArrayList<>();
        long wanted = 1;
        if (openGroup != null && openGroup.rowCount() > 0) {
            pieces.add(openGroup);
            wanted = openGroup.rowCount();
        }
        openGroup = null;
        while (wanted > 0 && !hasEnded) {
            Block block = input.next();
            if (block == null) {
                hasEnded = true;
            } else {
                pieces.add(block);
                wanted -= block.rowCount();
            }
        }
        return pieces;
    }
}
