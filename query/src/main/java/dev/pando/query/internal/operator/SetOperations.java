package dev.pando.query.internal.operator;

import dev.pando.core.column.Block;
import dev.pando.query.internal.plan.Plan;
import java.util.List;
import java.util.stream.IntStream;

/** UNION ALL, INTERSECT and EXCEPT. */
final class SetOperations {
    private SetOperations() {}

    /** Reader n of the union goes through reader n of each input that has so many. */
    static Operator union(List<Operator> inputs) {
        return limit -> {
            List<List<BlockReader>> readers =
                    inputs.stream().map(input -> input.readers(limit)).toList();
            return IntStream.range(
                            0, readers.stream().mapToInt(List::size).max().orElseThrow())
                    .mapToObj(n -> BlockReader.chain(readers.stream()
                            .filter(own -> n < own.size())
                            .map(own -> own.get(n))
                            .toList()))
                    .toList();
        };
    }

    static Operator membership(Operator input, Operator other, Plan.Membership plan, Workspace workspace) {
        return Operator.sequential(() -> {
            KeyCounts members = new KeyCounts(Blocks.types(plan.fields()), workspace);
            BlockReader reader = other.reader();
            for (Block block = reader.next(); block != null; block = reader.next()) {
                members.add(block, 1);
            }
            return input.reader()
                    .map(block -> Blocks.keepIf(
                            block, members.add(block, -1), unused -> (unused > 0) == plan.keepsMembers()));
        });
    }
}
