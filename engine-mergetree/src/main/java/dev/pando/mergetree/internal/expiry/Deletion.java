package dev.pando.mergetree.internal.expiry;

import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.type.Field;
import dev.pando.mergetree.internal.combine.Groups;
import dev.pando.mergetree.internal.combine.RowStream;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Deletes expired rows. */
record Deletion(DueTime due) implements Rule {
    @Override
    public List<Field> inputs() {
        return List.of();
    }

    @Override
    public BlockStream apply(BlockStream rows, double now) {
        Function<Block, double[]> times = due.over(rows.fields());
        return RowStream.map(rows, block -> {
            double[] seconds = times.apply(block);
            int[] kept = IntStream.range(0, block.rowCount())
                    .filter(row -> seconds[row] > now)
                    .toArray();
            return Groups.pick(block, kept, kept.length);
        });
    }

    @Override
    public boolean changes(List<Field> fields, Block rows, int[] expired) {
        return expired.length > 0;
    }
}
