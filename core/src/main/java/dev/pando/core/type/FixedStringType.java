package dev.pando.core.type;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;

/** Exactly {@code length} bytes; shorter values are padded with zeros. */
public record FixedStringType(int length) implements DataType {
    private static final int MAX_LENGTH = 0xFFFFFF;

    public FixedStringType {
        if (length < 1 || length > MAX_LENGTH) {
            throw new PandoException(
                    ErrorCode.ARGUMENT_OUT_OF_BOUND,
                    "FixedString(%d) needs a length from 1 to %d".formatted(length, MAX_LENGTH));
        }
    }

    @Override
    public Representation representation() {
        return Representation.BYTES;
    }

    @Override
    public String toString() {
        return "FixedString(" + length + ")";
    }
}
