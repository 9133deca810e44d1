package dev.pando.query.internal.plan;

import dev.pando.core.internal.expression.Expression;
import dev.pando.query.internal.function.Functions;
import dev.pando.query.internal.plan.Plan.Computed;
import dev.pando.query.internal.syntax.TableReference.JoinKind;
import dev.pando.query.internal.syntax.TableReference.Strictness;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Moves conditions towards the tables, whose indexes can use them. An inner condition is still tried first. */
record FilterPushdown(Functions functions) {
    /** How much a condition may grow by taking in the expressions of one projection. */
    private static final int MAX_GROWTH = 500;

    Plan apply(Plan plan) {
        return push(plan, List.of());
    }

    private Plan push(Plan plan, List<Expression> conditions) {
        if (plan instanceof Plan.Filter filter) {
            Stream<Expression> own = filter.conditions().stream().flatMap(condition -> condition.conjuncts().stream());
            return push(filter.input(), Stream.concat(own, conditions.stream()).toList());
        }
        if (conditions.isEmpty()) {
            return plan.mapInputs(this::apply);
        }
        if (plan instanceof Plan.TableScan scan) {
            Expression filter = Expressions.all(
                    Stream.concat(scan.filter().stream(), conditions.stream()).toList(), functions);
            return scan.withFilter(filter);
        }
        if (plan instanceof Plan.Scatter scatter && conditions.stream().allMatch(functions::isDeterministic)) {
            return scatter.with(
                    scatter.fields(),
                    Stream.concat(scatter.conditions().stream(), conditions.stream())
                            .toList());
        }
        if (plan instanceof Plan.Join join) {
            return intoJoin(join, conditions);
        }
        List<Expression> below = new ArrayList<>();
        List<Expression> above = new ArrayList<>();
        for (Expression condition : conditions) {
            beneath(plan, condition)
                    .filter(functions::isDeterministic)
                    .ifPresentOrElse(below::add, () -> above.add(condition));
        }
        return filtered(plan.mapInputs(input -> push(input, below)), above);
    }

    /** Returns the condition that selects the same rows when it is applied to the node's inputs, if there is one. */
    private static Optional<Expression> beneath(Plan plan, Expression condition) {
        if (plan instanceof Plan.Project project) {
            return substituted(condition, project.columns());
        }
        if (plan instanceof Plan.Aggregate aggregate) {
            Set<String> results =
                    aggregate.calls().stream().map(Plan.AggregateCall::name).collect(Collectors.toSet());
            // Without keys there is a row even if no input passes.
            return aggregate.keys().isEmpty() || Expressions.readsAny(condition, results)
                    ? Optional.empty()
                    : substituted(condition, aggregate.keys());
        }
        boolean commutes = plan instanceof Plan.Union
                || (plan instanceof Plan.Sort sort && sort.limit() == Plan.NO_LIMIT)
                || (plan instanceof Plan.ArrayJoin join
                        && !Expressions.readsAny(condition, Expressions.names(join.elements())));
        return commutes ? Optional.of(condition) : Optional.empty();
    }

    private static Optional<Expression> substituted(Expression condition, List<Computed> columns) {
        Map<String, Expression> definitions = new HashMap<>();
        columns.forEach(column -> definitions.put(column.name(), column.expression()));
        int limit = Expressions.size(condition, Integer.MAX_VALUE) + MAX_GROWTH;
        return Optional.of(Expressions.substitute(condition, definitions))
                .filter(result -> Expressions.size(result, limit) <= limit);
    }

    private Plan intoJoin(Plan.Join join, List<Expression> conditions) {
        boolean keepsAllPairs = join.strictness() == Strictness.ALL;
        boolean isInner = keepsAllPairs && (join.kind() == JoinKind.INNER || join.kind() == JoinKind.CROSS);
        boolean filtersLeft = isInner || join.kind() == JoinKind.LEFT;
        boolean filtersRight = isInner || (keepsAllPairs && join.kind() == JoinKind.RIGHT);
        Set<String> leftNames = Expressions.names(join.left().fields());
        Set<String> rightNames = Expressions.names(join.right().fields());
        List<Expression> left = new ArrayList<>();
        List<Expression> right = new ArrayList<>();
        List<Expression> matching = new ArrayList<>(join.conditions());
        List<Expression> above = new ArrayList<>();
        for (Expression condition : conditions) {
            if (!functions.isDeterministic(condition)) {
                above.add(condition);
            } else if (filtersLeft && !Expressions.readsAny(condition, rightNames)) {
                left.add(condition);
            } else if (filtersRight && !Expressions.readsAny(condition, leftNames)) {
                right.add(condition);
            } else {
                (isInner ? matching : above).add(condition);
            }
        }
        return filtered(
                new Plan.Join(
                        push(join.left(), left),
                        push(join.right(), right),
                        join.kind(),
                        join.strictness(),
                        matching,
                        join.fields()),
                above);
    }

    private static Plan filtered(Plan plan, List<Expression> conditions) {
        return conditions.isEmpty() ? plan : new Plan.Filter(plan, conditions);
    }
}
