package dev.pando.mergetree.internal.index;

import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import java.time.ZoneId;

/**
 * A condition that rows must meet.
 *
 * @param compiler the one that the condition was made with
 * @param zone that compiler's time zone
 */
public record Filter(Expression condition, ExpressionCompiler compiler, ZoneId zone) {}
