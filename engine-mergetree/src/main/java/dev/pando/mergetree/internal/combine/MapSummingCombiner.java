package dev.pando.mergetree.internal.combine;

import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.type.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Sums the maps of a SummingMergeTree, and leaves the other columns to {@code others}, which drops no row. */
record MapSummingCombiner(List<Field> fields, List<SummedMap> maps, AggregatingCombiner others) implements Combiner {
    @Override
    public Block combine(Block rows, Groups groups) {
        List<Column> columns = new ArrayList<>(others.combine(rows, groups).columns());
        for (SummedMap map : maps) {
            int[] positions = map.columns().stream()
                    .mapToInt(column -> Field.indexOf(fields, column.name()))
                    .toArray();
            List<Column> summed = map.sum(
                    Arrays.stream(positions)
                            .mapToObj(position ->
                                    (ArrayColumn) rows.column(position).flat())
                            .toList(),
                    groups);
            for (int i = 0; i < positions.length; i++) {
                columns.set(positions[i], summed.get(i));
            }
        }
        return new Block(columns, groups.count());
    }
}
