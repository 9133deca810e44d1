package dev.pando.query.internal.plan;

import dev.pando.core.type.Field;
import dev.pando.query.internal.plan.Plan.Computed;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Removes the columns that nothing uses, down to the tables. */
final class ColumnPruning {
    private ColumnPruning() {}

    /** Returns a plan with the same rows and at least the {@code needed} ones of its columns, in their order. */
    static Plan prune(Plan plan, Set<String> needed) {
        if (plan instanceof Plan.TableScan scan) {
            return scan.withFields(keep(scan.fields(), needed));
        }
        if (plan instanceof Plan.Scatter scatter) {
            return scatter.with(keep(scatter.fields(), needed), scatter.conditions());
        }
        if (plan instanceof Plan.Project project) {
            List<Computed> columns = project.columns().stream()
                    .filter(column -> needed.contains(column.name()))
                    .toList();
            return new Plan.Project(prune(project.input(), reads(columns)), columns);
        }
        if (plan instanceof Plan.Aggregate aggregate) {
            return aggregate(aggregate, needed);
        }
        if (plan instanceof Plan.Join join) {
            Set<String> used = plus(needed, Expressions.inputNames(join.conditions()));
            return new Plan.Join(
                    prune(join.left(), used),
                    prune(join.right(), used),
                    join.kind(),
                    join.strictness(),
                    join.conditions(),
                    keep(join.fields(), needed));
        }
        if (plan instanceof Plan.ArrayJoin join) {
            Plan input = prune(join.input(), plus(needed, Expressions.inputNames(join.arrays())));
            return new Plan.ArrayJoin(
                    input, keep(join.carried(), needed), join.arrays(), join.elements(), join.keepsEmpty());
        }
        if (plan instanceof Plan.Union union) {
            return union.mapInputs(input -> exactly(input, keep(union.fields(), needed)));
        }
        if (plan instanceof Plan.Membership membership) {
            return membership.mapInputs(input -> exactly(input, input.fields()));
        }
        Set<String> used = plus(needed, ownNeeds(plan));
        return plan.mapInputs(input -> prune(input, used));
    }

    /** Returns a pruned plan that has these columns and no others. */
    static Plan exactly(Plan plan, List<Field> fields) {
        Plan pruned = prune(plan, Expressions.names(fields));
        return pruned.fields().equals(fields)
                ? pruned
                : new Plan.Project(pruned, fields.stream().map(Computed::of).toList());
    }

    private static Plan aggregate(Plan.Aggregate aggregate, Set<String> needed) {
        List<Plan.AggregateCall> calls = aggregate.calls().stream()
                .filter(call -> needed.contains(call.name()))
                .toList();
        Set<String> used = reads(aggregate.keys());
        calls.forEach(call -> used.addAll(Expressions.inputNames(call.arguments())));
        return new Plan.Aggregate(prune(aggregate.input(), used), aggregate.keys(), calls, aggregate.step());
    }

    private static Collection<String> ownNeeds(Plan plan) {
        if (plan instanceof Plan.Filter filter) {
            return Expressions.inputNames(filter.conditions());
        }
        if (plan instanceof Plan.Sort sort) {
            return sort.keys().stream().map(Plan.Order::column).toList();
        }
        if (plan instanceof Plan.Finalize states) {
            return Expressions.inputNames(List.of(states.states()));
        }
        if (plan instanceof Plan.Repeat repeat) {
            return Expressions.names(repeat.input().fields());
        }
        if (plan instanceof Plan.Fill fill) {
            return plus(Set.of(fill.key().column()), fill.prefix());
        }
        if (plan instanceof Plan.Totals totals) {
            return plus(Set.of(totals.flag()), totals.results());
        }
        if (plan instanceof Plan.LimitBy limit) {
            return limit.keys();
        }
        return plan instanceof Plan.Limit limit ? limit.ties() : List.of();
    }

    private static Set<String> reads(List<Computed> columns) {
        return Expressions.inputNames(columns.stream().map(Computed::expression).toList());
    }

    private static List<Field> keep(List<Field> fields, Set<String> needed) {
        return fields.stream().filter(field -> needed.contains(field.name())).toList();
    }

    private static Set<String> plus(Set<String> names, Collection<String> more) {
        Set<String> all = new HashSet<>(names);
        all.addAll(more);
        return all;
    }
}
