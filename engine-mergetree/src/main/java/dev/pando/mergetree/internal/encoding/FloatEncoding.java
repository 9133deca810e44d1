package dev.pando.mergetree.internal.encoding;

import dev.pando.core.column.DoubleColumn;
import dev.pando.core.type.DataType;
import dev.pando.core.type.FloatType;

/** Floats as integers: scaled by a power of ten where that loses nothing, as with measurements, or else as bits. */
final class FloatEncoding {
    static final int BITS = 0xFF;
    private static final double[] POWERS_OF_TEN = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};

    /** The doubles within {@link #SCALED_LIMIT} of this one are consecutive integers, and so are their bits. */
    private static final double BIAS = 0x1.8p52;

    private static final double SCALED_LIMIT = 0x1p50;

    private FloatEncoding() {}

    /** Puts an integer for each value in {@code integers}, and returns the scale that {@link #toFloats} needs. */
    static int toIntegers(DoubleColumn column, long[] integers) {
        double[] values = column.values();
        boolean single = column.type() == FloatType.FLOAT32;
        for (int scale = 0; scale < POWERS_OF_TEN.length; scale++) {
            if (tryScale(values, column.size(), POWERS_OF_TEN[scale], single, integers)) {
                return scale;
            }
        }
        toBits(column, integers);
        return BITS;
    }

    static void toBits(DoubleColumn column, long[] integers) {
        double[] values = column.values();
        boolean single = column.type() == FloatType.FLOAT32;
        // These give every NaN the same bits; processors disagree on the ones that they produce.
        for (int i = 0; i < column.size(); i++) {
            integers[i] = single ? Float.floatToIntBits((float) values[i]) : Double.doubleToLongBits(values[i]);
        }
    }

    static DoubleColumn toFloats(DataType type, int scale, long[] integers, int count, double[] values) {
        boolean single = type == FloatType.FLOAT32;
        if (scale == BITS) {
            for (int i = 0; i < count; i++) {
                values[i] = single ? Float.intBitsToFloat((int) integers[i]) : Double.longBitsToDouble(integers[i]);
            }
        } else {
            unscale(integers, POWERS_OF_TEN[scale], single, values, count);
        }
        return new DoubleColumn(type, values, count);
    }

    private static boolean tryScale(double[] values, int count, double power, boolean single, long[] integers) {
        for (int i = 0; i < count; i++) {
            integers[i] = (long) Math.rint(values[i] * power);
            double restored = (double) integers[i] / power;
            if (Math.abs(values[i] * power) >= SCALED_LIMIT
                    || Double.doubleToRawLongBits(single ? (float) restored : restored)
                            != Double.doubleToRawLongBits(values[i])) {
                return false;
            }
        }
        return true;
    }

    /** Works in passes, and converts by adding to the bits of a double, so that the JIT can divide several at once. */
    private static void unscale(long[] integers, double power, boolean single, double[] values, int count) {
        long biasBits = Double.doubleToRawLongBits(BIAS);
        for (int i = 0; i < count; i++) {
            values[i] = Double.longBitsToDouble(biasBits + integers[i]);
        }
        for (int i = 0; i < count; i++) {
            values[i] = (values[i] - BIAS) / power;
        }
        for (int i = 0; single && i < count; i++) {
            values[i] = (float) values[i];
        }
    }
}
