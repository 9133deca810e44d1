package dev.pando.query.internal.operator;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.internal.sort.SortKey;
import dev.pando.core.type.DataType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.plan.Plan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values that WITH FILL steps through. The current one is a column of one row, which changes in place. */
final class FillSeries {
    private final Plan.Fill plan;
    private final ExpressionCompiler.@Nullable Evaluator calendar;
    private final long[] whole = new long[1];
    private final double[] fraction = new double[1];
    private final Column value;
    private final SortKey order;

    /** The value under the type of the key, which may be Nullable. */
    final Column current;

    private boolean isOver;

    FillSeries(Plan.Fill plan, DataType keyType, ExpressionCompiler compiler) {
        this.plan = plan;
        this.calendar = plan.step() instanceof Plan.Fill.Stride.Calendar step
                ? compiler.evaluator(List.of(step.next()), List.of(step.previous()))
                : null;
        DataType type = keyType.nonNull();
        this.value = type instanceof FloatType ? new DoubleColumn(type, fraction) : new LongColumn(type, whole);
        this.current = keyType.isNullable() ? new NullableColumn(value, new boolean[1]) : value;
        this.order = new SortKey(value, plan.key().descending(), false);
    }

    /** Starts at a row of a flat column that is not Nullable. */
    void start(Column values, int row) {
        if (values instanceof DoubleColumn doubles) {
            fraction[0] = doubles.values()[row];
        } else {
            whole[0] = ((LongColumn) values).values()[row];
        }
        isOver = false;
    }

    /** Compares the current value with one of a column that is not Nullable, in the direction of the sort. */
    int compareWith(Column values, int row) {
        return order.compare(0, values, row);
    }

    boolean hasValue() {
        return !isOver && (plan.to().isEmpty() || compareWith(plan.to().get(), 0) < 0);
    }

    /** Takes a step. The series ends where its type wraps around, or is too coarse for the step. */
    void advance() {
        int direction;
        if (plan.step() instanceof Plan.Fill.Stride.Fixed step && step.size() instanceof DoubleColumn size) {
            double next = fraction[0] + size.values()[0];
            next = value.type().equals(Types.FLOAT32) ? (float) next : next;
            direction = Double.compare(next, fraction[0]);
            fraction[0] = next;
        } else {
            long next = ((LongColumn)
                                    (calendar == null
                                            ? ((Plan.Fill.Stride.Fixed) plan.step()).size()
                                            : calendar.evaluate(Block.of(value))
                                                    .column(0)
                                                    .flat()))
                            .values()[0]
                    + (calendar == null ? whole[0] : 0);
            next = value.type() instanceof IntegerType integer ? integer.wrap(next) : next;
            direction = ((LongColumn) value).isUnsigned64()
                    ? Long.compareUnsigned(next, whole[0])
                    : Long.compare(next, whole[0]);
            whole[0] = next;
        }
        isOver = plan.key().descending() ? direction >= 0 : direction <= 0;
    }
}
