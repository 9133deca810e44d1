package dev.pando.core.type;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;

/** The values of {@code inner}, with the hint that few of them are distinct. */
public record LowCardinalityType(DataType inner) implements DataType {
    public LowCardinalityType {
        if (!canHold(inner)) {
            throw new PandoException(
                    ErrorCode.ILLEGAL_TYPE_OF_ARGUMENT,
                    "LowCardinality takes numbers, strings, dates, UUIDs and addresses, but got " + inner);
        }
    }

    /** Returns whether {@code LowCardinality(type)} exists. */
    public static boolean canHold(DataType type) {
        DataType values = type instanceof NullableType nullable ? nullable.inner() : type;
        return values instanceof IntegerType
                || values instanceof FloatType
                || values instanceof StringType
                || values instanceof FixedStringType
                || values instanceof DateType
                || values instanceof DateTimeType
                || values instanceof UuidType
                || values instanceof IpType;
    }

    @Override
    public Representation representation() {
        return inner.representation();
    }

    @Override
    public DataType plain() {
        return inner;
    }

    @Override
    public String toString() {
        return "LowCardinality(" + inner + ")";
    }
}
