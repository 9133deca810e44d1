package dev.pando.query.internal.function.kernel;

import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.expression.Expression.Constant;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.NothingType;
import dev.pando.core.type.NullableType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.syntax.LiteralNode;
import dev.pando.query.internal.syntax.LiteralNode.NumberLiteral;
import dev.pando.query.internal.syntax.LiteralNode.StringLiteral;

/** Gives literals the narrowest type that holds them. */
public final class Literals {
    public static final Constant NULL = Constant.of(new NullableType(NothingType.NOTHING), null);

    private Literals() {}

    public static Constant constant(LiteralNode literal) {
        if (literal instanceof NumberLiteral number) {
            return number.isInteger()
                    ? integer(number.longValue(), number.isNegative())
                    : new Constant(new DoubleColumn(Types.FLOAT64, new double[] {number.doubleValue()}));
        }
        if (literal instanceof StringLiteral string) {
            byte[] bytes = string.bytes();
            return new Constant(new BytesColumn(Types.STRING, bytes, new int[] {0, bytes.length}, 1));
        }
        return literal instanceof LiteralNode.BooleanLiteral bool ? Constant.of(Types.BOOL, bool.value()) : NULL;
    }

    private static Constant integer(long value, boolean hasMinus) {
        boolean signed = hasMinus && value != 0;
        int bits = Long.SIZE - (signed ? Long.numberOfLeadingZeros(~value) - 1 : Long.numberOfLeadingZeros(value));
        return new Constant(new LongColumn(IntegerType.of(bits, signed), new long[] {value}));
    }
}
