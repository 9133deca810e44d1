package dev.pando.query.internal.operator;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.internal.expression.AggregateFunction;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.type.DataType;
import dev.pando.query.internal.group.Aggregator;
import dev.pando.query.internal.group.Repeats;
import dev.pando.query.internal.plan.Plan;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * GROUP BY. The arguments of an exact distinct count are first made distinct by {@link Groups} of their own, which
 * spreads that work over the threads however few the groups are, and lets it move to disk.
 *
 * @param input blocks of the keys, then of the calls' arguments
 * @param arguments for each call, where its arguments are in those blocks
 */
record Aggregation(Operator input, Plan.Aggregate plan, List<List<Integer>> arguments, Workspace workspace)
        implements Operator {

    /** Returns the operator, given what computes a list of expressions over its input. Each is computed once. */
    static Aggregation of(Plan.Aggregate plan, Function<List<Expression>, Operator> evaluated, Workspace workspace) {
        List<Expression> inputs = new ArrayList<>();
        plan.keys().forEach(key -> inputs.add(key.expression()));
        List<List<Integer>> arguments = new ArrayList<>();
        for (Plan.AggregateCall call : plan.calls()) {
            List<Integer> positions = new ArrayList<>();
            for (Expression argument : argumentsOf(plan, call)) {
                // A key's column does not serve as an argument, since it may be encoded.
                if (plan.step().takesStates()
                        || inputs.lastIndexOf(argument) < plan.keys().size()) {
                    inputs.add(argument);
                }
                positions.add(inputs.lastIndexOf(argument));
            }
            arguments.add(positions);
        }
        return new Aggregation(evaluated.apply(inputs), plan, arguments, workspace);
    }

    /** Passes rows that it makes of the input to some groups. */
    private record Branch(Groups target, UnaryOperator<Block> rows, Groups.Feed feed) {
        Consumer<Block> newSink() {
            Groups.Sink sink = target.newSink(feed);
            return block -> sink.add(rows.apply(block));
        }
    }

    @Override
    public List<BlockReader> readers(int limit) {
        GroupKeys keys = new GroupKeys(
                plan,
                plan.calls().stream()
                        .anyMatch(call -> overDistinctRows(plan, call).isPresent()),
                workspace);
        Groups groups = new Groups(
                keys.types(),
                plan.calls().stream()
                        .map(call -> overDistinctRows(plan, call).orElse(call.function()))
                        .toList(),
                workspace);
        List<Integer> plainCalls = new ArrayList<>();
        Map<Integer, Branch> distinctCalls = new LinkedHashMap<>();
        for (int call = 0; call < plan.calls().size(); call++) {
            if (overDistinctRows(plan, plan.calls().get(call)).isPresent()) {
                distinctCalls.put(call, distinctBranch(keys, call));
            } else {
                plainCalls.add(call);
            }
        }
        List<Branch> branches = new ArrayList<>(distinctCalls.values());
        // The distinct rows have every key, so without other calls they alone make the groups.
        if (!plainCalls.isEmpty() || branches.isEmpty()) {
            branches.add(plainBranch(groups, plainCalls));
        }
        drain(input.map(keys::encode), branches);
        distinctCalls.forEach((call, branch) -> addDistinctRows(branch, call, groups));
        return groups.readers(
                limit,
                table -> BlockReader.ofRanges(table.size(), plan.step().givesStates() ? table::states : table::results)
                        .map(keys::decode));
    }

    private static Optional<AggregateFunction> overDistinctRows(Plan.Aggregate plan, Plan.AggregateCall call) {
        return plan.step() == Plan.Aggregate.Step.ROWS_TO_RESULTS
                ? call.function().overDistinctRows()
                : Optional.empty();
    }

    /** A distinct count keeps its arguments for each group, and counts the same whichever value a constant has. */
    private static List<Expression> argumentsOf(Plan.Aggregate plan, Plan.AggregateCall call) {
        if (overDistinctRows(plan, call).isEmpty()) {
            return call.arguments();
        }
        return call.arguments().stream()
                .map(argument -> argument instanceof Expression.Constant
                                && !argument.type().isNullable()
                        ? new Expression.Constant(
                                Column.ofDefault(argument.type().plain(), 1), argument.type())
                        : argument)
                .toList();
    }

    private Branch plainBranch(Groups groups, List<Integer> calls) {
        List<Integer> columns = Stream.concat(
                        positions(0, plan.keys().size()).stream(),
                        calls.stream().flatMap(call -> arguments.get(call).stream()))
                .distinct()
                .toList();
        List<Aggregator.Input> inputs = calls.stream()
                .map(call -> new Aggregator.Input(
                        call, arguments.get(call).stream().map(columns::indexOf).toList()))
                .toList();
        return new Branch(
                groups,
                block -> Blocks.pick(block, columns),
                plan.step().takesStates() ? Aggregator::merge : feed(inputs));
    }

    private Branch distinctBranch(GroupKeys keys, int call) {
        List<Integer> columns = new ArrayList<>(positions(0, plan.keys().size()));
        columns.addAll(arguments.get(call));
        List<DataType> types = new ArrayList<>(keys.types());
        plan.calls()
                .get(call)
                .arguments()
                .forEach(argument -> types.add(argument.type().plain()));
        return new Branch(
                new Groups(types, List.of(), workspace),
                block -> Repeats.without(Blocks.pick(block, columns)),
                feed(List.of()));
    }

    private void addDistinctRows(Branch distinct, int call, Groups groups) {
        int width = plan.keys().size() + arguments.get(call).size();
        Groups.Feed feed =
                feed(List.of(new Aggregator.Input(call, positions(plan.keys().size(), width))));
        drain(
                limit -> distinct.target.readers(limit, table -> BlockReader.ofRanges(table.size(), table::results)),
                List.of(new Branch(groups, block -> block, feed)));
        distinct.target.discard();
    }

    private void drain(Operator rows, List<Branch> branches) {
        rows.drain(
                workspace.context(),
                () -> branches.stream().map(Branch::newSink).toList(),
                (sinks, block) -> sinks.forEach(sink -> sink.accept(block)));
    }

    private static Groups.Feed feed(List<Aggregator.Input> inputs) {
        return (table, rows) -> table.add(rows, inputs);
    }

    private static List<Integer> positions(int from, int to) {
        return IntStream.range(from, to).boxed().toList();
    }
}
