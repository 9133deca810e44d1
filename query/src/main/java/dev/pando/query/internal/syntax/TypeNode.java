package dev.pando.query.internal.syntax;

import java.util.List;

/**
 * A type as written. The function in {@code AggregateFunction(quantile(0.5), UInt64)} has the same shape, so it is a
 * {@code TypeNode} too. A name of several words, such as {@code DOUBLE PRECISION}, is upper case with single spaces.
 */
public record TypeNode(String name, List<TypeArgument> arguments) implements TypeArgument {
    public TypeNode {
        arguments = List.copyOf(arguments);
    }

    public static TypeNode of(String name, TypeArgument... arguments) {
        return new TypeNode(name, List.of(arguments));
    }
}
