package dev.pando.mergetree.internal.expiry;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.internal.definition.ColumnExpressions;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.DateTimeType;
import dev.pando.core.type.DateType;
import dev.pando.core.type.Field;
import dev.pando.core.type.Types;
import dev.pando.mergetree.internal.schema.TableSchema;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** When each row expires, in seconds since the epoch; never is infinity. */
final class DueTime {
    private static final Expression NEVER = Expression.Constant.of(Types.FLOAT64, Double.POSITIVE_INFINITY);
    private static final double DAY = 86_400;
    private static final double YEAR = 365.2425 * DAY;

    /** No length of a month and no change of the clocks takes a sum further than this from its estimate. */
    private static final double SLACK_SECONDS = 5 * DAY;

    private final ExpressionCompiler compiler;
    private final Expression seconds;

    DueTime(String expiry, Optional<String> condition, TableSchema schema) {
        this.compiler = schema.compiler();
        Expression time = compile(expiry, schema);
        if (!isTime(time)) {
            throw new PandoException(
                    ErrorCode.BAD_TTL_EXPRESSION,
                    "The TTL %s must be a date or a time, not %s".formatted(expiry, time.type()));
        }
        if (time.inputs().isEmpty()) {
            throw new PandoException(ErrorCode.BAD_ARGUMENTS, "The TTL %s depends on no column".formatted(expiry));
        }
        Expression due = secondsOf(time);
        // As in ClickHouse, the zero of a type stands for no time at all.
        Expression isSet = call("notEquals", time, new Expression.Constant(Column.ofDefault(time.type(), 1)));
        this.seconds = call(
                "if",
                condition.map(sql -> call("and", compile(sql, schema), isSet)).orElse(isSet),
                due,
                NEVER);
    }

    List<Field> inputs() {
        return seconds.inputs().stream().map(Expression.Input::field).toList();
    }

    /** Returns the times of the rows of blocks that have these columns. */
    Function<Block, double[]> over(List<Field> fields) {
        ExpressionCompiler.Evaluator evaluator = compiler.evaluator(List.of(seconds), fields);
        return rows -> ((DoubleColumn) evaluator.evaluate(rows).column(0).flat()).values();
    }

    private static Expression compile(String sql, TableSchema schema) {
        Expression expression = new ColumnExpressions(schema.definition(), schema.compiler()).compile(sql);
        Expression later = new ColumnExpressions(
                        schema.definition(),
                        schema.compiler().at(schema.definition().zone(), Instant.ofEpochSecond(1_234_567_891)))
                .compile(sql);
        if (!schema.compiler().isDeterministic(expression) || !later.equals(expression)) {
            throw new PandoException(ErrorCode.BAD_ARGUMENTS, "A TTL must be deterministic, unlike " + sql);
        }
        return expression;
    }

    /**
     * A sum or a conversion that overflows its type wraps around to an early time, which would expire rows that are
     * meant to stay. So each is also estimated in floats, from below, and the later of the two times counts.
     */
    private Expression secondsOf(Expression time) {
        Expression exact =
                compiler.cast(compiler.cast(compiler.cast(time, Types.dateTime64(0)), Types.INT64), Types.FLOAT64);
        if (!(time instanceof Expression.Call call)) {
            return exact;
        }
        List<Expression> arguments = call.arguments();
        if (call.function().equals("if") && isTime(arguments.get(1)) && isTime(arguments.get(2))) {
            return call("if", arguments.get(0), secondsOf(arguments.get(1)), secondsOf(arguments.get(2)));
        }
        return estimate(call).map(bound -> call("greatest", exact, bound)).orElse(exact);
    }

    private Optional<Expression> estimate(Expression.Call call) {
        List<Expression> times =
                call.arguments().stream().filter(DueTime::isTime).toList();
        if (times.size() != 1) {
            return Optional.empty();
        }
        Expression base = times.get(0);
        if (call.function().matches("to(Date|Date32|DateTime|DateTime64|Monday|StartOf(?!Interval).*)|CAST")) {
            return Optional.of(call("minus", secondsOf(base), number(YEAR + SLACK_SECONDS)));
        }
        return unitSeconds(call.function(), base.type().plain()).map(unit -> {
            Expression amount = call.arguments().get(call.arguments().get(0).equals(base) ? 1 : 0);
            Expression shift = call("multiply", compiler.cast(amount, Types.FLOAT64), number(unit));
            return call("minus", call("plus", secondsOf(base), shift), number(SLACK_SECONDS));
        });
    }

    private static Optional<Double> unitSeconds(String function, DataType base) {
        return Optional.ofNullable(
                switch (function) {
                    case "plus" -> base instanceof DateType ? DAY : 1.0;
                    case "addSeconds" -> 1.0;
                    case "addMinutes" -> 60.0;
                    case "addHours" -> 3600.0;
                    case "addDays" -> DAY;
                    case "addWeeks" -> 7 * DAY;
                    case "addMonths" -> YEAR / 12;
                    case "addQuarters" -> YEAR / 4;
                    case "addYears" -> YEAR;
                    default -> null;
                });
    }

    private static boolean isTime(Expression expression) {
        DataType type = expression.type().plain();
        return type instanceof DateType || type instanceof DateTimeType || type instanceof DateTime64Type;
    }

    private static Expression number(double value) {
        return Expression.Constant.of(Types.FLOAT64, value);
    }

    private Expression call(String function, Expression... arguments) {
        return compiler.call(function, List.of(arguments));
    }
}
