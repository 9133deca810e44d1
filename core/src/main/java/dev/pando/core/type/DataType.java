package dev.pando.core.type;

/**
 * The type of a column. {@code toString()} gives its name as ClickHouse writes it, such as {@code Array(UInt8)}. A later release
 * may add types, so give a switch over them a default.
 */
public sealed interface DataType
        permits IntegerType,
                FloatType,
                DecimalType,
                StringType,
                FixedStringType,
                DateType,
                DateTimeType,
                DateTime64Type,
                IntervalType,
                EnumType,
                UuidType,
                IpType,
                NothingType,
                NullableType,
                LowCardinalityType,
                ArrayType,
                TupleType,
                MapType,
                AggregateFunctionType,
                SimpleAggregateFunctionType {
    /** Returns how values of this type are held in memory. */
    Representation representation();

    /**
     * Returns the type of the values alone: this one without LowCardinality and SimpleAggregateFunction, at any depth.
     * Those two say how a column is stored and merged, and change no value.
     */
    default DataType plain() {
        return this;
    }

    default boolean isNullable() {
        return plain() instanceof NullableType;
    }

    /** Returns the plain type without its outermost Nullable. */
    default DataType nonNull() {
        DataType plain = plain();
        return plain instanceof NullableType nullable ? nullable.inner() : plain;
    }
}
