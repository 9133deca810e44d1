package dev.pando.mergetree.internal.index;

import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.mergetree.internal.schema.TableSchema;
import java.time.ZoneId;

/**
 * A condition that rows must meet.
 *
 * @param compiler the one that the condition was made with
 * @param zone that compiler's time zone
 */
public record Filter(Expression condition, ExpressionCompiler compiler, ZoneId zone) {
    /** Returns whether an expression means to the table what it means here, though their time zones may differ. */
    boolean agreesWith(TableSchema schema, Expression expression) {
        return expression instanceof Expression.Input
                || zone.normalized().equals(schema.definition().zone().normalized())
                || !involvesTime(expression);
    }

    private static boolean involvesTime(Expression expression) {
        // By name, so as to see a time at any depth of an array or a tuple.
        return expression.type().toString().contains("Date")
                || expression.children().stream().anyMatch(Filter::involvesTime);
    }
}
