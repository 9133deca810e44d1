package dev.pando.mergetree.internal.expiry;

import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.internal.column.Columns;
import dev.pando.core.internal.expression.AggregateFunction;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.mergetree.internal.combine.Groups;
import dev.pando.mergetree.internal.combine.RowStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies a {@link RollUp}. The last group of a block waits for the next as its first row and its aggregates' states. */
final class RollingStream extends RowStream {
    private final RollUp rule;
    private final BlockStream input;
    private final double now;
    private final Function<Block, double[]> times;
    private final List<Running> aggregates;
    private @Nullable Block openRow;

    RollingStream(RollUp rule, BlockStream input, double now) {
        super(input.fields());
        this.rule = rule;
        this.input = input;
        this.now = now;
        this.times = rule.due().over(input.fields());
        this.aggregates = rule.aggregates().stream().map(Running::new).toList();
    }

    @Override
    protected @Nullable Block step() {
        Block next = input.next();
        List<Block> pieces = Stream.of(openRow, next).filter(Objects::nonNull).toList();
        if (pieces.isEmpty()) {
            return null;
        }
        Block rows = Block.concatenate(pieces);
        int[] expired = Rule.expired(times.apply(rows), rows.rowCount(), now);
        Groups groups = rule.groups(fields(), rows, expired);
        int[] groupOfRow = groups.ofRows();
        int[] rolled =
                Arrays.stream(expired).map(row -> groupOfRow[row]).distinct().toArray();
        // The waiting row is in the states already.
        int[] fresh = Arrays.stream(expired).skip(openRow == null ? 0 : 1).toArray();
        int[] numbers = Arrays.stream(fresh)
                .map(row -> Arrays.binarySearch(rolled, groupOfRow[row]))
                .toArray();
        boolean staysOpen = next != null && rolled.length > 0 && rolled[rolled.length - 1] == groups.count() - 1;

        Block first = groups.firstRows(rows);
        List<Column> columns = new ArrayList<>(first.columns());
        Block added = rows.take(fresh, fresh.length);
        for (Running aggregate : aggregates) {
            Column values = aggregate.advance(numbers, added, rolled.length, staysOpen);
            columns.set(aggregate.position, Columns.overwrite(columns.get(aggregate.position), rolled, values));
        }
        openRow = staysOpen ? first.slice(groups.count() - 1, groups.count()) : null;
        return new Block(columns, groups.count()).slice(0, groups.count() - (staysOpen ? 1 : 0));
    }

    private final class Running {
        private final int position;
        private final AggregateFunction function;
        private final ExpressionCompiler.Evaluator arguments;
        private final ExpressionCompiler.Evaluator cast;
        private @Nullable BytesColumn openState;

        Running(RollUp.Aggregate aggregate) {
            ExpressionCompiler compiler = rule.schema().compiler();
            this.position = fields().indexOf(aggregate.column());
            this.function = aggregate.call().function();
            this.arguments = compiler.evaluator(aggregate.call().arguments(), fields());
            Expression.Input result = new Expression.Input("result", function.resultType());
            this.cast = compiler.evaluator(
                    List.of(compiler.cast(result, aggregate.column().type())), List.of(result.field()));
        }

        Column advance(int[] groups, Block rows, int groupCount, boolean staysOpen) {
            AggregateFunction.Accumulator accumulator = function.newAccumulator();
            accumulator.ensureGroups(groupCount);
            if (openState != null) {
                accumulator.merge(new int[] {0}, openState);
            }
            accumulator.add(groups, arguments.evaluate(rows));
            openState = staysOpen ? accumulator.states(groupCount - 1, groupCount) : null;
            return cast.evaluate(Block.of(accumulator.results(0, groupCount))).column(0);
        }
    }
}
