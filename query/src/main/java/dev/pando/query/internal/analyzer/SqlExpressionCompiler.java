package dev.pando.query.internal.analyzer;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Column;
import dev.pando.core.internal.expression.AggregateFunction;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.internal.seam.Scheduler;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Field;
import dev.pando.query.internal.aggregate.AggregateFunctions;
import dev.pando.query.internal.function.Functions;
import dev.pando.query.internal.parser.SqlParser;
import dev.pando.query.internal.syntax.ExpressionNode;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;

/** Compiles expressions that stand outside a query: keys, defaults, and those of mutations. */
public final class SqlExpressionCompiler implements ExpressionCompiler {
    /** A mutation's text holds the results of its subqueries, so it may be longer than any statement. */
    private static final SqlParser PARSER = SqlParser.DEFAULT.withMaxBytes(Integer.MAX_VALUE);

    private final Functions functions;

    public SqlExpressionCompiler(ZoneId zone, Instant now, Scheduler scheduler) {
        this.functions = new Functions(zone, now, scheduler);
    }

    /** Returns the scalar functions, under this compiler's time zone and {@code now()}. */
    public Functions functions() {
        return functions;
    }

    @Override
    public SqlExpressionCompiler at(ZoneId zone, Instant now) {
        return new SqlExpressionCompiler(zone, now, functions.scheduler());
    }

    @Override
    public Expression compile(String sql, List<Field> columns) {
        return compile(PARSER.expression(sql), columns);
    }

    /** As {@link #compile(String, List)}, for an expression that is already parsed. */
    public Expression compile(ExpressionNode expression, List<Field> columns) {
        return new ExpressionAnalyzer(functions, new RowScope(columns, functions), Aliases.in(expression), new Budget())
                .analyze(expression);
    }

    @Override
    public Expression call(String function, List<Expression> arguments) {
        return functions.call(function, arguments);
    }

    @Override
    public Expression cast(Expression value, DataType type) {
        return functions.cast(value, type);
    }

    @Override
    public boolean isDeterministic(Expression expression) {
        return functions.isDeterministic(expression);
    }

    @Override
    public Monotonicity monotonicity(Expression.Call call, Column low, Column high) {
        return functions.monotonicity(call, low, high);
    }

    @Override
    public Evaluator evaluator(List<Expression> outputs, List<Field> inputs) {
        return functions.evaluator(outputs, inputs);
    }

    @Override
    public RowFilter filter(Expression condition, List<Field> inputs) {
        return functions.filter(condition, inputs);
    }

    @Override
    public AggregateFunction aggregate(String function, List<DataType> arguments) {
        // The name and its parameters have the shape of a call, unless there are none.
        if (PARSER.expression(function) instanceof ExpressionNode.FunctionCall call) {
            return AggregateFunctions.resolve(call.name(), constants(call.arguments()), arguments);
        }
        return AggregateFunctions.resolve(function, List.of(), arguments);
    }

    @Override
    public AggregateCall compileAggregate(String sql, List<Field> columns) {
        if (!(PARSER.expression(sql) instanceof ExpressionNode.FunctionCall call)
                || !AggregateFunctions.exists(call.name())) {
            throw new PandoException(ErrorCode.NOT_AN_AGGREGATE, sql + " is not one call of an aggregate function");
        }
        List<Expression> arguments = call.arguments().stream()
                .map(argument -> compile(argument, columns))
                .toList();
        return new AggregateCall(
                AggregateFunctions.resolve(
                        call.name() + (call.distinct() ? "Distinct" : ""),
                        constants(call.parameters()),
                        arguments.stream().map(Expression::type).toList()),
                arguments);
    }

    private List<Expression.Constant> constants(List<ExpressionNode> nodes) {
        return nodes.stream()
                .map(node -> functions.constant(compile(node, List.of())))
                .toList();
    }
}
