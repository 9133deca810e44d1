package dev.pando.query.internal.plan;

import dev.pando.query.internal.function.Functions;

/** Runs the passes over a plan. */
public final class Optimizer {
    private Optimizer() {}

    /** Returns a plan with the same columns and rows, which reads no more than it must. */
    public static Plan optimize(Plan plan, Functions functions) {
        return ColumnPruning.exactly(new FilterPushdown(functions).apply(plan), plan.fields());
    }
}
