package dev.pando.mergetree.internal.schema;

import dev.pando.core.column.ArrayColumn;
import dev.pando.core.type.AggregateFunctionType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.DateTimeType;
import dev.pando.core.type.DateType;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.EnumType;
import dev.pando.core.type.FixedStringType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.IpType;
import dev.pando.core.type.Representation;
import dev.pando.core.type.StringType;
import dev.pando.core.type.TupleType;
import java.math.BigInteger;
import java.util.stream.IntStream;

/** What a change of a column's type does to the values that are stored already. */
final class Conversions {
    /** At this scale, DateTime64 ends before the other types of time do. */
    private static final int NANOSECOND_SCALE = 9;

    private Conversions() {}

    /** Returns whether every value stays the same in memory, in meaning and in order. */
    static boolean keepsValues(DataType from, DataType to) {
        return from.plain().equals(to.plain())
                || (from.isNullable() == to.isNullable()
                        && from.nonNull() instanceof EnumType before
                        && to.nonNull() instanceof EnumType after
                        && before.bits() == after.bits()
                        && after.elements().containsAll(before.elements()));
    }

    /** Returns whether both are integers, and the second holds every value of the first. */
    static boolean widens(DataType from, DataType to) {
        return from instanceof IntegerType before
                && to instanceof IntegerType after
                && before.bits() < after.bits()
                && (after.isSigned() || !before.isSigned());
    }

    /** Returns whether CAST between two plain types succeeds on every value, so that it may wait until a read. */
    static boolean neverFails(DataType from, DataType to) {
        if (from.equals(to)) {
            return true;
        }
        if (from.isNullable() || to.isNullable()) {
            return to.isNullable() && neverFails(from.nonNull(), to.nonNull());
        }
        if (to == StringType.STRING) {
            return !(from instanceof AggregateFunctionType);
        }
        if (from.representation() == Representation.ARRAY && to.representation() == Representation.ARRAY) {
            return neverFails(ArrayColumn.elementType(from), ArrayColumn.elementType(to));
        }
        if (from instanceof TupleType before && to instanceof TupleType after) {
            return before.elements().size() == after.elements().size()
                    && (before.names().isEmpty()
                            || after.names().isEmpty()
                            || before.names().equals(after.names()))
                    && IntStream.range(0, before.elements().size())
                            .allMatch(i -> neverFails(
                                    before.elements().get(i), after.elements().get(i)));
        }
        return scalarNeverFails(from, to);
    }

    private static boolean scalarNeverFails(DataType from, DataType to) {
        if (to instanceof IntegerType) {
            return from instanceof IntegerType
                    || from instanceof EnumType
                    || from instanceof DateType
                    || from instanceof DateTimeType
                    || (from == IpType.IPV4 && to == IntegerType.UINT32);
        }
        if (to instanceof FloatType) {
            return from instanceof IntegerType || from instanceof FloatType || from instanceof DecimalType;
        }
        if (to instanceof DecimalType decimal) {
            return wholeDigits(from) <= decimal.precision() - decimal.scale();
        }
        if (to instanceof DateType || to instanceof DateTimeType) {
            return from instanceof IntegerType || isTime(from);
        }
        if (to instanceof DateTime64Type time) {
            return from == DateType.DATE
                    || from instanceof DateTimeType
                    || (from instanceof DateTime64Type before && before.scale() >= time.scale())
                    || (isTime(from) && time.scale() < NANOSECOND_SCALE);
        }
        if (to instanceof EnumType after) {
            return from instanceof EnumType before && after.elements().containsAll(before.elements());
        }
        if (to instanceof FixedStringType after) {
            return from instanceof FixedStringType before && before.length() <= after.length();
        }
        return (to == IpType.IPV6 && from == IpType.IPV4) || (to == IpType.IPV4 && from == IntegerType.UINT32);
    }

    private static boolean isTime(DataType type) {
        return type instanceof DateType || type instanceof DateTimeType || type instanceof DateTime64Type;
    }

    /** Returns how many digits a value can have before the point. */
    private static int wholeDigits(DataType type) {
        if (type instanceof IntegerType integer) {
            return BigInteger.ONE
                    .shiftLeft(integer.bits() - (integer.isSigned() ? 1 : 0))
                    .toString()
                    .length();
        }
        return type instanceof DecimalType decimal ? decimal.precision() - decimal.scale() : Integer.MAX_VALUE;
    }
}
