package dev.pando.internal.statement;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.type.DataType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.Representation;
import dev.pando.core.type.StringType;
import dev.pando.core.type.TupleType;
import dev.pando.internal.definition.ConstantValues;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.parser.LocatedExpression;
import dev.pando.query.internal.parser.SqlParser;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.LiteralNode;
import dev.pando.query.internal.syntax.SqlPrinter;
import dev.pando.query.internal.value.ValueParser;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/**
 * Computes the values of {@code INSERT ... VALUES} that are no plain literals of their column's type. A literal or a
 * parameter must fit its column exactly; an expression is converted as CAST converts it.
 */
record InsertedValues(Parameters parameters, ConstantValues constants) implements FormatContext.ValueExpressions {
    @Override
    public Optional<Column> evaluate(byte[] text, int from, int to, DataType type) {
        String sql = new String(text, from, to - from, UTF_8);
        if (sql.equals("?")) {
            return Optional.ofNullable(parameters.next()).map(value -> fromParameter(value, type));
        }
        LocatedExpression parsed = parameters.parser().expressionAt(text, from, to);
        if (!SqlParser.DEFAULT.nextStatement(text, parsed.end(), to).isEmpty()) {
            throw new PandoException(ErrorCode.SYNTAX_ERROR, "A comma is missing in " + sql);
        }
        return fromSyntax(parsed.expression(), type);
    }

    private Column fromParameter(Object value, DataType type) {
        try {
            return Column.of(type, new Object[] {value});
        } catch (PandoException e) {
            if (e.code() != ErrorCode.TYPE_MISMATCH) {
                throw e;
            }
            return fromSyntax(Parameters.toSyntax(value), type).orElseThrow();
        }
    }

    private Optional<Column> fromSyntax(ExpressionNode node, DataType type) {
        if (node instanceof LiteralNode.StringLiteral string) {
            return Optional.of(parse(string.bytes(), type));
        }
        if (node instanceof LiteralNode.NumberLiteral number
                && type.nonNull() instanceof IntegerType
                && Double.isFinite(number.doubleValue())) {
            return Optional.of(integer(number, type));
        }
        if (node instanceof LiteralNode.NumberLiteral number && !(type.nonNull() instanceof StringType)) {
            return Optional.of(parse(number.text().getBytes(UTF_8), type));
        }
        Expression.Constant value = constants.evaluate(node);
        if (value.value().isNull(0)) {
            return Optional.empty();
        }
        if (isCompositeLiteral(node)) {
            // Its elements are literals too, which a cast would wrap around.
            return Optional.of(parse(SqlPrinter.print(node).getBytes(UTF_8), type));
        }
        requireLiteralsFit(node, type);
        ExpressionCompiler compiler = constants.queries().compiler(constants.context());
        return Optional.of(compiler.evaluator(List.of(compiler.cast(value, type)), List.of())
                .evaluate(new Block(List.of(), 1))
                .column(0));
    }

    private Column integer(LiteralNode.NumberLiteral number, DataType type) {
        try {
            return Column.of(type, new BigDecimal(number.text()));
        } catch (NumberFormatException exponentTooLong) {
            return parse(number.text().getBytes(UTF_8), type);
        }
    }

    /** Fails for an integer inside an array, tuple or map that a cast would wrap around. */
    private void requireLiteralsFit(ExpressionNode node, DataType type) {
        DataType target = type.plain().nonNull();
        if (node instanceof LiteralNode.NumberLiteral number && target instanceof IntegerType) {
            integer(number, target);
        } else if (node instanceof ExpressionNode.FunctionCall call
                && (call.is("array") || call.is("tuple") || call.is("map"))) {
            DataType element = !call.is("tuple") && target.representation() == Representation.ARRAY
                    ? ArrayColumn.elementType(target)
                    : target;
            // The arguments of a map are the elements of its pairs, over and over.
            List<DataType> types =
                    !call.is("array") && element instanceof TupleType tuple ? tuple.elements() : List.of(element);
            for (int i = 0; i < call.arguments().size(); i++) {
                requireLiteralsFit(call.arguments().get(i), types.get(i % types.size()));
            }
        }
    }

    private static boolean isCompositeLiteral(ExpressionNode node) {
        return node instanceof ExpressionNode.FunctionCall call
                && call.is("array")
                && call.arguments().stream()
                        .allMatch(
                                element -> element instanceof LiteralNode.NumberLiteral || isCompositeLiteral(element));
    }

    private Column parse(byte[] text, DataType type) {
        ColumnBuilder value = ColumnBuilder.of(type, 1);
        if (!ValueParser.plain(type, constants.context().zone(), ValueParser.Mode.STRICT)
                .parse(text, 0, text.length, value)) {
            throw ValueParser.failure(type, text, 0, text.length);
        }
        return value.build();
    }
}
