package dev.pando.query.internal.plan;

import dev.pando.core.column.Column;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.Expression.Call;
import dev.pando.core.internal.expression.Expression.Input;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.Functions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * The subqueries on the right of IN in one statement. Each stands in its expression as an array-typed column, and is
 * run only if, and where, that expression is: on the shards, for one, and never for DESCRIBE.
 */
public final class SubquerySets {
    private final Map<String, Plan> plans = new HashMap<>();

    /** Registers a plan of one column, under a name that no other column has. */
    public Input add(String name, Plan plan) {
        plans.put(name, plan);
        return new Input(name, Types.array(plan.fields().get(0).type()));
    }

    public boolean contains(String name) {
        return plans.containsKey(name);
    }

    /** Returns {@code value IN set}. */
    public static Expression membership(Expression value, Input set) {
        return new Call(
                "has", List.of(set, value), value.type().isNullable() ? Types.nullable(Types.UINT8) : Types.UINT8);
    }

    /** Puts the subqueries' results into an expression. {@code results} is given each one's name and plan. */
    public Expression bind(Expression expression, Functions functions, BiFunction<String, Plan, Column> results) {
        if (plans.isEmpty()) {
            return expression;
        }
        if (expression instanceof Expression.Lambda lambda) {
            return new Expression.Lambda(lambda.parameters(), bind(lambda.body(), functions, results));
        }
        if (expression instanceof Expression.In in) {
            return new Expression.In(bind(in.value(), functions, results), in.elements());
        }
        if (!(expression instanceof Call call)) {
            return expression;
        }
        List<Expression> arguments = call.arguments().stream()
                .map(argument -> bind(argument, functions, results))
                .toList();
        if (!arguments.isEmpty() && arguments.get(0) instanceof Input set && plans.containsKey(set.name())) {
            return functions.in(arguments.get(1), results.apply(set.name(), plans.get(set.name())));
        }
        return new Call(call.function(), arguments, call.type());
    }
}
