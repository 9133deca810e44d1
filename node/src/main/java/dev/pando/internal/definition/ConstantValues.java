package dev.pando.internal.definition;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.expression.Expression;
import dev.pando.query.internal.QueryEngine;
import dev.pando.query.internal.analyzer.SqlExpressionCompiler;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.SqlPrinter;
import java.util.List;

/** Computes the constant expressions that statements have in place of names and values. */
public record ConstantValues(QueryEngine queries, QueryContext context) {
    public Expression.Constant evaluate(ExpressionNode node) {
        SqlExpressionCompiler compiler = queries.compiler(context);
        Expression expression = compiler.compile(standAlone(node), List.of());
        return new Expression.Constant(
                compiler.evaluator(List.of(expression), List.of())
                        .evaluate(new Block(List.of(), 1))
                        .column(0),
                expression.type());
    }

    /** Returns the expression with what only this statement knows, subqueries and the current database, written out. */
    public ExpressionNode standAlone(ExpressionNode node) {
        return queries.inlineSubqueries(node, context);
    }

    /** Reads a bare name, or else a constant string. */
    String name(ExpressionNode node) {
        return node instanceof ExpressionNode.Identifier identifier ? identifier.name() : text(node);
    }

    String text(ExpressionNode node) {
        if (!(node instanceof ExpressionNode.Identifier) && evaluate(node).value() instanceof BytesColumn string) {
            return string.toText(0);
        }
        throw new PandoException(
                ErrorCode.BAD_ARGUMENTS, "The engine needs a string in place of " + SqlPrinter.print(node));
    }
}
