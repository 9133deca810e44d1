package dev.pando.query.internal.function.kernel;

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
import dev.pando.core.type.NothingType;
import dev.pando.core.type.NullableType;
import dev.pando.core.type.Representation;
import dev.pando.core.type.StringType;

/** Questions about plain types that many binders ask. */
public final class Kinds {
    /** The type of the literal NULL. */
    public static final DataType NULL = new NullableType(NothingType.NOTHING);

    private Kinds() {}

    public static boolean isInteger(DataType type) {
        return type instanceof IntegerType;
    }

    /** Returns whether the type is an integer or a float, which is what a condition must be. */
    public static boolean isNativeNumber(DataType type) {
        return type instanceof IntegerType || type instanceof FloatType;
    }

    public static boolean isNumber(DataType type) {
        return isNativeNumber(type) || type instanceof DecimalType;
    }

    public static boolean isCondition(DataType type) {
        return isNativeNumber(type.nonNull()) || type.nonNull() instanceof NothingType;
    }

    public static boolean isString(DataType type) {
        return type instanceof StringType || type instanceof FixedStringType;
    }

    public static boolean isTime(DataType type) {
        return type instanceof DateTimeType || type instanceof DateTime64Type;
    }

    public static boolean isDateOrTime(DataType type) {
        return type instanceof DateType || isTime(type);
    }

    /** Returns how many of the stored digits are after the point. */
    public static int scale(DataType type) {
        if (type instanceof DecimalType decimal) {
            return decimal.scale();
        }
        return type instanceof DateTime64Type time ? time.scale() : 0;
    }

    /** Returns the integer type in which ClickHouse stores a type that Pando holds as longs. */
    public static IntegerType storage(DataType type) {
        if (type instanceof IntegerType integer) {
            return integer == IntegerType.BOOL ? IntegerType.UINT8 : integer;
        }
        if (type instanceof DateType) {
            return type == DateType.DATE ? IntegerType.UINT16 : IntegerType.INT32;
        }
        if (type instanceof DateTimeType || type == IpType.IPV4) {
            return IntegerType.UINT32;
        }
        if (type instanceof EnumType enumType) {
            return IntegerType.of(enumType.bits(), true);
        }
        return type instanceof DecimalType decimal ? IntegerType.of(decimal.bits(), true) : IntegerType.INT64;
    }

    /** Returns how many bits ClickHouse gives a value of a type of fixed width. */
    public static int bits(DataType type) {
        if (type instanceof FloatType) {
            return type == FloatType.FLOAT32 ? 32 : 64;
        }
        return type.representation() == Representation.WIDE
                ? 128
                : storage(type).bits();
    }

    /** Returns whether a signed value is in a type's range. */
    public static boolean holds(IntegerType type, long value) {
        return type.wrap(value) == value && (type.isSigned() || value >= 0);
    }

    /** Returns the decimal type with all the digits of a width. */
    public static DecimalType decimal(int bits, int scale) {
        return new DecimalType(bits > 64 ? DecimalType.MAX_PRECISION : bits / 32 * 9, scale);
    }
}
