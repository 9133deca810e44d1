package dev.pando.query.internal.analyzer;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.Expression.Input;
import dev.pando.core.internal.failure.Unsupported;
import dev.pando.core.type.Field;
import dev.pando.core.type.Types;
import dev.pando.query.internal.plan.Plan;
import dev.pando.query.internal.plan.Plan.Aggregate.Step;
import dev.pando.query.internal.plan.Plan.AggregateCall;
import dev.pando.query.internal.plan.Plan.Computed;
import dev.pando.query.internal.syntax.SqlPrinter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The aggregation of one SELECT, after all its expressions are analyzed. */
final class Grouping {

    private final Analysis analysis;
    private final Hoisted hoisted;
    private final List<Expression> keyExpressions;
    private final List<Computed> keys;
    private final GroupingSets sets;
    private final Optional<Input> totalsFlag;
    private final boolean areTotalsAfterHaving;

    Grouping(SelectScope scope, GroupingSets sets, boolean withTotals) {
        this.analysis = scope.analysis();
        this.hoisted = scope.hoisted();

        this.keyExpressions = sets.keys();
        this.keys = keyExpressions.stream()
                .map(key -> analysis.computed("key", key))
                .toList();
        this.sets = sets;
        this.totalsFlag =
                withTotals ? Optional.of(new Input(analysis.freshName("totals"), Types.UINT8)) : Optional.empty();
        this.areTotalsAfterHaving =
                scope.query().context().get(QuerySettings.TOTALS_MODE) != QuerySettings.TotalsMode.BEFORE_HAVING;
        keyExpressions.forEach(key -> hoisted.refuseAggregates(key, "in GROUP BY"));
    }

    /** Returns what GROUP BY ALL takes from a result column: its largest parts that have no aggregate. */
    static Stream<Expression> keysIn(Expression expression, Hoisted hoisted) {
        if (!hoisted.hasAggregate(expression)) {
            return Stream.of(expression);
        }
        return expression.children().stream()
                .filter(child -> !child.inputs().isEmpty() && !(child instanceof Expression.Lambda))
                .flatMap(child -> keysIn(child, hoisted));
    }

    /** Turns an expression over rows into one over groups, or fails if it has no one value for a group. */
    Expression overGroups(Expression expression) {
        return expression.replace(node -> {
            int position = node instanceof Expression.Constant ? -1 : keyExpressions.indexOf(node);
            if (position < 0 && node instanceof Input input && isOfRows(input)) {
                throw new PandoException(
                        ErrorCode.NOT_AN_AGGREGATE,
                        "Column %s is neither in GROUP BY nor under an aggregate function"
                                .formatted(SqlPrinter.quoteName(Analysis.hintOf(input.name()))));
            }
            return position < 0
                    ? Optional.empty()
                    : Optional.of(keys.get(position).input());
        });
    }

    private boolean isOfRows(Input input) {
        return !hoisted.isAggregate(input.name())
                && !hoisted.isRowCall(input.name())
                && !analysis.sets.contains(input.name());
    }

    /** Returns whether each row counts for exactly one group, so that {@link #results} can be used. */
    boolean isPlain() {
        return sets.isPlain() && totalsFlag.isEmpty() && hoisted.groupings().isEmpty();
    }

    /** Returns the column that marks the row of totals, if there is one. */
    Optional<Input> totalsFlag() {
        return totalsFlag;
    }

    Plan results(Plan rows) {
        return aggregate(rows, Step.ROWS_TO_RESULTS);
    }

    Plan states(Plan rows) {
        return aggregate(rows, Step.ROWS_TO_STATES);
    }

    private Plan aggregate(Plan rows, Step step) {
        List<AggregateCall> calls = hoisted.aggregates();
        List<Expression> used = Stream.concat(
                        keyExpressions.stream(), calls.stream().flatMap(call -> call.arguments().stream()))
                .toList();
        return new Plan.Aggregate(hoisted.provide(rows, used, UnaryOperator.identity()), keys, calls, step);
    }

