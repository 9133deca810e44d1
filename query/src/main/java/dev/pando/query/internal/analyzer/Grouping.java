package dev.pando.query.internal.analyzer;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Column;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.Expression.Input;
import dev.pando.core.type.Field;
import dev.pando.core.type.Types;
import dev.pando.query.internal.plan.Plan;
import dev.pando.query.internal.plan.Plan.Aggregate.Step;
import dev.pando.query.internal.plan.Plan.AggregateCall;
import dev.pando.query.internal.plan.Plan.Computed;
import dev.pando.query.internal.syntax.SelectNode.Subtotals;
import dev.pando.query.internal.syntax.SqlPrinter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The aggregation of one SELECT, after all its expressions are analyzed. */
final class Grouping {
    private static final int MAX_CUBE_KEYS = 10;

    private final Analysis analysis;
    private final Hoisted hoisted;
    private final List<Expression> keyExpressions;
    private final List<Computed> keys;
    private final Subtotals subtotals;

    Grouping(SelectScope scope, List<Expression> keys, Subtotals subtotals) {
        this.analysis = scope.analysis();
        this.hoisted = scope.hoisted();
        this.keyExpressions = keys.stream().distinct().toList();
        this.keys = keyExpressions.stream()
                .map(key -> analysis.computed("key", key))
                .toList();
        this.subtotals = subtotals;
        keys.forEach(key -> hoisted.refuseAggregates(key, "in GROUP BY"));
        if (subtotals == Subtotals.CUBE && this.keys.size() > MAX_CUBE_KEYS) {
            throw Unsupported.feature("CUBE of over %d keys".formatted(MAX_CUBE_KEYS));
        }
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

    Plan results(Plan rows) {
        return subtotals == Subtotals.NONE ? aggregate(rows, Step.ROWS_TO_RESULTS) : merged(states(rows));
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
        List<Computed> mergeKeys = keys.stream()
                .map(key -> Computed.of(key.input().field()))
                .collect(Collectors.toCollection(ArrayList::new));
        List<AggregateCall> calls = hoisted.aggregates().stream()
                .map(call -> new AggregateCall(
                        call.name(),
                        call.function(),
                        List.of(new Input(call.name(), call.function().stateType()))))
                .toList();
        if (subtotals == Subtotals.NONE) {
            return new Plan.Aggregate(states, mergeKeys, calls, Step.STATES_TO_RESULTS);
        }
        // A further key keeps a subtotal apart from a group whose own keys happen to be defaults.
        Field level = analysis.freshField(new Field("level", Types.UINT32));
        mergeKeys.add(Computed.of(level));
        int levels = subtotals == Subtotals.ROLLUP ? keys.size() + 1 : 1 << keys.size();
        List<List<Computed>> variants = IntStream.range(0, levels)
                .mapToObj(number -> variant(states.fields(), level, number))
                .toList();
        Plan groups = new Plan.Aggregate(new Plan.Repeat(states, variants), mergeKeys, calls, Step.STATES_TO_RESULTS);
        return new Plan.Sort(groups, List.of(new Plan.Order(level.name(), false, false)), Plan.NO_LIMIT);
    }

    private List<Computed> variant(List<Field> fields, Field level, int number) {
        List<Computed> columns = new ArrayList<>();
        for (Field field : fields) {
            int fromLastKey = keys.size() - 1 - columns.size();
            boolean isDropped = fromLastKey >= 0
                    && (subtotals == Subtotals.ROLLUP ? fromLastKey < number : (number >> fromLastKey & 1) != 0);
            columns.add(
                    isDropped
                            ? new Computed(
                                    field.name(),
                                    new Expression.Constant(Column.ofDefault(field.type(), 1), field.type()))
                            : Computed.of(field));
        }
        columns.add(new Computed(level.name(), Expression.Constant.of(level.type(), number)));
        return columns;
    }
}
