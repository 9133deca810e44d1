package dev.pando.query.internal.analyzer;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.Expression.Input;
import dev.pando.core.internal.failure.Unsupported;
import dev.pando.core.type.DataType;
import dev.pando.core.type.TupleType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.Functions;
import dev.pando.query.internal.function.kernel.Literals;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.ExpressionNode.Aliased;
import dev.pando.query.internal.syntax.ExpressionNode.Asterisk;
import dev.pando.query.internal.syntax.ExpressionNode.FunctionCall;
import dev.pando.query.internal.syntax.ExpressionNode.Identifier;
import dev.pando.query.internal.syntax.ExpressionNode.LambdaNode;
import dev.pando.query.internal.syntax.ExpressionNode.Subquery;
import dev.pando.query.internal.syntax.LiteralNode;
import dev.pando.query.internal.syntax.QualifiedName;
import dev.pando.query.internal.syntax.QueryNode;
import dev.pando.query.internal.syntax.SelectNode;
import dev.pando.query.internal.syntax.SqlPrinter;
import dev.pando.query.internal.syntax.TableReference;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Types expressions and resolves their names. A name is a lambda's parameter, or else an alias, or else a column.
 * Inside its own definition an alias does not count, which is how {@code qty * 10 AS qty} reads the column.
 */
final class ExpressionAnalyzer {
    /** Sets the names of lambdas' parameters apart from those of columns, so that neither captures the other. */
    private static final char PARAMETER_MARK = '\0';

    private final Functions functions;
    private final ExpressionScope scope;
    private final Budget budget;
    private final Aliases aliases;
    private final Set<String> expanding;
    private final Map<String, Input> parameters;
    private final @Nullable ExpressionAnalyzer outer;
    private final int lambdaDepth;

    ExpressionAnalyzer(Functions functions, ExpressionScope scope, Aliases aliases, Budget budget) {
        this.functions = functions;
        this.scope = scope;
        this.budget = budget;
        this.aliases = aliases;
        this.parameters = Map.of();
        this.expanding = new HashSet<>();
        this.outer = null;
        this.lambdaDepth = 0;
    }

    private ExpressionAnalyzer(ExpressionAnalyzer outer, Aliases aliases, Map<String, Input> parameters) {
        this.functions = outer.functions;
        this.scope = outer.scope;
        this.budget = outer.budget;
        this.aliases = aliases;
        this.parameters = parameters;
        this.expanding = outer.expanding;
        this.outer = outer;
        this.lambdaDepth = outer.lambdaDepth + 1;
    }

    /** Tells whether an expression uses a parameter of a lambda around it. */
    static boolean isInsideLambda(Expression expression) {
        return expression.inputs().stream().anyMatch(input -> input.name().indexOf(PARAMETER_MARK) >= 0);
    }

    Expression analyze(ExpressionNode node) {
        budget.enterExpression();
        Expression expression = dispatch(node);
        budget.leaveExpression();
        return expression;
    }

    /** Analyzes the arguments of a function, among which an asterisk stands for several. */
    List<Expression> analyzeAll(List<ExpressionNode> nodes) {
        List<Expression> expressions = new ArrayList<>();
        for (ExpressionNode node : nodes) {
            if (node instanceof Asterisk asterisk) {
                scope.expand(asterisk, this).forEach(column -> expressions.add(column.expression()));
            } else if (node instanceof FunctionCall call && call.is("untuple")) {
                untuple(call).forEach(element -> expressions.add(element.expression()));
            } else {
                expressions.add(analyze(node));
            }
        }
        return expressions;
    }

    /** Returns the elements of the tuple in a call of {@code untuple}, under their names or positions. */
    List<NamedExpression> untuple(FunctionCall call) {
        SessionFunctions.requireArguments(call, 1);
        Expression tuple = analyze(call.arguments().get(0));
        if (!(tuple.type() instanceof TupleType type)) {
            throw new PandoException(ErrorCode.UNSUPPORTED_METHOD, "untuple needs a tuple, not " + tuple.type());
        }
        return IntStream.range(0, type.elements().size())
                .mapToObj(i -> new NamedExpression(
                        type.names().isEmpty()
                                ? Integer.toString(i + 1)
                                : type.names().get(i),
                        functions.call("tupleElement", List.of(tuple, Expression.Constant.of(Types.UINT32, i + 1)))))
                .toList();
    }

    private Expression dispatch(ExpressionNode node) {
        if (node instanceof LiteralNode literal) {
            return Literals.constant(literal);
        }
        if (node instanceof Identifier name) {
            return find(name).orElseThrow(() -> scope.unknown(name));
        }
        if (node instanceof FunctionCall call) {
            return call(call);
        }
        if (node instanceof Aliased aliased) {
            return expand(aliased.alias(), aliased.expression());
        }
        if (node instanceof Subquery subquery) {
            return scope.scalar(subquery.query());
        }
        boolean isParameter =
                node instanceof ExpressionNode.NamedParameter || node instanceof ExpressionNode.Placeholder;
        throw new PandoException(
                ErrorCode.BAD_ARGUMENTS,
                (isParameter ? "The parameter %s has no value" : "%s cannot stand where one value is expected")
                        .formatted(SqlPrinter.print(node)));
    }

    private Optional<Expression> find(Identifier name) {
        return Subcolumns.resolve(name.parts(), functions, this::parameterOrAlias)
                .or(() -> scope.column(name))
                .or(() ->
                        Subcolumns.resolve(name.parts(), functions, alias -> use(alias, scope.inheritedAlias(alias))));
    }

