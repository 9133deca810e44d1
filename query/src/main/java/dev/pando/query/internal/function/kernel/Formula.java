package dev.pando.query.internal.function.kernel;

import static java.util.Objects.requireNonNull;

import dev.pando.core.PandoException;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.Expression.Input;
import dev.pando.core.type.DataType;
import dev.pando.query.internal.parser.SqlParser;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.ExpressionNode.FunctionCall;
import dev.pando.query.internal.syntax.ExpressionNode.Identifier;
import dev.pando.query.internal.syntax.ExpressionNode.LambdaNode;
import dev.pando.query.internal.syntax.LiteralNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A function that is defined by SQL over other functions. The text is parsed when it is called, so that starting costs
 * nothing.
 *
 * @param parameters names, of which the last may have a default, as in {@code start = 1}
 */
public record Formula(List<String> parameters, String body) implements Declaration.Rewriter {
    private static final String DEFAULT_MARK = " = ";

    int requiredCount() {
        return (int) parameters.stream()
                .filter(parameter -> !parameter.contains(DEFAULT_MARK))
                .count();
    }

    @Override
    public Expression rewrite(Arguments arguments) {
        Map<String, Expression> values = new HashMap<>();
        for (int i = 0; i < parameters.size(); i++) {
            String[] parts = parameters.get(i).split(DEFAULT_MARK, 2);
            values.put(
                    parts[0],
                    i < arguments.count()
                            ? arguments.get(i)
                            : expand(SqlParser.DEFAULT.expression(parts[1]), values, arguments));
        }
        try {
            return expand(SqlParser.DEFAULT.expression(body), values, arguments);
        } catch (PandoException e) {
            List<DataType> types =
                    arguments.all().stream().map(Expression::type).toList();
            throw new PandoException(
                    e.code(), "Function %s cannot take %s: %s".formatted(arguments.name(), types, e.getMessage()), e);
        }
    }

    /** Returns a formula whose parameters are separated by commas. */
    public static Formula of(String parameters, String body) {
        return new Formula(parameters.isEmpty() ? List.of() : List.of(parameters.split(", ", -1)), body);
    }

    /** Applies the formula to expressions that a function has made of its own arguments. */
    public Expression apply(Arguments call, Expression... values) {
        return rewrite(call.with(List.of(values)));
    }

    private static Expression expand(ExpressionNode node, Map<String, Expression> values, Arguments arguments) {
        if (node instanceof LiteralNode literal) {
            return Literals.constant(literal);
        }
        if (node instanceof Identifier name) {
            return requireNonNull(values.get(name.name()), name.name());
        }
        FunctionCall call = (FunctionCall) node;
        List<Expression> operands = new ArrayList<>();
        for (ExpressionNode argument : call.arguments()) {
            if (!(argument instanceof LambdaNode)) {
                operands.add(expand(argument, values, arguments));
            }
        }
        if (!call.arguments().isEmpty() && call.arguments().get(0) instanceof LambdaNode lambda) {
            List<DataType> types = arguments.resolver().lambdaParameterTypes(call.name(), operands);
            Map<String, Expression> inner = new HashMap<>(values);
            List<Input> inputs = new ArrayList<>();
            for (String name : lambda.parameters()) {
                // No column and no parameter of the caller's can have this name.
                Input input = new Input(name + '\0' + arguments.name(), types.get(inputs.size()));
                inputs.add(input);
                inner.put(name, input);
            }
            operands.add(0, new Expression.Lambda(inputs, expand(lambda.body(), inner, arguments)));
        }
        return arguments.resolver().call(call.name(), operands);
    }
}
