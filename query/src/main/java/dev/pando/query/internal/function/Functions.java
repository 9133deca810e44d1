package dev.pando.query.internal.function;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.Expression.Call;
import dev.pando.core.internal.expression.Expression.Constant;
import dev.pando.core.internal.expression.Expression.Lambda;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.internal.expression.ExpressionCompiler.Monotonicity;
import dev.pando.core.internal.seam.Scheduler;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Field;
import dev.pando.core.type.LowCardinalityType;
import dev.pando.core.type.MapType;
import dev.pando.core.type.NothingType;
import dev.pando.core.type.NullableType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.aggregate.AggregateFunctions;
import dev.pando.query.internal.function.cast.CommonType;
import dev.pando.query.internal.function.cast.ExactCasts;
import dev.pando.query.internal.function.evaluation.BlockEvaluator;
import dev.pando.query.internal.function.evaluation.SelectionFilter;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Declaration;
import dev.pando.query.internal.function.kernel.Declaration.Trait;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Resolver;
import dev.pando.query.internal.function.kernel.Vectors;
import java.time.Instant;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds typed calls of scalar functions, and the code that runs them.
 *
 * <p>A call whose arguments are constant is folded. If that fails, the call is kept and fails when a row reaches it,
 * because it may be in a branch that none takes; {@link #constant} gives its error at once.
 *
 * @param zone for times whose type names none
 * @param now the value of {@code now()}
 * @param scheduler the source of random numbers
 */
public record Functions(ZoneId zone, Instant now, Scheduler scheduler) implements Resolver {
    static final Registry REGISTRY = Families.registry();
    private static final Block ONE_ROW = new Block(List.of(), 1);

    private static final int MOST_NODES = 100_000;

    public boolean exists(String name) {
        // An aggregate's name would miss, and so load the rare families.
        return !AggregateFunctions.exists(name) && REGISTRY.find(name).isPresent();
    }

    /** Returns which of a call's arguments names its result type, or -1. Such a call needs {@link #callAs}. */
    public int positionOfTypeName(String name, int argumentCount) {
        return REGISTRY.find(name)
                .filter(function -> function.has(Trait.TYPED) && argumentCount > function.leastArguments())
                .map(function -> function.hasBoundedArity() ? function.leastArguments() : argumentCount - 1)
                .orElse(-1);
    }

    @Override
    public Expression call(String name, List<Expression> arguments) {
        return resolve(declaration(name), arguments, null);
    }

    @Override
    public Expression callAs(String name, List<Expression> arguments, DataType type) {
        return resolve(declaration(name), arguments, type);
    }

    @Override
    public Expression cast(Expression value, DataType type) {
        return value.type().equals(type) ? value : callAs("CAST", List.of(value), type);
    }

    /** Returns the narrowest type that holds the values of all the given ones, or fails with NO_COMMON_TYPE. */
    public DataType commonType(List<DataType> types) {
        return CommonType.of(types);
    }

    @Override
    public List<DataType> lambdaParameterTypes(String name, List<Expression> otherArguments) {
        Declaration function = declaration(name);
        if (!function.has(Trait.HIGHER_ORDER)) {
            throw new PandoException(ErrorCode.ILLEGAL_TYPE_OF_ARGUMENT, "Function " + name + " takes no lambda");
        }
        if (otherArguments.isEmpty()) {
            throw new PandoException(
                    ErrorCode.NUMBER_OF_ARGUMENTS_DOESNT_MATCH,
                    "Function " + name + " needs an array after its lambda");
        }
        if (function.has(Trait.LIMITED)) {
            return lambdaParameterTypes("arrayMap", otherArguments.subList(1, otherArguments.size()));
        }
        if (function.has(Trait.FOLDING)) {
            int last = otherArguments.size() - 1;
            return Stream.concat(
                            Stream.of(otherArguments.get(last).type().plain()),
                            lambdaParameterTypes("arrayMap", otherArguments.subList(0, last)).stream())
                    .toList();
        }
        if (otherArguments.size() == 1 && otherArguments.get(0).type().plain() instanceof MapType map) {
            return map.entry().elements();
        }
        Arguments arrays = new Arguments(function, otherArguments, null, this);
        return IntStream.range(0, arrays.count()).mapToObj(arrays::requireArray).toList();
    }

    /** Returns {@code value IN elements}. Elements that are NULL, or that no value of the type equals, are dropped. */
    public Expression in(Expression value, Column elements) {
        return inSet(value, List.of(elements));
    }

    /** Returns {@code value IN (elements)}, for constants of any types. */
    public Expression in(Expression value, List<Expression> elements) {
        Map<DataType, ColumnBuilder> byType = new LinkedHashMap<>();
        for (Expression element : elements) {
            Column constant = constant(element).value();
            byType.computeIfAbsent(constant.type(), type -> ColumnBuilder.of(type, 1))
                    .append(constant, 0);
        }
        return inSet(value, byType.values().stream().map(ColumnBuilder::build).toList());
    }

    private Expression inSet(Expression value, List<Column> groups) {
        DataType type = value.type().nonNull();
        List<Column> converted = groups.stream()
                .map(group -> ExactCasts.setElements(group, type, zone))
                .toList();
        return fold(
                new Expression.In(value, converted.isEmpty() ? Vectors.empty(type) : Column.concatenate(converted)));
    }

    @Override
    public Constant constant(Expression expression) {
        if (expression instanceof Constant constant) {
            return constant;
        }
        if (!expression.inputs().isEmpty()) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "Expected a constant, but got an expression over "
                            + expression.inputs().iterator().next().name());
        }
        return new Constant(
                evaluator(List.of(expression), List.of()).evaluate(ONE_ROW).column(0), expression.type());
    }

    /** Returns whether two constant expressions are equal, as {@code =} compares them. */
    public boolean areEqual(Expression first, Expression second) {
        return Objects.equals(
                constant(call("equals", List.of(first, second))).value().get(0), 1);
    }

    /** See {@link ExpressionCompiler#isDeterministic}. */
    public boolean isDeterministic(Expression expression) {
        return allCalls(expression, function -> !function.has(Trait.RANDOM));
    }

    /** See {@link ExpressionCompiler#monotonicity}. */
    public Monotonicity monotonicity(Call call, Column low, Column high) {
        Declaration function = REGISTRY.get(call.function());
        Arguments arguments = new Arguments(function, call.arguments(), call.type(), this);
        if (IntStream.range(0, arguments.count())
                                .filter(index -> !arguments.isConstant(index))
                                .count()
                        != 1
                || call.arguments().stream().allMatch(Constant.class::isInstance)) {
            return Monotonicity.UNKNOWN;
        }
        return function.bind(arguments)
                .trend()
                .between(Vectors.withoutNulls(low.flat()), Vectors.withoutNulls(high.flat()));
    }

    /** See {@link ExpressionCompiler#evaluator}. */
    public ExpressionCompiler.Evaluator evaluator(List<Expression> outputs, List<Field> inputs) {
        return new BlockEvaluator(REGISTRY, this, outputs, inputs);
    }

    /** See {@link ExpressionCompiler#filter}. */
    public ExpressionCompiler.RowFilter filter(Expression condition, List<Field> inputs) {
        return new SelectionFilter(REGISTRY, this, condition, inputs);
    }

    private static Declaration declaration(String name) {
        return REGISTRY.find(name).orElseThrow(() -> FunctionCatalog.unknown(name));
    }

    private Expression resolve(Declaration function, List<Expression> given, @Nullable DataType requestedType) {
        function.checkArity(given.size());
        Arguments arguments = new Arguments(function, given, requestedType, this);
        checkLambdas(function, arguments);
        if (!function.has(Trait.SEES_NULLS)) {
            for (int i = 0; i < given.size(); i++) {
                if (arguments.type(i) instanceof NothingType) {
                    DataType nothing = given.get(i).type();
                    return new Constant(Column.ofDefault(nothing, 1), nothing);
                }
            }
        }
        Expression rewritten = function.rewrite(arguments);
        if (rewritten != null) {
            if (nodesLeft(rewritten, MOST_NODES) < 0) {
                throw arguments.error(
                        ErrorCode.TOO_BIG_AST, "stands for an expression of over " + MOST_NODES + " nodes here");
            }
            return rewritten;
        }
        DataType type = function.bind(arguments).type();
        return fold(new Call(function.name(), given, function.has(Trait.SEES_NULLS) ? type : wrapLike(given, type)));
    }

    /** A rewriter may use an argument twice, so nested calls could grow exponentially. */
    private static int nodesLeft(Expression expression, int budget) {
        int left = budget - 1;
        for (Expression child : expression.children()) {
            left = left < 0 ? left : nodesLeft(child, left);
        }
        return left;
    }

    private void checkLambdas(Declaration function, Arguments arguments) {
        for (int i = 0; i < arguments.count(); i++) {
            if (arguments.get(i) instanceof Lambda lambda) {
                if (i > 0) {
                    throw arguments.error(ErrorCode.ILLEGAL_TYPE_OF_ARGUMENT, "takes no lambda as argument " + (i + 1));
                }
                int expected = lambdaParameterTypes(
                                function.name(), arguments.all().subList(1, arguments.count()))
                        .size();
                if (lambda.parameters().size() != expected) {
                    throw arguments.error(
                            ErrorCode.NUMBER_OF_ARGUMENTS_DOESNT_MATCH,
                            "needs a lambda of " + expected + " parameters");
                }
            }
        }
    }

    /** A result is Nullable if an argument is, and LowCardinality if its only varying argument is. */
    private static DataType wrapLike(List<Expression> arguments, DataType result) {
        boolean anyNullable = arguments.stream()
                .anyMatch(argument ->
                        !(argument instanceof Lambda) && argument.type().isNullable());
        DataType type = anyNullable && NullableType.canHold(result) ? Types.nullable(result) : result;
        List<Expression> varying = arguments.stream()
                .filter(argument -> !(argument instanceof Constant))
                .toList();
        boolean isLowCardinality = varying.size() <= 1
                && (varying.isEmpty() ? arguments : varying)
                        .stream().anyMatch(argument -> argument.type() instanceof LowCardinalityType);
        return isLowCardinality && LowCardinalityType.canHold(type) ? Types.lowCardinality(type) : type;
    }

    private Expression fold(Expression expression) {
        if (!expression.inputs().isEmpty() || !allCalls(expression, Declaration::isFoldable)) {
            return expression;
        }
        try {
            return constant(expression);
        } catch (PandoException failsIfReached) {
            return expression;
        }
    }

    private static boolean allCalls(Expression expression, Predicate<Declaration> condition) {
        if (expression instanceof Call call && !condition.test(REGISTRY.get(call.function()))) {
            return false;
        }
        for (Expression child : expression.children()) {
            if (!allCalls(child, condition)) {
                return false;
            }
        }
        return true;
    }
}
