package dev.pando.query.internal.analyzer;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.failure.Unsupported;
import dev.pando.core.type.Field;
import dev.pando.query.internal.function.Functions;
import dev.pando.query.internal.parser.SqlParser;
import dev.pando.query.internal.syntax.ColumnDeclaration;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.TableReference;
import java.util.ArrayList;
import java.util.List;

/** A call of a table function, with the means to read its arguments. */
public final class TableCall {
    private final TableReference.TableFunction function;
    private final SelectScope scope;

    TableCall(TableReference.TableFunction function, SelectScope scope) {
        this.function = function;
        this.scope = scope;
    }

    public String name() {
        return function.name();
    }

    public List<ExpressionNode> arguments() {
        return function.arguments();
    }

    public QueryContext context() {
        return scope.query().context();
    }

    public void requireArguments(int least, int most, String form) {
        if (arguments().size() < least || arguments().size() > most) {
            throw new PandoException(
                    ErrorCode.NUMBER_OF_ARGUMENTS_DOESNT_MATCH,
                    "The table function is written %s(%s)".formatted(name(), form));
        }
    }

    /** Returns an argument that is a constant string, or a bare name. */
    public String text(int position) {
        return arguments().get(position) instanceof ExpressionNode.Identifier name
                ? name.name()
                : bytes(position).toText(0);
    }

    /** Returns an argument that is a constant string, as a column of one row. */
    public BytesColumn bytes(int position) {
        if (constant(position).value() instanceof BytesColumn text) {
            return text;
        }
        throw new PandoException(
                ErrorCode.BAD_ARGUMENTS, "Argument %d of %s must be a string".formatted(position + 1, name()));
    }

    /** Returns the columns that an argument such as {@code 'a UInt8, b String'} declares. */
    public static List<Field> structure(String declarations) {
        List<Field> columns = new ArrayList<>();
        for (ColumnDeclaration column : SqlParser.DEFAULT.columns(declarations)) {
            if (column.type() == null || column.defaultValue() != null) {
                throw Unsupported.feature("A default in the structure of a table function");
            }
            if (Field.indexOf(columns, column.name()) >= 0) {
                throw new PandoException(
                        ErrorCode.DUPLICATE_COLUMN, "The structure names column %s twice".formatted(column.name()));
            }
            columns.add(new Field(column.name(), TypeResolver.resolve(column.type())));
        }
        return columns;
    }

    Expression.Constant constant(int position) {
        return scope.analysis().functions.constant(scope.analyze(arguments().get(position)));
    }

    Functions functions() {
        return scope.analysis().functions;
    }
}