    /** An alias is expanded where it is used, so that a lambda's parameters hide columns within it too. */
    private Optional<Expression> parameterOrAlias(String name) {
        for (ExpressionAnalyzer level = this; level != null; level = level.outer) {
            if (level.parameters.containsKey(name)) {
                return Optional.of(level.parameters.get(name));
            }
            Optional<Expression> aliased = use(name, level.aliases.find(name));
            if (aliased.isPresent()) {
                return aliased;
            }
        }
        return Optional.empty();
    }

    private Optional<Expression> use(String alias, Optional<ExpressionNode> definition) {
        return definition.isEmpty() || expanding.contains(alias)
                ? Optional.empty()
                : Optional.of(expand(alias, definition.get()));
    }

    private Expression expand(String alias, ExpressionNode definition) {
        boolean isOutermost = expanding.add(alias);
        Expression expression = analyze(definition);
        if (isOutermost) {
            expanding.remove(alias);
        }
        return expression;
    }

    private Expression call(FunctionCall call) {
        return switch (call.name()) {
            case "in", "globalIn" -> in(call);
            case "notIn", "globalNotIn" -> functions.call("not", List.of(in(call)));
            default -> {
                Optional<Expression> special = scope.specialCall(call, this);
                yield special.isPresent() ? special.get() : scope.adopt(scalarCall(call));
            }
        };
    }

    private Expression scalarCall(FunctionCall call) {
        String name = call.name();
        if (!functions.exists(name) && namedLambda(Identifier.of(name)).isPresent()) {
            throw Unsupported.feature("Calling a lambda by its alias");
        }
        if (functions.exists(name) && (call.distinct() || !call.parameters().isEmpty())) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "Function %s is no aggregate, so it takes neither parameters nor DISTINCT".formatted(name));
        }
        Optional<LambdaNode> lambda = call.arguments().stream().findFirst().flatMap(this::namedLambda);
        if (lambda.isPresent()) {
            List<Expression> arguments =
                    analyzeAll(call.arguments().subList(1, call.arguments().size()));
            arguments.add(0, lambda(lambda.get(), name, functions.lambdaParameterTypes(name, arguments)));
            return functions.call(name, arguments);
        }
        List<Expression> arguments = analyzeAll(call.arguments());
        int typePosition = functions.positionOfTypeName(name, arguments.size());
        if (typePosition >= 0) {
            DataType type = TypeResolver.resolve(typeName(name, arguments.remove(typePosition)));
            return functions.callAs(name, arguments, type);
        }
        return functions.call(name, arguments);
    }

    private static String typeName(String function, Expression argument) {
        if (argument instanceof Expression.Constant constant && constant.value() instanceof BytesColumn text) {
            return text.toText(0);
        }
        throw new PandoException(
                ErrorCode.ILLEGAL_TYPE_OF_ARGUMENT,
                "The last argument of %s must be a constant string that names a type".formatted(function));
    }

    /** Returns the lambda that a node is, or is an alias of. */
    private Optional<LambdaNode> namedLambda(ExpressionNode node) {
        if (node instanceof Identifier name && !parameters.containsKey(name.name())) {
            return aliases.find(name.name())
                    .or(() -> outer == null ? scope.inheritedAlias(name.name()) : outer.namedLambda(name))
                    .filter(LambdaNode.class::isInstance)
                    .map(LambdaNode.class::cast);
        }
        return node instanceof LambdaNode lambda ? Optional.of(lambda) : Optional.empty();
    }

    private Expression lambda(LambdaNode lambda, String function, List<DataType> types) {
        Map<String, Input> inputs = new LinkedHashMap<>();
        for (int i = 0; i < Math.min(types.size(), lambda.parameters().size()); i++) {
            String name = lambda.parameters().get(i);
            inputs.put(name, new Input(name + PARAMETER_MARK + lambdaDepth, types.get(i)));
        }
        if (inputs.size() != types.size()
                || inputs.size() != lambda.parameters().size()) {
            throw new PandoException(
                    ErrorCode.NUMBER_OF_ARGUMENTS_DOESNT_MATCH,
                    "Function %s needs a lambda of %d different parameters".formatted(function, types.size()));
        }
        Expression body = new ExpressionAnalyzer(this, Aliases.in(lambda.body()), inputs).analyze(lambda.body());
        return new Expression.Lambda(List.copyOf(inputs.values()), body);
    }

    private Expression in(FunctionCall call) {
        if (call.arguments().size() != 2) {
            throw new PandoException(
                    ErrorCode.NUMBER_OF_ARGUMENTS_DOESNT_MATCH, "Function %s takes 2 arguments".formatted(call.name()));
        }
        Expression value = analyze(call.arguments().get(0));
        ExpressionNode right = call.arguments().get(1);
        boolean global = call.name().startsWith("global");
        if (right instanceof Identifier name && aliases.find(name.name()).orElse(null) instanceof Subquery subquery) {
            return scope.in(value, subquery.query(), global);
        }
        if ((right instanceof Aliased aliased ? aliased.expression() : right) instanceof Subquery subquery) {
            return scope.in(value, subquery.query(), global);
        }
        InLists lists = new InLists(functions);
        if (right instanceof FunctionCall list && (list.is("tuple") || list.is("array"))) {
            return lists.inList(value, list.name(), analyzeAll(list.arguments()));
        }
        if (right instanceof Identifier name && name.parts().size() <= 2) {
            return find(name)
                    .map(found -> lists.in(value, found))
                    .orElseGet(() -> scope.in(value, allOf(name), global));
        }
        return lists.in(value, analyze(right));
    }

    private static QueryNode allOf(Identifier table) {
        List<String> parts = table.parts();
        QualifiedName name = new QualifiedName(parts.size() == 2 ? parts.get(0) : null, parts.get(parts.size() - 1));
        return SelectNode.of(
                List.of(Asterisk.ALL), TableReference.SingleTable.of(new TableReference.NamedTable(name)), null);
    }
}
