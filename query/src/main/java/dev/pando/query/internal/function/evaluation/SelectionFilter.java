package dev.pando.query.internal.function.evaluation;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.Expression.Call;
import dev.pando.core.internal.expression.Expression.Constant;
import dev.pando.core.internal.expression.Expression.Input;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.type.Field;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Resolver;
import dev.pando.query.internal.function.kernel.Vectors;
import dev.pando.query.internal.function.order.Comparison;
import dev.pando.query.internal.function.order.LongRange;
import java.util.List;
import java.util.Optional;

/**
 * Narrows a selection of rows by each conjunct in turn, so a later one sees only the rows that are left. The loops
 * write each row and then advance by the test's outcome, which spares them a branch that cannot be predicted.
 */
public final class SelectionFilter implements ExpressionCompiler.RowFilter {
    private final List<Step> steps;
    private final int inputCount;
    private final int slotCount;

    /** Writes the rows of a frame that pass, and returns their number. */
    private interface Step {
        int select(Frame frame, int[] selected);
    }

    /** A step over the longs of an input column. */
    private interface LongStep {
        int select(long[] values, int rows, int[] selected);
    }

    public SelectionFilter(Registry registry, Resolver resolver, Expression condition, List<Field> inputs) {
        if (!Kinds.isCondition(condition.type())) {
            throw new PandoException(
                    ErrorCode.ILLEGAL_TYPE_OF_COLUMN_FOR_FILTER,
                    "A condition must be a number, but this one is " + condition.type());
        }
        Graph graph = new Graph(registry, resolver, inputs);
        this.steps = condition.conjuncts().stream()
                .map(conjunct -> step(graph, conjunct))
                .toList();
        this.inputCount = inputs.size();
        this.slotCount = graph.slotCount();
    }

    @Override
    public int select(Block input, int[] selected) {
        Frame frame = new Frame(input, inputCount, slotCount);
        int count = input.rowCount();
        for (int i = 0; i < steps.size() && count > 0; i++) {
            Frame rows = count == input.rowCount() ? frame : frame.select(selected, count);
            int[] kept = count == input.rowCount() ? selected : new int[count];
            count = steps.get(i).select(rows, kept);
            for (int row = 0; kept != selected && row < count; row++) {
                selected[row] = selected[kept[row]];
            }
        }
        return count;
    }

    private static Step step(Graph graph, Expression conjunct) {
        if (conjunct instanceof Expression.In in
                && in.value() instanceof Input
                && in.elements() instanceof LongColumn longs) {
            ValueSet.OfLongs set = new ValueSet.OfLongs(longs);
            return direct(graph.bind(in.value()), set::select);
        }
        if (conjunct instanceof Call call
                && call.arguments().size() == 2
                && call.arguments().get(0) instanceof Input input
                && call.arguments().get(1) instanceof Constant constant
                && constant.value() instanceof LongColumn bound
                && bound.type().equals(input.type().nonNull())) {
            Optional<Comparison> comparison = Comparison.named(call.function());
            if (comparison.isPresent()) {
                return direct(graph.bind(input), LongRange.of(comparison.get(), bound)::select);
            }
        }
        Node node = graph.bind(conjunct);
        return (frame, selected) -> Vectors.trueRows(frame.get(node), selected);
    }

    private static Step direct(Node input, LongStep step) {
        return (frame, selected) -> {
            Column column = frame.get(input).flat();
            int count = step.select(((LongColumn) Vectors.withoutNulls(column)).values(), column.size(), selected);
            return column instanceof NullableColumn nullable ? dropNulls(nullable.nulls(), selected, count) : count;
        };
    }

    private static int dropNulls(boolean[] nulls, int[] selected, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = selected[i];
            selected[kept] = row;
            kept += nulls[row] ? 0 : 1;
        }
        return kept;
    }
}
