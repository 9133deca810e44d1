package dev.pando.query.internal.operator;

import dev.pando.core.column.Block;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.sort.RowSorter;
import dev.pando.core.internal.sort.SortKey;
import dev.pando.core.type.Field;
import dev.pando.query.internal.plan.Plan;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** ORDER BY. Each thread gathers the rows that may be among the first, and those of all threads are sorted once. */
record Sorting(Operator input, Plan.Sort plan, QueryContext context) implements Operator {
    @Override
    public List<BlockReader> readers(int limit) {
        List<Field> fields = plan.fields();
        List<Integer> positions = plan.keys().stream()
                .map(key -> Field.indexOf(fields, key.column()))
                .toList();
        Function<Block, List<SortKey>> keysOf = block -> IntStream.range(0, positions.size())
                .mapToObj(i -> new SortKey(
                        block.column(positions.get(i)),
                        plan.keys().get(i).descending(),
                        plan.keys().get(i).nullsFirst()))
                .toList();
        List<TopRows> parts = input.drain(context, () -> new TopRows(keysOf, plan.limit()), TopRows::add);
        Block rows = Blocks.concatenate(
                fields, parts.stream().flatMap(part -> part.blocks().stream()).toList());
        int[] order = RowSorter.sort(keysOf.apply(rows), rows.rowCount());
        return List.of(BlockReader.ofRanges(
                (int) Math.min(plan.limit(), rows.rowCount()),
                (from, to) -> rows.take(Arrays.copyOfRange(order, from, to), to - from)));
    }
}
