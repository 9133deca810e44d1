package dev.pando.query.internal.analyzer;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.type.Field;
import dev.pando.query.internal.aggregate.AggregateFunctions;
import dev.pando.query.internal.function.Functions;
import dev.pando.query.internal.syntax.ExpressionNode.FunctionCall;
import dev.pando.query.internal.syntax.ExpressionNode.Identifier;
import java.util.List;
import java.util.Optional;

/** The scope of an expression over one row, such as a key or a column's default. */
record RowScope(List<Field> columns, Functions functions) implements ExpressionScope {
    @Override
    public Optional<Expression> column(Identifier name) {
        return Subcolumns.resolve(name.parts(), functions, column -> {
            int position = Field.indexOf(columns, column);
            return position < 0 ? Optional.empty() : Optional.of(Expression.Input.of(columns.get(position)));
        });
    }

    @Override
    public Optional<Expression> specialCall(FunctionCall call, ExpressionAnalyzer analyzer) {
        if (call.is("arrayJoin")) {
            throw new PandoException(ErrorCode.ILLEGAL_COLUMN, "arrayJoin cannot be used outside a SELECT");
        }

        if (!functions.exists(call.name()) && AggregateFunctions.exists(call.name())) {
            throw new PandoException(
                    ErrorCode.ILLEGAL_AGGREGATION,
                    "The aggregate function %s cannot be used here".formatted(call.name()));
        }
        return Optional.empty();
    }
}
