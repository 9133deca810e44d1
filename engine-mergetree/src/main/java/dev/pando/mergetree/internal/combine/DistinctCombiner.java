package dev.pando.mergetree.internal.combine;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.sort.RowSorter;
import dev.pando.core.internal.sort.SortKey;
import dev.pando.core.type.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Keeps the first of the rows that agree in some columns, among them all that the sorting key reads. */
record DistinctCombiner(List<Integer> positions) implements Combiner {
    @Override
    public Block combine(Block rows, Groups groups) {
        int[] numbers = groups.ofRows();
        List<Column> columns = new ArrayList<>();
        columns.add(new LongColumn(
                Types.INT64, Arrays.stream(numbers).asLongStream().toArray()));
        positions.forEach(position -> columns.add(rows.column(position).slice(0, numbers.length)));
        int[] order = RowSorter.sort(columns.stream().map(SortKey::ascending).toList(), numbers.length);
        Groups equal = Groups.of(new Block(columns, numbers.length).take(order, order.length));
        int[] kept = new int[equal.count()];
        Arrays.setAll(kept, run -> order[equal.start(run)]);
        Arrays.sort(kept);
        return Groups.pick(rows, kept, kept.length);
    }
}
