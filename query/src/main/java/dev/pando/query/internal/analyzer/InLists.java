package dev.pando.query.internal.analyzer;

import dev.pando.core.column.ArrayColumn;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.Expression.Constant;
import dev.pando.core.type.ArrayType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.TupleType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.Functions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Analyzes IN with a right side that is written out. */
record InLists(Functions functions) {
    /** Handles {@code value IN (elements)} and {@code value IN [elements]}. */
    Expression inList(Expression value, String constructor, List<Expression> elements) {
        int listDepth = 1
                + elements.stream()
                        .mapToInt(element -> depth(element.type()))
                        .max()
                        .orElse(0);
        // In (a, b) IN (1, 2), the right side is one value.
        boolean isOneValue = !elements.isEmpty() && listDepth <= depth(value.type());
        return among(value, isOneValue ? List.of(functions.call(constructor, elements)) : elements);
    }

    /** Handles any other right side: a tuple or an array of candidates, or one candidate. */
    Expression in(Expression value, Expression right) {
        if (depth(right.type()) <= depth(value.type())) {
            return among(value, List.of(right));
        }
        if (right.type().plain() instanceof TupleType tuple) {
            return among(
                    value,
                    IntStream.rangeClosed(1, tuple.elements().size())
                            .mapToObj(position ->
                                    functions.call("tupleElement", List.of(right, Constant.of(Types.UINT32, position))))
                            .toList());
        }
        return right instanceof Constant constant && constant.value() instanceof ArrayColumn array
                ? functions.in(value, array.elements())
                : functions.call("has", List.of(right, value));
    }

    private Expression among(Expression value, List<Expression> candidates) {
        List<Expression> matches = new ArrayList<>();
        matches.add(functions.in(
                value, candidates.stream().filter(Constant.class::isInstance).toList()));
        for (Expression candidate : candidates) {
            if (!(candidate instanceof Constant)) {
                Expression equal = functions.call("equals", List.of(value, candidate));
                matches.add(functions.call("ifNull", List.of(equal, Constant.of(Types.UINT8, 0))));
            }
        }
        return matches.size() == 1 ? matches.get(0) : functions.call("or", matches);
    }

    private static int depth(DataType type) {
        if (type.nonNull() instanceof TupleType tuple) {
            return 1 + tuple.elements().stream().mapToInt(InLists::depth).max().orElse(0);
        }
        return type.nonNull() instanceof ArrayType array ? 1 + depth(array.element()) : 0;
    }
}
