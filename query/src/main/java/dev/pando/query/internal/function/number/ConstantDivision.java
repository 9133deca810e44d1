package dev.pando.query.internal.function.number;

import dev.pando.core.column.LongColumn;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Vectors;

/** Divides by a constant through a multiplication, which is exact while both sides are small and not negative. */
final class ConstantDivision {
    private ConstantDivision() {}

    /** Returns the binding, with a quicker kernel for the blocks that allow it. A divisor of 0 stands for no constant. */
    static Binding speedUp(Binding general, long divisor, boolean givesRemainder) {
        if (divisor < 2 || divisor > Integer.MAX_VALUE) {
            return general;
        }
        return general.preferring(operands -> operands.raw(0) instanceof LongColumn dividends
                        && Vectors.unionOfBits(dividends) >>> Integer.SIZE == 0
                ? new LongColumn(general.type(), divide(dividends.values(), operands.rows(), divisor, givesRemainder))
                : null);
    }

    private static long[] divide(long[] values, int rows, long divisor, boolean givesRemainder) {
        // 2^63 / divisor, rounded up. That adds less than 1 / divisor to a quotient of a 32-bit value.
        long reciprocal = Long.MAX_VALUE / divisor + 1;
        long[] results = new long[rows];
        for (int row = 0; row < rows; row++) {
            long quotient = Math.multiplyHigh(values[row] << 1, reciprocal);
            results[row] = givesRemainder ? values[row] - quotient * divisor : quotient;
        }
        return results;
    }
}
