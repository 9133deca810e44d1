package dev.pando.query.internal.analyzer;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.Expression.Constant;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.DateTimeType;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.IntervalType;
import dev.pando.core.type.StringType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.plan.Plan;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.ExpressionNode.FunctionCall;
import dev.pando.query.internal.syntax.ExpressionNode.Subquery;
import dev.pando.query.internal.syntax.LiteralNode;
import dev.pando.query.internal.syntax.LiteralNode.NumberLiteral;
import dev.pando.query.internal.syntax.LiteralNode.StringLiteral;
import dev.pando.query.internal.syntax.QueryNode;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Runs the subqueries of an expression, and writes their results as SQL that means the same in every time zone. */
record Inliner(Analysis analysis, QueryScope scope) {
    private static final List<String> IN_FUNCTIONS = List.of("in", "notIn", "globalIn", "globalNotIn");

    /** The result becomes part of a stored expression, which every replica parses. */
    private static final int MAX_SET_ROWS = 50_000;

    ExpressionNode inline(ExpressionNode node) {
        if (node instanceof Subquery || (node instanceof FunctionCall call && call.is("exists"))) {
            return typed(analysis.functions.constant(
                    SelectScope.detached(analysis, scope).analyze(node)));
        }
        if (node instanceof FunctionCall call) {
            if (IN_FUNCTIONS.contains(call.name())
                    && call.arguments().size() == 2
                    && call.arguments().get(1) instanceof Subquery subquery) {
                return FunctionCall.of(call.name(), inline(call.arguments().get(0)), set(subquery.query()));
            }
            Optional<Constant> value = new SessionFunctions(analysis, scope.context())
                    .evaluate(call, SelectScope.detached(analysis, scope)::analyze);
            if (value.isPresent()) {
                return typed(value.get());
            }
        }
        return node.mapChildren(this::inline);
    }

    private ExpressionNode set(QueryNode query) {
        Plan plan = analysis.asOneColumn(analysis.query(query, scope));
        Plan distinct = Plan.LimitBy.distinct(plan, List.of(plan.fields().get(0).name()));
        Column values = analysis.run(new Plan.Limit(distinct, 0, MAX_SET_ROWS + 1, List.of()))
                .flat();
        if (values.size() > MAX_SET_ROWS) {
            throw new PandoException(
                    ErrorCode.TOO_MANY_ROWS,
                    "The subquery of a mutation's IN has over %d different values".formatted(MAX_SET_ROWS));
        }
        return FunctionCall.of("array", literals(values, 0, values.size()));
    }

    private ExpressionNode typed(Constant constant) {
        return cast(literal(constant.value(), 0), constant.type());
    }

    private List<ExpressionNode> literals(Column values, int from, int to) {
        return IntStream.range(from, to).mapToObj(row -> literal(values, row)).toList();
    }

    /** Returns SQL for a value of a flat column. An integer or a string is left to find its own type. */
    private ExpressionNode literal(Column values, int row) {
        DataType type = values.type();
        if (values instanceof NullableColumn nullable) {
            return nullable.isNull(row) ? new LiteralNode.NullLiteral() : literal(nullable.values(), row);
        }
        if (values instanceof TupleColumn tuple) {
            return FunctionCall.of(
                    "tuple",
                    tuple.elements().stream()
                            .map(element -> literal(element, row))
                            .toList());
        }
        if (values instanceof ArrayColumn array) {
            Column elements = array.elements();
            List<ExpressionNode> typed = literals(elements, array.offsets()[row], array.offsets()[row + 1]).stream()
                    .map(element -> cast(element, elements.type()))
                    .toList();
            return cast(FunctionCall.of("array", typed), type);
        }
        ExpressionNode bare = bare(values, row);
        return type instanceof IntegerType || type instanceof StringType ? bare : cast(bare, type);
    }

    private ExpressionNode bare(Column values, int row) {
        DataType type = values.type();
        if (values instanceof BytesColumn bytes) {
            return StringLiteral.of(bytes.toBytes(row));
        }
        if (values instanceof DoubleColumn doubles) {
            return NumberLiteral.ofDouble(doubles.values()[row]);
        }
        if (values instanceof LongColumn longs && type instanceof DateTime64Type time) {
            String seconds =
                    BigDecimal.valueOf(longs.values()[row], time.scale()).toPlainString();
            return cast(StringLiteral.of(seconds), Types.decimal(DecimalType.MAX_PRECISION, time.scale()));
        }
        if (values instanceof LongColumn longs
                && (type instanceof IntegerType || type instanceof DateTimeType || type instanceof IntervalType)) {
            long value = longs.values()[row];
            return longs.isUnsigned64() ? NumberLiteral.ofUnsigned(value) : NumberLiteral.of(value);
        }
        Expression text = analysis.functions.cast(new Constant(values.slice(row, row + 1)), Types.STRING);
        return bare(analysis.functions.constant(text).value(), 0);
    }

    private static ExpressionNode cast(ExpressionNode value, DataType type) {
        return FunctionCall.of("CAST", value, StringLiteral.of(type.toString()));
    }
}