    /** Finishes the {@link #states} of any number of sources. */
    Plan merged(Plan states) {
        if (isPlain()) {
            return merge(states, keys.stream().map(key -> key.input().field()).toList(), Step.STATES_TO_RESULTS);
        }
        // A further key keeps a subtotal apart from a group whose own keys happen to be defaults.
        Field level = analysis.freshField(new Field("level", Types.UINT32));
        List<List<Computed>> variants = new ArrayList<>();
        sets.sets().forEach(set -> variants.add(variant(set, level, variants.size())));
        totalsFlag.ifPresent(flag -> variants.add(variant(List.of(), level, variants.size())));
        List<Field> fields =
                variants.get(0).stream().map(column -> column.input().field()).toList();
        List<Plan> inputs = new ArrayList<>(List.of(new Plan.Repeat(states, variants)));
        for (int number = 0; number < variants.size(); number++) {
            boolean isTotals = number == sets.sets().size();
            if (isTotals || (sets.areListed() && sets.sets().get(number).isEmpty())) {
                inputs.add(groupOfNoRows(variants.get(number)));
            }
        }
        Plan groups = merge(
                new Plan.Union(inputs),
                fields.subList(0, fields.size() - hoisted.aggregates().size()),
                Step.STATES_TO_RESULTS);
        return sets.isPlain()
                ? groups
                : new Plan.Sort(groups, List.of(new Plan.Order(level.name(), false, false)), Plan.NO_LIMIT);
    }

    /** As {@link #merged}, and applies HAVING, which the row of totals is exempt from. */
    Plan mergedWithTotals(Plan states, Optional<Expression> having) {
        if (having.isEmpty()) {
            return merged(states);
        }
        if (!sets.isPlain() || !hoisted.groupings().isEmpty()) {
            throw Unsupported.feature("WITH TOTALS together with HAVING and subtotals");
        }
        Expression condition = overGroups(having.get());
        if (!areTotalsAfterHaving) {
            return filtered(
                    merged(states), analysis.functions.call("or", List.of(totalsFlag.orElseThrow(), condition)));
        }
        // The states of the groups that pass are kept, under other names while their results are tested.
        List<Field> keyFields = keys.stream().map(key -> key.input().field()).toList();
        List<Computed> aside =
                new ArrayList<>(keyFields.stream().map(Computed::of).toList());
        List<Computed> back = new ArrayList<>(aside);
        for (AggregateCall call : hoisted.aggregates()) {
            aside.add(analysis.computed("state", stateOf(call)));
            back.add(new Computed(call.name(), aside.get(aside.size() - 1).input()));
        }
        Plan groups = new Plan.Project(merge(states, keyFields, Step.STATES_TO_STATES), aside);
        for (int i = 0; i < hoisted.aggregates().size(); i++) {
            AggregateCall call = hoisted.aggregates().get(i);
            groups = new Plan.Finalize(
                    groups,
                    aside.get(keys.size() + i).input(),
                    call.function(),
                    new Field(call.name(), call.function().resultType()));
        }
        return merged(new Plan.Project(filtered(groups, condition), back));
    }

    private Plan filtered(Plan groups, Expression condition) {
        return new Plan.Filter(hoisted.provide(groups, List.of(condition), this::overGroups), List.of(condition));
    }

    private Plan merge(Plan states, List<Field> by, Step step) {
        return new Plan.Aggregate(
                states,
                by.stream().map(Computed::of).toList(),
                hoisted.aggregates().stream()
                        .map(call -> new AggregateCall(call.name(), call.function(), List.of(stateOf(call))))
                        .toList(),
                step);
    }

    /** Returns what a row of states becomes for one set: the keys, what tells the set, and the states. */
    private List<Computed> variant(List<Expression> set, Field level, int number) {
        List<Computed> columns = new ArrayList<>();
        keys.forEach(key -> columns.add(
                set.contains(key.expression())
                        ? Computed.of(key.input().field())
                        : blank(key.input().field())));
        columns.add(new Computed(level.name(), Expression.Constant.of(level.type(), number)));
        boolean isTotals = number == sets.sets().size();
        hoisted.groupings()
                .forEach((name, arguments) -> columns.add(new Computed(
                        name, Expression.Constant.of(Types.UINT64, isTotals ? 0 : sets.mask(arguments, set)))));
        totalsFlag.ifPresent(
                flag -> columns.add(new Computed(flag.name(), Expression.Constant.of(flag.type(), isTotals ? 1 : 0))));
        hoisted.aggregates()
                .forEach(call -> columns.add(Computed.of(stateOf(call).field())));
        return columns;
    }

    /** Returns a row of empty states, which makes a group exist even if no row belongs to it. */
    private static Plan groupOfNoRows(List<Computed> variant) {
        return new Plan.Project(
                new Plan.Values(List.of(), List.of(new Block(List.of(), 1))),
                variant.stream()
                        .map(column -> column.expression() instanceof Input input ? blank(input.field()) : column)
                        .toList());
    }

    private static Input stateOf(AggregateCall call) {
        return new Input(call.name(), call.function().stateType());
    }

    private static Computed blank(Field field) {
        return new Computed(field.name(), new Expression.Constant(Column.ofDefault(field.type(), 1), field.type()));
    }
}
