package dev.pando.mergetree.internal.scan;

import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.type.Field;
import dev.pando.mergetree.internal.index.Filter;
import java.util.ArrayList;
import java.util.List;

/** Applies the conditions that filters join with AND one by one, so that later ones see, and read, only what is left. */
final class StepwiseFilter {
    private final List<Step> steps = new ArrayList<>();

    private record Step(List<Field> inputs, ExpressionCompiler.RowFilter filter) {}

    private final List<ValueRanges.Bound> bounds;

    StepwiseFilter(List<Filter> filters) {
        this.bounds = ValueRanges.of(filters);
        for (Filter filter : filters) {
            for (Expression conjunct : filter.condition().conjuncts()) {
                List<Field> inputs =
                        conjunct.inputs().stream().map(Expression.Input::field).toList();
                steps.add(new Step(inputs, filter.compiler().filter(conjunct, inputs)));
            }
        }
    }

    /** Narrows the rows to those that match. {@code scratch} has room for all of them. */
    void apply(LazyRows rows, int[] scratch) {
        for (int i = 0; i < steps.size() && rows.count() > 0; i++) {
            Step step = steps.get(i);
            rows.keep(scratch, step.filter.select(rows.block(step.inputs), scratch));
        }
    }

    /** Returns false if the part's layout can tell that no row of some granules passes. */
    boolean mayPass(PartReader part, int from, int to) {
        for (ValueRanges.Bound bound : bounds) {
            if (!part.mayMeet(bound, from, to)) {
                return false;
            }
        }
        return true;
    }
}
