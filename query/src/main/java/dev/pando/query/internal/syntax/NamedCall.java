package dev.pando.query.internal.syntax;

import java.util.List;

/** An engine, a codec or an index type: a name whose parentheses may be left out when it has no arguments. */
public record NamedCall(String name, List<ExpressionNode> arguments) {
    public NamedCall {
        arguments = List.copyOf(arguments);
    }
}
