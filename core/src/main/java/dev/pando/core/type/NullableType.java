package dev.pando.core.type;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;

/** A value of {@code inner}, or NULL. */
public record NullableType(DataType inner) implements DataType {
    public NullableType {
        if (!canHold(inner)) {
            throw new PandoException(
                    ErrorCode.ILLEGAL_TYPE_OF_ARGUMENT, "Nested type " + inner + " cannot be inside Nullable type");
        }
    }

    /** Returns whether {@code Nullable(type)} exists. */
    public static boolean canHold(DataType type) {
        return !(type instanceof LowCardinalityType || type instanceof AggregateFunctionType)
                && type.representation() != Representation.NULLABLE
                && type.representation() != Representation.ARRAY;
    }

    @Override
    public Representation representation() {
        return Representation.NULLABLE;
    }

    @Override
    public DataType plain() {
        return new NullableType(inner.plain());
    }

    @Override
    public String toString() {
        return "Nullable(" + inner + ")";
    }
}
