package dev.pando.query.internal.function.number;

import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.LongColumn;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.Representation;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Operands;
import dev.pando.query.internal.function.kernel.Unscaled;
import dev.pando.query.internal.function.kernel.Vectors;
import dev.pando.query.internal.function.number.ArithmeticFunctions.Operator;
import java.math.BigInteger;
import java.util.function.BinaryOperator;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** Exact arithmetic on decimals, and on a decimal with an integer. A result must fit the wider operand's width. */
final class DecimalArithmetic {
    private DecimalArithmetic() {}

    static Binding bind(Operator operator, DataType left, DataType right) {
        Binding checked = checked(operator, left, right);
        boolean needsNoRescaling = operator == Operator.MULTIPLY || Kinds.scale(left) == Kinds.scale(right);
        return needsNoRescaling && checked.type().representation() == Representation.LONG
                ? checked.preferring(operands -> withoutChecks(operator, checked.type(), operands))
                : checked;
    }

    /** Returns null unless the operands are so small that no result can overflow. */
    private static @Nullable Column withoutChecks(Operator operator, DataType type, Operands operands) {
        int left = Vectors.magnitudeBits((LongColumn) operands.values(0));
        int right = Vectors.magnitudeBits((LongColumn) operands.values(1));
        int bits = operator == Operator.MULTIPLY ? left + right : Math.max(left, right) + 1;
        return bits < Kinds.storage(type).bits() - 1
                ? new LongColumn(
                        type,
                        ArithmeticFunctions.longs(operator, operands.longs(0), operands.longs(1), operands.rows()))
                : null;
    }

    private static Binding checked(Operator operator, DataType left, DataType right) {
        int leftScale = Kinds.scale(left);
        int rightScale = Kinds.scale(right);
        if (operator == Operator.MULTIPLY) {
            return combine(
                    resultType(left, right, leftScale + rightScale), 0, 0, Unscaled::multiply, BigInteger::multiply);
        }
        int scale = Math.max(leftScale, rightScale);
        DataType type = resultType(left, right, scale);
        return operator == Operator.PLUS
                ? combine(type, scale - leftScale, scale - rightScale, Unscaled::add, BigInteger::add)
                : combine(
                        type,
                        scale - leftScale,
                        scale - rightScale,
                        (a, b) -> Unscaled.add(a, -b),
                        BigInteger::subtract);
    }

    /** A quotient has the scale of the dividend, or of the divisor if the dividend is an integer. */
    static Binding divide(DataType left, DataType right) {
        int scale = Kinds.scale(left instanceof DecimalType ? left : right);
        return quotient(resultType(left, right, scale), left, right, false);
    }

    static Binding quotient(DataType type, DataType left, DataType right, boolean orZero) {
        int digits = Kinds.scale(type) + Kinds.scale(right) - Kinds.scale(left);
        return combine(
                type,
                Math.max(digits, 0),
                Math.max(-digits, 0),
                (a, b) -> b == 0 ? DivisionFunctions.byZero(orZero) : a / b,
                (a, b) -> b.signum() == 0 ? BigInteger.valueOf(DivisionFunctions.byZero(orZero)) : a.divide(b));
    }

    static Binding remainder(DataType left, DataType right, boolean orZero) {
        int scale = Math.max(Kinds.scale(left), Kinds.scale(right));
        return combine(
                resultType(left, right, scale),
                scale - Kinds.scale(left),
                scale - Kinds.scale(right),
                (a, b) -> b == 0 ? DivisionFunctions.byZero(orZero) : a % b,
                (a, b) -> b.signum() == 0 ? BigInteger.valueOf(DivisionFunctions.byZero(orZero)) : a.remainder(b));
    }

    private static DataType resultType(DataType left, DataType right, int scale) {
        if (left instanceof DecimalType && right instanceof DecimalType) {
            return Kinds.decimal(Math.max(Kinds.bits(left), Kinds.bits(right)), scale);
        }
        return left instanceof DecimalType ? left : right;
    }

    /** Adds digits to each operand, then applies {@code small}, or {@code big} where a long is too small. */
    private static Binding combine(
            DataType type, int leftDigits, int rightDigits, LongBinaryOperator small, BinaryOperator<BigInteger> big) {
        return Binding.fallible(type, operands -> {
            Column left = operands.values(0);
            Column right = operands.values(1);
            int leftMask = operands.mask(0);
            int rightMask = operands.mask(1);
            ColumnBuilder results = ColumnBuilder.of(type, operands.rows());
            for (int row = 0; row < operands.rows(); row++) {
                long a = Unscaled.rescale(Unscaled.small(left, row & leftMask), leftDigits);
                long b = Unscaled.rescale(Unscaled.small(right, row & rightMask), rightDigits);
                long result = a == Unscaled.TOO_LARGE || b == Unscaled.TOO_LARGE
                        ? Unscaled.TOO_LARGE
                        : small.applyAsLong(a, b);
                if (result == Unscaled.TOO_LARGE) {
                    Unscaled.append(
                            results,
                            big.apply(
                                    Unscaled.rescale(Unscaled.big(left, row & leftMask), leftDigits),
                                    Unscaled.rescale(Unscaled.big(right, row & rightMask), rightDigits)));
                } else {
                    Unscaled.append(results, result);
                }
            }
            return results.build();
        });
    }
}
