package dev.pando.query.internal.operator;

import dev.pando.core.column.Block;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.expression.AggregateFunction;
import dev.pando.core.type.DataType;
import dev.pando.query.internal.group.Aggregator;
import dev.pando.query.internal.plan.Plan;
import dev.pando.query.internal.plan.Plan.Aggregate.Step;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * GROUP BY. Each thread fills a table of its own, and the largest takes in the others.
 *
 * @param input blocks of the keys, then of each call's arguments
 */
record Aggregation(Operator input, Plan.Aggregate plan, QueryContext context) implements Operator {
    @Override
    public List<BlockReader> readers(int limit) {
        List<DataType> keyTypes =
                plan.keys().stream().map(key -> key.expression().type().plain()).toList();
        List<AggregateFunction> functions =
                plan.calls().stream().map(Plan.AggregateCall::function).toList();
        List<Aggregator> tables =
                new ArrayList<>(input.drain(context, () -> new Aggregator(keyTypes, functions), this::add));
        tables.sort(Comparator.comparingInt(Aggregator::size).reversed());
        Aggregator groups = tables.get(0);
        for (Aggregator other : tables.subList(1, tables.size())) {
            context.checkNotCancelled();
            groups.absorb(other);
        }
        return List.of(BlockReader.ofRanges(
                groups.size(), plan.step() == Step.ROWS_TO_STATES ? groups::states : groups::results));
    }

    private void add(Aggregator table, Block block) {
        if (plan.step() == Step.STATES_TO_RESULTS) {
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
}
