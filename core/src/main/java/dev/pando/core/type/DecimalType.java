package dev.pando.core.type;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;

/** Exact numbers of {@code precision} digits, {@code scale} of them after the point, held as unscaled integers. */
public record DecimalType(int precision, int scale) implements DataType {
    /** The most digits that fit one long. */
    public static final int MAX_LONG_PRECISION = 18;

    public static final int MAX_PRECISION = 38;

    public DecimalType {
        if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
            throw new PandoException(
                    ErrorCode.ARGUMENT_OUT_OF_BOUND,
                    "Decimal(%d, %d) needs a precision from 1 to %d, and a scale from 0 to the precision"
                            .formatted(precision, scale, MAX_PRECISION));
        }
    }

    /** Returns the width that ClickHouse gives this type: 32, 64 or 128. */
    public int bits() {
        if (precision <= 9) {
            return 32;
        }
        return precision <= MAX_LONG_PRECISION ? 64 : 128;
    }

    @Override
    public Representation representation() {
        return precision <= MAX_LONG_PRECISION ? Representation.LONG : Representation.WIDE;
    }

    @Override
    public String toString() {
        return "Decimal(" + precision + ", " + scale + ")";
    }
}
