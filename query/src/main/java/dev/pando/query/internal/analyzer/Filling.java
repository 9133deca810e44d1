package dev.pando.query.internal.analyzer;

import static java.util.Objects.requireNonNull;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Column;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.IntervalType;
import dev.pando.core.type.Representation;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.Functions;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.plan.Plan;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.SelectNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** ORDER BY ... WITH FILL, analyzed: what makes the node that closes the gaps in sorted rows. */
record Filling(int position, Optional<Column> from, Optional<Column> to, Plan.Fill.Stride step) {
    static Filling of(SelectNode.OrderItem item, Expression key, int position, SelectScope scope) {
        SelectNode.Fill fill = requireNonNull(item.fill());
        DataType type = key.type().plain().nonNull();
        Functions functions = scope.analysis().functions;
        if (!(type instanceof IntegerType
                || type instanceof FloatType
                || Kinds.isDateOrTime(type)
                || (type instanceof DecimalType && type.representation() == Representation.LONG))) {
            throw invalid("WITH FILL needs a number, a date or a time, not " + key.type());
        }
        Function<@Nullable ExpressionNode, Optional<Column>> bound =
                node -> Optional.ofNullable(node).map(scope::analyze).map(value -> exactly(value, type, functions));
        Optional<Column> from = bound.apply(fill.from());
        Optional<Column> to = bound.apply(fill.to());
        if (from.isPresent() && to.isPresent() && from.get().compare(0, to.get(), 0) == (item.descending() ? -1 : 1)) {
            throw invalid("The TO of WITH FILL comes before its FROM");
        }
        Expression step = functions.constant(
                fill.step() == null
                        ? Expression.Constant.of(Types.INT64, item.descending() ? -1 : 1)
                        : scope.analyze(fill.step()));
        return new Filling(position, from, to, step(step, type, item.descending(), functions));
    }

    Plan apply(Plan sorted, List<Plan.Order> order) {
        return new Plan.Fill(
                sorted,
                order.subList(0, position).stream().map(Plan.Order::column).toList(),
                order.get(position),
                from,
                to,
                step);
    }

    private static Plan.Fill.Stride step(Expression step, DataType type, boolean descending, Functions functions) {
        boolean isInterval = step.type() instanceof IntervalType;
        if (isInterval && !Kinds.isDateOrTime(type)) {
            throw invalid("An INTERVAL is no STEP for " + type);
        }
        double size = ((DoubleColumn) functions
                        .constant(functions.cast(isInterval ? functions.cast(step, Types.INT64) : step, Types.FLOAT64))
                        .value())
                .values()[0];
        if (!(descending ? size < 0 : size > 0)) {
            throw invalid("The STEP of WITH FILL must be " + (descending ? "negative for DESC" : "positive"));
        }
        if (isInterval) {
            Expression.Input previous = new Expression.Input("previous", type);
            return new Plan.Fill.Stride.Calendar(
                    previous.field(), functions.cast(functions.call("plus", List.of(previous, step)), type));
        }
        DataType unit = type instanceof DateTime64Type time
                ? Types.decimal(18, time.scale())
                : type instanceof FloatType ? Types.FLOAT64 : type instanceof DecimalType ? type : Types.INT64;
        return new Plan.Fill.Stride.Fixed(exactly(step, unit, functions));
    }

    private static Column exactly(Expression value, DataType type, Functions functions) {
        Expression.Constant converted = functions.constant(functions.cast(value, type));
        if (type instanceof IntegerType && !functions.areEqual(converted, value)) {
            throw invalid("A value of WITH FILL does not fit " + type);
        }
        return converted.value().flat();
    }

    private static PandoException invalid(String reason) {
        return new PandoException(ErrorCode.INVALID_WITH_FILL_EXPRESSION, reason);
    }
}
