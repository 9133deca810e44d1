package dev.pando.query.internal.syntax;

import dev.pando.query.internal.syntax.LiteralNode.StringLiteral;

/** What may stand in the parentheses of a {@link TypeNode}. */
public sealed interface TypeArgument
        permits TypeNode, TypeArgument.NamedElement, TypeArgument.Value, TypeArgument.EnumEntry {

    /** The {@code x Int8} of {@code Tuple(x Int8)}. */
    record NamedElement(String name, TypeNode type) implements TypeArgument {}

    /** The {@code 3} and {@code 'UTC'} of {@code DateTime64(3, 'UTC')}, and an enum's name that has no number. */
    record Value(LiteralNode literal) implements TypeArgument {}

    /** The {@code 'a' = 1} of {@code Enum8('a' = 1)}. */
    record EnumEntry(StringLiteral name, long value) implements TypeArgument {}
}
