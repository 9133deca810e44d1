package dev.pando.internal.definition;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;

import dev.pando.query.internal.parser.SqlParser;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.SqlPrinter;
import java.util.ArrayList;
import java.util.List;

/** Follows a column's new name through a stored expression. */
final class Renaming {
    private Renaming() {}

    static String apply(String sql, String from, String to) {
        return SqlPrinter.print(apply(SqlParser.DEFAULT.expression(sql), from, to));
    }

    static ExpressionNode apply(ExpressionNode node, String from, String to) {
        if (node instanceof ExpressionNode.LambdaNode lambda
                && lambda.parameters().contains(from)) {
            return node;
        }
        if (node instanceof ExpressionNode.LambdaNode lambda
                && lambda.parameters().contains(to)
                && !node.mapChildren(child -> apply(child, from, to)).equals(node)) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "The new name %s would be taken for the parameter in %s".formatted(to, SqlPrinter.print(node)));
        }
        if (node instanceof ExpressionNode.Identifier identifier) {
            if (identifier.name().equals(from)) {
                return ExpressionNode.Identifier.of(to);
            }
            // The parts after the first may name an element of a tuple.
            List<String> parts = new ArrayList<>(identifier.parts());
            parts.set(0, parts.get(0).equals(from) ? to : parts.get(0));
            return new ExpressionNode.Identifier(parts);
        }
        return node.mapChildren(child -> apply(child, from, to));
    }
}
