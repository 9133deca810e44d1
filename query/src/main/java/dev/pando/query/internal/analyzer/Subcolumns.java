package dev.pando.query.internal.analyzer;

import dev.pando.core.internal.expression.Expression;
import dev.pando.core.type.ArrayType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.MapType;
import dev.pando.core.type.Representation;
import dev.pando.core.type.TupleType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.Functions;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Resolves dotted names, in which a column's name may be followed by a path into its values. */
final class Subcolumns {
    private Subcolumns() {}

    /** Tries the longest name first, since a column's own may have dots in it. */
    static Optional<Expression> resolve(
            List<String> parts, Functions functions, Function<String, Optional<Expression>> columns) {
        for (int length = parts.size(); length > 0; length--) {
            Optional<Expression> found = columns.apply(String.join(".", parts.subList(0, length)));
            for (String step : parts.subList(length, parts.size())) {
                found = found.flatMap(value -> step(value, step, functions));
            }
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    private static Optional<Expression> step(Expression value, String name, Functions functions) {
        DataType type = value.type().plain();
        DataType element = type instanceof ArrayType array ? array.element() : type;
        if (element instanceof TupleType tuple && tuple.names().contains(name)) {
            return Optional.of(
                    functions.call("tupleElement", List.of(value, Expression.Constant.of(Types.STRING, name))));
        }
        String function = switch (name) {
            case "size0" -> type.representation() == Representation.ARRAY ? "length" : null;
            case "keys" -> type instanceof MapType ? "mapKeys" : null;
            case "values" -> type instanceof MapType ? "mapValues" : null;
            case "null" -> type.isNullable() ? "isNull" : null;
            default -> null;
        };
        return function == null ? Optional.empty() : Optional.of(functions.call(function, List.of(value)));
    }
}
