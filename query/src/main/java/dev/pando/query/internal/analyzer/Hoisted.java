package dev.pando.query.internal.analyzer;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.internal.expression.AggregateFunction;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.Expression.Call;
import dev.pando.core.internal.expression.Expression.Input;
import dev.pando.core.internal.failure.Unsupported;
import dev.pando.core.type.ArrayType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Field;
import dev.pando.core.type.MapType;
import dev.pando.core.type.Representation;
import dev.pando.core.type.TupleType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.aggregate.AggregateFunctions;
import dev.pando.query.internal.plan.Expressions;
import dev.pando.query.internal.plan.Plan;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The calls in one SELECT that are steps of its plan, and columns in its expressions: aggregates, {@code arrayJoin},
 * random numbers, which must be the same in every clause, and what differs between shards. Equal calls share a column.
 */
final class Hoisted {
    private static final String ARRAY_JOIN = "arrayJoin";

    private final Analysis analysis;
    private final Map<Expression, Input> columns = new HashMap<>();
    private final Map<String, Plan.AggregateCall> aggregates = new LinkedHashMap<>();
    private final Map<String, Call> rowCalls = new HashMap<>();
    private final Map<Expression, Expression> nodeFacts = new HashMap<>();
    private final Map<String, List<Expression>> groupings = new LinkedHashMap<>();
    private final Set<Input> pendingArrayJoins = new LinkedHashSet<>();

    Hoisted(Analysis analysis) {
        this.analysis = analysis;
    }

    List<Plan.AggregateCall> aggregates() {
        return List.copyOf(aggregates.values());
    }

    /** Returns the arrayJoins that no step has done yet. They multiply rows even if their values are not used. */
    List<Expression> pendingArrayJoins() {
        return List.copyOf(pendingArrayJoins);
    }

    Input aggregate(String name, List<Expression.Constant> parameters, List<Expression> arguments) {
        arguments.forEach(argument -> refuseAggregates(argument, "inside another aggregate function"));
        AggregateFunction function = AggregateFunctions.resolve(
                name, parameters, arguments.stream().map(Expression::type).toList());
        Call identity = new Call(
                name + "/" + parameters.size(),
                Stream.concat(parameters.stream(), arguments.stream()).toList(),
                function.resultType());
        Input column = column(name, identity);
        aggregates.putIfAbsent(column.name(), new Plan.AggregateCall(column.name(), function, arguments));
        return column;
    }

    /** Registers {@code grouping(keys)}, which like an aggregate has a value only for a group. */
    Input grouping(List<Expression> keys) {
        Input column = column("grouping", new Call("grouping", keys, Types.UINT64));
        groupings.put(column.name(), keys);
        return column;
    }

    /** Returns the arguments of each call of {@code grouping}, by its column. */
    Map<String, List<Expression>> groupings() {
        return groupings;
    }

    Input arrayJoin(Expression array) {
        Expression elements = asArray(array, ARRAY_JOIN);
        Call call = new Call(ARRAY_JOIN, List.of(elements), elementType(elements));
        boolean isNew = !columns.containsKey(call);
        Input column = rowCall(call);
        if (isNew) {
            pendingArrayJoins.add(column);
        }
        return column;
    }

    /** Returns what is to be unfolded as an array. That of a map has pairs of {@code keys} and {@code values}. */
    Expression asArray(Expression array, String user) {
        if (array.type().representation() != Representation.ARRAY) {
            throw new PandoException(
                    ErrorCode.TYPE_MISMATCH, "%s needs an array or a map, not %s".formatted(user, array.type()));
        }
        return array.type().plain() instanceof MapType map
                ? analysis.functions.cast(
                        array, Types.array(new TupleType(map.entry().elements(), List.of("keys", "values"))))
                : array;
    }

    static DataType elementType(Expression array) {
        return array.type() instanceof ArrayType type ? type.element() : ArrayColumn.elementType(array.type());
    }

    Input rowCall(Call call) {
        Input column = column(call.function(), call);
        if (ExpressionAnalyzer.isInsideLambda(call)) {
            throw Unsupported.feature(call.function() + " of a lambda's parameter");
        }
        rowCalls.put(column.name(), call);
        return column;
    }

    /** Registers a call such as {@code hostName()}. As a constant, it would be folded with the initiator's value. */
    Input nodeFact(String name, List<Expression> arguments, Expression.Constant valueHere) {
        Input column = column(name, new Call(name, arguments, valueHere.type()));
        Call value = new Call("materialize", List.of(valueHere), valueHere.type());
        rowCalls.put(column.name(), value);
        nodeFacts.put(column, value);
        return column;
    }

    /** Returns an expression that computes its {@linkplain #nodeFact facts of the node} itself. */
    Expression withNodeFactsInPlace(Expression expression) {
        return expression.replace(
                node -> node instanceof Input ? Optional.ofNullable(nodeFacts.get(node)) : Optional.empty());
    }

    private Input column(String hint, Call call) {
        return columns.computeIfAbsent(call, unused -> new Input(analysis.freshName(hint + "()"), call.type()));
    }

    boolean isAggregate(String column) {
        return aggregates.containsKey(column) || groupings.containsKey(column);
    }

    boolean isRowCall(String column) {
        return rowCalls.containsKey(column);
    }

    boolean hasAggregate(Expression expression) {
        return !(aggregates.isEmpty() && groupings.isEmpty())
                && expression.inputs().stream()
                        .map(Input::name)
                        .anyMatch(name ->
                                isAggregate(name) || (rowCalls.containsKey(name) && hasAggregate(rowCalls.get(name))));
    }

    void refuseAggregates(Expression expression, String where) {
        if (hasAggregate(expression)) {
            throw new PandoException(ErrorCode.ILLEGAL_AGGREGATION, "An aggregate function cannot be used " + where);
        }
    }

    /**
     * Adds the steps that compute the columns which {@code users} need and {@code input} lacks.
     *
     * @param rebase turns an expression over the FROM clause into one over {@code input}
     */
    Plan provide(Plan input, List<Expression> users, UnaryOperator<Expression> rebase) {
        Plan plan = input;
        for (String name : rowCalls.isEmpty() ? List.<String>of() : Expressions.inputNames(users)) {
            Call call = rowCalls.get(name);
            if (call != null && Field.indexOf(plan.fields(), name) < 0) {
                List<Expression> arguments =
                        call.arguments().stream().map(rebase).toList();
                plan = step(
                        provide(plan, arguments, rebase),
                        new Field(name, call.type()),
                        new Call(call.function(), arguments, call.type()));
            }
        }
        return plan;
    }

    private Plan step(Plan input, Field result, Call call) {
        pendingArrayJoins.remove(Input.of(result));
        return switch (call.function()) {
            case ARRAY_JOIN -> new Plan.ArrayJoin(input, input.fields(), call.arguments(), List.of(result), false);

            default -> Plan.Project.extend(input, List.of(new Plan.Computed(result.name(), call)));
        };
    }
}
