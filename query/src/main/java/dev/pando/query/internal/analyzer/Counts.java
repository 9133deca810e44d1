package dev.pando.query.internal.analyzer;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.failure.Unsupported;
import java.math.BigDecimal;

/** Numbers of rows, which SQL gives as UInt64 and plans hold as longs that stop at the greatest. */
final class Counts {
    private Counts() {}

    /** Returns the bits of a constant's value as a UInt64. */
    static long of(Expression.Constant constant, String what) {
        Object value = constant.value().get(0);
        if (!(value instanceof Number number) || !Double.isFinite(number.doubleValue())) {
            throw new PandoException(
                    ErrorCode.ILLEGAL_TYPE_OF_ARGUMENT, "%s must be a number, not %s".formatted(what, value));
        }
        BigDecimal exact = new BigDecimal(number.toString());
        if (exact.signum() < 0
                || exact.stripTrailingZeros().scale() > 0
                || exact.toBigInteger().bitLength() > Long.SIZE) {
            throw Unsupported.feature("%s that is not a UInt64, such as %s,".formatted(what, value));
        }
        return exact.longValue();
    }

    static long saturated(long unsigned) {
        return unsigned < 0 ? Long.MAX_VALUE : unsigned;
    }

    static long sum(long first, long second) {
        return saturated(first + second);
    }
}
