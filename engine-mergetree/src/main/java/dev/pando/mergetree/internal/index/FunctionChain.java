package dev.pando.mergetree.internal.index;

import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.type.DataType;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** The functions, each of one argument that is not constant, that lead from an expression to one that contains it. */
final class FunctionChain {
    private final List<Link> links;
    private final ExpressionCompiler compiler;

    private record Link(Expression.Call call, DataType argumentType, ExpressionCompiler.Evaluator evaluator) {}

    private FunctionChain(List<Link> links, ExpressionCompiler compiler) {
        this.links = links;
        this.compiler = compiler;
    }

    /** Returns the chain by which {@code outer} is computed from {@code inner} alone, which is empty if they are equal. */
    static Optional<FunctionChain> between(Expression inner, Expression outer, ExpressionCompiler compiler) {
        Deque<Expression.Call> calls = new ArrayDeque<>();
        for (Expression step = outer; Domain.isOrdered(step.type().nonNull()); ) {
            if (step.equals(inner)) {
                return Optional.of(new FunctionChain(
                        calls.stream().map(call -> link(call, compiler)).toList(), compiler));
            }
            if (!(step instanceof Expression.Call call)
                    || variables(call).size() != 1
                    || !compiler.isDeterministic(call)
                    || variables(call).get(0) instanceof Expression.Lambda) {
                break;
            }
            calls.push(call);
            step = variables(call).get(0);
        }
        return Optional.empty();
    }

    static FunctionChain empty(ExpressionCompiler compiler) {
        return new FunctionChain(List.of(), compiler);
    }

    boolean isEmpty() {
        return links.isEmpty();
    }

    /** Returns a range that holds the result for every value of {@code range}, or nothing if none is known. */
    Optional<Range> apply(Range range) {
        Optional<Range> image = Optional.of(range);
        try {
            for (Link link : links) {
                image = image.flatMap(argument -> apply(link, argument));
            }
            return image;
        } catch (PandoException failsOnAnEnd) {
            // The filter itself may never compute the function of that value.
            return Optional.empty();
        }
    }

    /** Returns the results for single values, or nothing unless each is known and is neither NULL nor NaN. */
    Optional<Points> apply(Points points) {
        if (points.sorted() instanceof DoubleColumn) {
            return Optional.empty();
        }
        try {
            Column values = points.sorted();
            for (Link link : links) {
                if (link.argumentType.isNullable() && !values.type().isNullable()) {
                    values = new NullableColumn(values, new boolean[values.size()]);
                }
                values = link.evaluator.evaluate(Block.of(values)).column(0);
            }
            return Points.of(values);
        } catch (PandoException failsOnAPoint) {
            return Optional.empty();
        }
    }

    private Optional<Range> apply(Link link, Range range) {
        DataType type = link.argumentType.nonNull();
        Value low = range.low() != null ? range.low() : Domain.end(type, false).orElse(null);
        Value high =
                range.high() != null ? range.high() : Domain.end(type, true).orElse(null);
        if (low == null || high == null || low.compareTo(high) > 0) {
            return Optional.empty();
        }
        Column lowColumn = low.toColumn(link.argumentType);
        if (low.compareTo(high) == 0) {
            return low.isOnlyOneOfItsRank()
                    ? evaluate(link, lowColumn).map(only -> Range.closed(only, only))
                    : Optional.empty();
        }
        Column highColumn = high.toColumn(link.argumentType);
        return switch (compiler.monotonicity(link.call, lowColumn, highColumn)) {
            case INCREASING -> image(link, lowColumn, highColumn);
            case DECREASING -> image(link, highColumn, lowColumn);
            case UNKNOWN -> Optional.empty();
        };
    }

    private static Optional<Range> image(Link link, Column givesLeast, Column givesGreatest) {
        return evaluate(link, givesLeast)
                .flatMap(low -> evaluate(link, givesGreatest).map(high -> Range.closed(low, high)));
    }

    private static Optional<Value> evaluate(Link link, Column argument) {
        Value result = Value.of(link.evaluator.evaluate(Block.of(argument)).column(0), 0);
        return result.isMissing() ? Optional.empty() : Optional.of(result);
    }

    private static Link link(Expression.Call call, ExpressionCompiler compiler) {
        Expression.Input input =
                new Expression.Input("value", variables(call).get(0).type());
        Expression.Call alone = new Expression.Call(
                call.function(),
                call.arguments().stream()
                        .map(argument -> argument instanceof Expression.Constant ? argument : input)
                        .toList(),
                call.type());
        return new Link(alone, input.type(), compiler.evaluator(List.of(alone), List.of(input.field())));
    }

    private static List<Expression> variables(Expression.Call call) {
        return call.arguments().stream()
                .filter(argument -> !(argument instanceof Expression.Constant))
                .toList();
    }
}
