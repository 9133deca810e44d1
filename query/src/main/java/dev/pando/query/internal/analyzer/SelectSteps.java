package dev.pando.query.internal.analyzer;

import dev.pando.core.internal.expression.Expression;
import dev.pando.query.internal.plan.Plan;
import dev.pando.query.internal.plan.Plan.Computed;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * An analyzed SELECT, from which a plan is made whole, or in two halves that meet at a <em>cut</em>: one for each shard
 * and one for the initiator. The cut comes after partial aggregation, or else after the projection.
 *
 * @param rows the FROM clause, filtered
 * @param columns what the projection computes
 * @param outputs the results, over {@code columns}
 */
record SelectSteps(
        Plan rows,
        Optional<Grouping> grouping,
        Optional<Expression> having,
        Hoisted hoisted,
        List<Computed> columns,
        Arrangement arrangement,
        List<Computed> outputs,
        List<String> names) {

    AnalyzedQuery whole() {
        return results(arrangement.apply(projected()));
    }

    /** Returns the plan for a shard, which stops at the cut unless {@code distributed_group_by_no_merge} is set. */
    Plan beforeCut(long noMerge) {
        if (noMerge == 1) {
            return arrangement.apply(projected());
        }
        return grouping.isPresent() && noMerge == 0
                ? grouping.get().states(rows)
                : arrangement.ofShard().apply(projected());
    }

    /** Finishes the query from the rows that {@link #beforeCut} gave on all shards. */
    AnalyzedQuery afterCut(Plan gathered, long noMerge) {
        if (noMerge == 1) {
            return results(gathered);
        }
        return results(arrangement.apply(grouping.isPresent() && noMerge == 0 ? merged(gathered) : gathered));
    }

    private Plan projected() {
        if (grouping.isEmpty()) {
            return project(rows, having, List.of());
        }
        return grouping.get().isPlain()
                ? project(grouping.get().results(rows), having, List.of())
                : merged(grouping.get().states(rows));
    }

    private Plan merged(Plan states) {
        Grouping groups = grouping.orElseThrow();
        if (groups.totalsFlag().isEmpty()) {
            return project(groups.merged(states), having, List.of());
        }
        Expression.Input flag = groups.totalsFlag().get();
        return new Plan.Totals(
                project(groups.mergedWithTotals(states, having), Optional.empty(), List.of(Computed.of(flag.field()))),
                flag.name(),
                outputs.stream()
                        .map(output -> ((Expression.Input) output.expression()).name())
                        .toList());
    }

    private Plan project(Plan input, Optional<Expression> filter, List<Computed> carried) {
        UnaryOperator<Expression> rebase = grouping.isPresent() ? grouping.get()::overGroups : UnaryOperator.identity();
        Plan plan = input;
        if (filter.isPresent()) {
            List<Expression> condition = List.of(rebase.apply(filter.get()));
            plan = new Plan.Filter(hoisted.provide(plan, condition, rebase), condition);
        }
        List<Computed> rebased = columns.stream()
                .map(column -> new Computed(column.name(), rebase.apply(column.expression())))
                .toList();
        plan = hoisted.provide(plan, rebased.stream().map(Computed::expression).toList(), rebase);
        return new Plan.Project(
                hoisted.provide(plan, hoisted.pendingArrayJoins(), rebase),
                Stream.concat(rebased.stream(), carried.stream()).toList());
    }

    private AnalyzedQuery results(Plan arranged) {
        return new AnalyzedQuery(new Plan.Project(arranged, outputs), names);
    }
}
