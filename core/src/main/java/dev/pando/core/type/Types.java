package dev.pando.core.type;

import java.util.List;
import java.util.Optional;

/** The common types by name, and the ways to build the others. */
public final class Types {
    public static final DataType UINT8 = IntegerType.UINT8;
    public static final DataType UINT16 = IntegerType.UINT16;
    public static final DataType UINT32 = IntegerType.UINT32;
    public static final DataType UINT64 = IntegerType.UINT64;
    public static final DataType INT8 = IntegerType.INT8;
    public static final DataType INT16 = IntegerType.INT16;
    public static final DataType INT32 = IntegerType.INT32;
    public static final DataType INT64 = IntegerType.INT64;
    public static final DataType BOOL = IntegerType.BOOL;
    public static final DataType FLOAT32 = FloatType.FLOAT32;
    public static final DataType FLOAT64 = FloatType.FLOAT64;
    public static final DataType STRING = StringType.STRING;
    public static final DataType DATE = DateType.DATE;
    public static final DataType DATE32 = DateType.DATE32;
    public static final DataType DATE_TIME = new DateTimeType(Optional.empty());
    public static final DataType UUID = UuidType.UUID;
    public static final DataType IPV4 = IpType.IPV4;
    public static final DataType IPV6 = IpType.IPV6;

    private Types() {}

    public static DataType decimal(int precision, int scale) {
        return new DecimalType(precision, scale);
    }

    public static DataType dateTime64(int scale) {
        return new DateTime64Type(scale, Optional.empty());
    }

    public static DataType fixedString(int length) {
        return new FixedStringType(length);
    }

    /** Returns the type that holds the values of {@code type} and NULL. */
    public static DataType nullable(DataType type) {
        if (type instanceof LowCardinalityType lowCardinality) {
            return new LowCardinalityType(nullable(lowCardinality.inner()));
        }
        return type.isNullable() ? type : new NullableType(type);
    }

    public static DataType lowCardinality(DataType type) {
        return type instanceof LowCardinalityType ? type : new LowCardinalityType(type);
    }

    public static DataType array(DataType element) {
        return new ArrayType(element);
    }

    public static DataType tuple(DataType... elements) {
        return new TupleType(List.of(elements));
    }

    public static DataType map(DataType key, DataType value) {
        return new MapType(key, value);
    }
}
