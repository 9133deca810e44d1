package dev.pando.core.internal.expression;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Field;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;

/**
 * Turns SQL into typed expressions, and those into code that runs over blocks. A compiler and all that it returns are
 * immutable and may be shared between threads.
 *
 * <p>A compiler has a time zone, for times whose type names none, and a fixed value for {@code now()}. Replicas that
 * record both with a change therefore compute the same bytes.
 */
public interface ExpressionCompiler {
    /** Returns a compiler like this one, with another time zone and another {@code now()}. */
    ExpressionCompiler at(ZoneId zone, Instant now);

    /** Resolves one expression over the given columns, and folds its constants. It has no subquery or aggregate. */
    Expression compile(String sql, List<Field> columns);

    /** Applies a scalar function, or fails as SQL would if it does not take these arguments. */
    Expression call(String function, List<Expression> arguments);

    /** Converts as CAST does. An expression that has the type is returned as it is. */
    Expression cast(Expression value, DataType type);

    /** Returns false if two evaluations over the same row may differ, as those of {@code rand()} do. */
    boolean isDeterministic(Expression expression);

    /**
     * Tells how a call whose arguments are all constant but one behaves while that one runs from {@code low} to {@code
     * high}, two one-row columns of its type that are neither NULL nor NaN. A function that wraps around, fails, or
     * gives NULL or NaN within the range is not monotonic there.
     */
    Monotonicity monotonicity(Expression.Call call, Column low, Column high);

    /** Returns code that computes {@code outputs} from blocks whose columns are {@code inputs}. */
    Evaluator evaluator(List<Expression> outputs, List<Field> inputs);

    /** Returns code that finds the rows for which {@code condition} is neither zero nor NULL. */
    RowFilter filter(Expression condition, List<Field> inputs);

    /**
     * Finds an aggregate function.
     *
     * @param function its name, with combinators and parameters, such as {@code quantileIf(0.5)}
     */
    AggregateFunction aggregate(String function, List<DataType> arguments);

    /** Resolves SQL that is one call of an aggregate function over the given columns. */
    AggregateCall compileAggregate(String sql, List<Field> columns);

    /** An aggregate function and what it is applied to. */
    record AggregateCall(AggregateFunction function, List<Expression> arguments) {}

    /** How a function's result moves as its argument grows. Equal results are allowed in either direction. */
    enum Monotonicity {
        INCREASING,
        DECREASING,
        UNKNOWN
    }

    /** Computes a column for each of a list of expressions. */
    interface Evaluator {
        Block evaluate(Block input);
    }

    /** Selects rows by a condition. */
    interface RowFilter {
        /** Writes the matching rows to {@code selected}, which has room for all, in order, and returns their number. */
        int select(Block input, int[] selected);

        /** Returns the matching rows. */
        default Block apply(Block input) {
            int[] selected = new int[input.rowCount()];
            int count = select(input, selected);
            return count == input.rowCount() ? input : input.take(selected, count);
        }
    }
}
