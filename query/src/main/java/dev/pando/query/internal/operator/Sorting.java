package dev.pando.query.internal.operator;

import dev.pando.core.column.Block;
import dev.pando.core.internal.execution.MemoryAccount;
import dev.pando.core.internal.sort.RowSorter;
import dev.pando.core.internal.sort.SortKey;
import dev.pando.core.internal.storage.ScanRequest;
import dev.pando.core.type.Field;
import dev.pando.query.internal.plan.Plan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;

/**
 * ORDER BY. Each thread gathers the rows that may be among the first, and those of all threads are sorted once. If memory
 * runs short, they go to disk in sorted runs, which are then merged.
 */
record Sorting(Operator input, Plan.Sort plan, Cutoff cutoff, Workspace workspace) implements Operator {
    /** What the sorter needs for each row, beside a copy of the rows. */
    private static final int SORTER_BYTES_PER_ROW = 24;

    /** A merge holds one block of every run. */
    private static final int RUN_BLOCK_BYTES = 128 << 10;

    /** One thread's rows: those in memory, and the runs that it has written out. */
    private record Share(TopRows rows, MemoryAccount.Reservation memory, List<List<SpillFile.Extent>> runs) {}

    /** Returns the operator, given what reads its input under a demand. */
    static Sorting of(Plan.Sort plan, Function<ScanRequest.Demand, Operator> input, Workspace workspace) {
        Plan.Order first = plan.keys().get(0);
        Cutoff cutoff = new Cutoff(first.descending());
        Field key = plan.fields().get(Field.indexOf(plan.fields(), first.column()));
        ScanRequest.Demand demand = plan.limit() == Plan.NO_LIMIT
                ? ScanRequest.Demand.ALL
                : new ScanRequest.Demand(true, Optional.of(new ScanRequest.Thinning(key, cutoff)));
        return new Sorting(input.apply(demand), plan, cutoff, workspace);
    }

    @Override
    public List<BlockReader> readers(int limit) {
        LongPredicate shouldSpill = workspace.spillRule(SpillSettings.SORT);
        Function<Block, List<SortKey>> keysOf = keys();
        List<Share> shares = input.drain(
                workspace.context(),
                () -> new Share(new TopRows(keysOf, plan.limit(), cutoff), workspace.reserve(), new ArrayList<>()),
                (share, block) -> {
                    share.rows.add(block);
                    share.memory.resize(2 * share.rows.byteSize() + SORTER_BYTES_PER_ROW * share.rows.rowCount());
                    if (share.rows.rowCount() > 0 && shouldSpill.test(share.memory.bytes())) {
                        long blockRows =
                                Math.max(1, RUN_BLOCK_BYTES * share.rows.rowCount() / (1 + share.rows.byteSize()));
                        share.runs.add(workspace.spill(
                                sorted(share.rows.takeBlocks(), (int) Math.min(Blocks.MAX_ROWS, blockRows))));
                        share.memory.resize(0);
                    }
                });
        List<BlockReader> runs = new ArrayList<>();
        for (Share share : shares) {
            share.runs.forEach(run -> runs.add(BlockReader.of(run, SpillFile.Extent::read)));
        }
        BlockReader inMemory = sorted(
                shares.stream()
                        .flatMap(share -> share.rows.takeBlocks().stream())
                        .toList(),
                Blocks.MAX_ROWS);
        if (runs.isEmpty()) {
            return List.of(inMemory);
        }
        runs.add(inMemory);
        return List.of(new LimitReader(new RunMerge(runs, keysOf), new Plan.Limit(plan, 0, plan.limit(), List.of())));
    }

    private BlockReader sorted(List<Block> blocks, int blockRows) {
        Block rows = Blocks.concatenate(plan.fields(), blocks);
        int[] order = RowSorter.sort(keys().apply(rows), rows.rowCount());
        return BlockReader.ofRanges(
                (int) Math.min(plan.limit(), rows.rowCount()),
                blockRows,
                (from, to) -> rows.take(Arrays.copyOfRange(order, from, to), to - from));
    }

    private Function<Block, List<SortKey>> keys() {
        List<Field> fields = plan.fields();
        List<Integer> positions = plan.keys().stream()
                .map(key -> Field.indexOf(fields, key.column()))
                .toList();
        return block -> IntStream.range(0, positions.size())
                .mapToObj(i -> new SortKey(
                        block.column(positions.get(i)),
                        plan.keys().get(i).descending(),
                        plan.keys().get(i).nullsFirst()))
                .toList();
    }
}
