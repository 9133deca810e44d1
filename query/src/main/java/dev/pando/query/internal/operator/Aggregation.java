package dev.pando.query.internal.operator;

import dev.pando.core.column.Block;
import dev.pando.core.internal.execution.MemoryAccount;
import dev.pando.query.internal.group.Aggregator;
import dev.pando.query.internal.plan.Plan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * GROUP BY. Each thread fills a table of its own, and the largest takes in the others. If memory runs short, the tables go
 * to disk in {@link Buckets}, which are then merged one at a time.
 *
 * @param input blocks of the keys, then of each call's arguments
 */
record Aggregation(Operator input, Plan.Aggregate plan, Workspace workspace) implements Operator {
    @Override
    public List<BlockReader> readers(int limit) {
        Predicate<MemoryAccount.Reservation> shouldSpill = workspace.spillRule(SpillSettings.GROUP_BY);
        List<Share> shares = new ArrayList<>(input.drain(workspace.context(), () -> new Share(this), (share, block) -> {
            add(share.table, block);
            share.count();
            if (!plan.keys().isEmpty() && shouldSpill.test(share.memory)) {
                share.spill();
            }
        }));
        shares.sort(Comparator.comparingInt((Share share) -> share.table.size()).reversed());
        Share largest = shares.get(0);
        if (shares.stream().anyMatch(share -> !share.spilled.isEmpty())) {
            workspace.context().workers().map(shares, Share::spill);
            return mergeBuckets(shares, limit);
        }
        for (Share other : shares.subList(1, shares.size())) {
            workspace.context().checkNotCancelled();
            largest.table.absorb(other.table);
            other.clear();
            largest.count();
        }
        return List.of(output(largest.table));
    }

    private List<BlockReader> mergeBuckets(List<Share> shares, int limit) {
        AtomicInteger nextBucket = new AtomicInteger();
        return Stream.<BlockReader>generate(() -> {
                    Share merged = new Share(this);
                    return BlockReader.chain(() -> {
                        merged.clear();
                        int bucket = nextBucket.getAndIncrement();
                        if (bucket >= Buckets.COUNT) {
                            return null;
                        }
                        for (Share share : shares) {
                            for (int extent = bucket; extent < share.spilled.size(); extent += Buckets.COUNT) {
                                workspace.context().checkNotCancelled();
                                merged.table.merge(share.spilled.get(extent).read());
                                merged.count();
                            }
                        }
                        return output(merged.table);
                    });
                })
                .limit(limit)
                .toList();
    }

    private BlockReader output(Aggregator groups) {
        return BlockReader.ofRanges(groups.size(), plan.step().givesStates() ? groups::states : groups::results);
    }

    private void add(Aggregator table, Block block) {
        if (plan.step().takesStates()) {
            table.merge(block);
            return;
        }
        List<Block> arguments = new ArrayList<>();
        int position = plan.keys().size();
        for (Plan.AggregateCall call : plan.calls()) {
            arguments.add(columns(block, position, call.arguments().size()));
            position += call.arguments().size();
        }
        table.add(columns(block, 0, plan.keys().size()), arguments);
    }

    private static Block columns(Block block, int first, int count) {
        return new Block(block.columns().subList(first, first + count), block.rowCount());
    }

    /** One thread's groups: those in memory, and those that it has written out. */
    private static final class Share {
        private final Plan.Aggregate plan;
        private final Workspace workspace;
        final MemoryAccount.Reservation memory;

        /** A block of each bucket in turn, over and over. */
        final List<SpillFile.Extent> spilled = new ArrayList<>();

        Aggregator table;

        Share(Aggregation owner) {
            this.plan = owner.plan;
            this.workspace = owner.workspace;
            this.memory = workspace.reserve();
            this.table = newTable(plan);
        }

        void count() {
            memory.resize(table.byteSize());
        }

        void clear() {
            table = newTable(plan);
            memory.resize(0);
        }

        Share spill() {
            spilled.addAll(workspace.spill(BlockReader.ofRanges(table.size(), table::states)
                    .flatMap(states ->
                            BlockReader.of(Buckets.split(states, plan.keys().size())))));
            clear();
            return this;
        }

        private static Aggregator newTable(Plan.Aggregate plan) {
            return new Aggregator(
                    plan.keys().stream()
                            .map(key -> key.expression().type().plain())
                            .toList(),
                    plan.calls().stream().map(Plan.AggregateCall::function).toList());
        }
    }
}
