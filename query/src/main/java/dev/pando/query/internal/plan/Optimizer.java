package dev.pando.query.internal.plan;

import dev.pando.core.internal.expression.Expression;
import dev.pando.query.internal.function.Functions;
import java.util.List;
import java.util.Optional;

/** Runs the passes over a plan. */
public final class Optimizer {
    private Optimizer() {}

    /** Returns a plan with the same columns and rows, which reads no more than it must. */
    public static Plan optimize(Plan plan, Functions functions) {
        return ColumnPruning.exactly(new FilterPushdown(functions).apply(plan), plan.fields());
    }

    /** Returns what the rows of a sharded table must meet to count, over its own columns and without subqueries. */
    public static Optional<Expression> filterOfRows(Plan.Scatter scatter, Functions functions) {
        Plan plan = new FilterPushdown(functions).apply(new Plan.Filter(scatter.onShards(), scatter.conditions()));
        while (!plan.inputs().isEmpty()) {
            plan = plan.inputs().get(0);
        }
        if (!(plan instanceof Plan.TableScan scan)) {
            return Optional.empty();
        }
        List<Expression> known = scan.filter().stream()
                .flatMap(filter -> filter.conjuncts().stream())
                .filter(condition -> scan.columns().keySet().containsAll(Expressions.inputNames(List.of(condition))))
                .map(scan::overOwnColumns)
                .toList();
        return known.isEmpty() ? Optional.empty() : Optional.of(Expressions.all(known, functions));
    }
}
