package dev.pando.query.internal.operator;

import dev.pando.core.column.Block;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.execution.MemoryAccount;
import dev.pando.core.type.Field;
import dev.pando.query.internal.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Takes the row of totals out of the groups. It reads them all first, since a LIMIT may never get to that row. */
record TotalsSplit(Operator input, Plan.Totals plan, Workspace workspace, Consumer<Block> totals) implements Operator {
    @Override
    public List<BlockReader> readers(int limit) {
        UnaryOperator<Block> results = Blocks.picker(plan.fields(), plan.results());
        int flag = Field.indexOf(plan.fields(), plan.flag());
        MemoryAccount.Reservation memory = workspace.reserve();
        List<Block> groups = new ArrayList<>();
        BlockReader reader = input.reader();
        for (Block block = reader.next(); block != null; block = reader.next()) {
            long[] flags = ((LongColumn) block.column(flag).flat()).values();
            Block total = Blocks.keepIf(block, flags, value -> value != 0);
            if (total.rowCount() > 0) {
                totals.accept(results.apply(total.slice(0, 1)));
            }
            groups.add(Blocks.keepIf(block, flags, value -> value == 0));
            memory.resize(memory.bytes() + block.byteSize());
        }
        return List.of(BlockReader.of(groups));
    }
}
