package dev.pando.query.internal.analyzer;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.expression.Expression;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.ExpressionNode.FunctionCall;
import dev.pando.query.internal.syntax.ExpressionNode.Identifier;
import dev.pando.query.internal.syntax.QueryNode;
import dev.pando.query.internal.syntax.SqlPrinter;
import java.util.List;
import java.util.Optional;

/** What surrounds an expression. The defaults are those of one that stands outside any query. */
interface ExpressionScope {
    Optional<Expression> column(Identifier name);

    /** Returns the definition of a name in the WITH clause of an enclosing query. */
    default Optional<ExpressionNode> inheritedAlias(String name) {
        return Optional.empty();
    }

    default PandoException unknown(Identifier name) {
        return new PandoException(ErrorCode.UNKNOWN_IDENTIFIER, "Unknown identifier " + SqlPrinter.print(name));
    }

    /** Returns the columns that an asterisk stands for, under their names. */
    default List<NamedExpression> expand(ExpressionNode.Asterisk asterisk, ExpressionAnalyzer analyzer) {
        throw new PandoException(ErrorCode.UNKNOWN_IDENTIFIER, "An asterisk needs a query around it");
    }

    /** Analyzes a call that needs more than its arguments in one row, such as an aggregate, and no other. */
    Optional<Expression> specialCall(FunctionCall call, ExpressionAnalyzer analyzer);

    /** Returns what stands for the result of a scalar function. */
    default Expression adopt(Expression call) {
        return call;
    }

    default Expression scalar(QueryNode query) {
        throw subqueryRefused();
    }

    default Expression in(Expression value, QueryNode query, boolean global) {
        throw subqueryRefused();
    }

    private static PandoException subqueryRefused() {
        return new PandoException(ErrorCode.BAD_ARGUMENTS, "This expression cannot contain a subquery");
    }
}
