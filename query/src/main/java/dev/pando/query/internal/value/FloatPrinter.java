package dev.pando.query.internal.value;

import dev.pando.core.internal.binary.ByteWriter;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Writes the shortest digits that read back as the same float, which JDK 17's {@code Double.toString} does not.
 *
 * <p>The method is Giulietti's Schubfach. Scale by the power of ten at which the interval of numbers that round to the
 * value holds at least one integer and at most one multiple of ten. That multiple is the answer if there is one, and
 * otherwise the nearest integer is.
 */
final class FloatPrinter {
    private static final int LEAST_POWER = -292;
    private static final int GREATEST_POWER = 324;
    private static final double LOG10_OF_2 = 0.30102999566398120;
    private static final double LOG10_OF_THREE_QUARTERS = -0.12493873660829995;
    private static final List<Power> POWERS = IntStream.rangeClosed(LEAST_POWER, GREATEST_POWER)
            .mapToObj(Power::ofTen)
            .toList();

    private FloatPrinter() {}

    /** A power of ten, rounded up to 126 bits in two halves, and the position of its leading bit. */
    private record Power(long high, long low, int log2) {
        static Power ofTen(int exponent) {
            BigInteger whole = BigInteger.TEN.pow(Math.abs(exponent));
            int log2 = exponent < 0 ? -whole.bitLength() : whole.bitLength() - 1;
            BigInteger bits =
                    exponent < 0 ? BigInteger.ONE.shiftLeft(125 - log2).divide(whole) : whole.shiftLeft(125 - log2);
            BigInteger above = bits.add(BigInteger.ONE);
            return new Power(above.shiftRight(63).longValue(), above.longValue() & Long.MAX_VALUE, log2);
        }

        /** Returns {@code factor * 2^exponent} times this, with the last bit set if a fraction was dropped. */
        long scale(long factor, int exponent) {
            long shifted = factor << (exponent + log2 + 2);
            long fraction = ((high * shifted) >>> 1) + Math.multiplyHigh(low, shifted);
            long whole = Math.multiplyHigh(high, shifted) + (fraction >>> 63);
            return (fraction << 1) == 0 ? whole : whole | 1;
        }
    }

    static void print(double value, boolean single, ByteWriter out) {
        if (Double.isNaN(value)) {
            Digits.writeAscii("nan", out);
            return;
        }
        if (Double.doubleToRawLongBits(value) < 0) {
            out.writeByte('-');
        }
        double magnitude = Math.abs(value);
        if (magnitude == 0 || Double.isInfinite(magnitude)) {
            Digits.writeAscii(magnitude == 0 ? "0" : "inf", out);
            return;
        }
        int fractionBits = single ? 23 : 52;
        long bits = single ? Float.floatToRawIntBits((float) magnitude) : Double.doubleToRawLongBits(magnitude);
        int biased = (int) (bits >>> fractionBits);
        long fraction = bits & ((1L << fractionBits) - 1);
        long significand = biased == 0 ? fraction : fraction | (1L << fractionBits);
        int exponent = Math.max(biased, 1) - (single ? 127 : 1023) - fractionBits;
        printShortest(significand, exponent, fraction == 0 && biased > 1, out);
    }

    /** At a power of two, the float below is half as far as the one above. */
    private static void printShortest(long significand, int exponent, boolean isPowerOfTwo, ByteWriter out) {
        int tens = (int) Math.floor(exponent * LOG10_OF_2 + (isPowerOfTwo ? LOG10_OF_THREE_QUARTERS : 0));
        Power power = POWERS.get(-tens - LEAST_POWER);
        // These are in quarters. The ends of the interval round to the value only if its significand is even.
        long exact = power.scale(4 * significand, exponent);
        long least = power.scale(4 * significand - (isPowerOfTwo ? 1 : 2), exponent) + (significand & 1);
        long greatest = power.scale(4 * significand + 2, exponent) - (significand & 1);
        long digits = greatest / 40 * 10;
        if (4 * digits < least) {
            long below = exact >> 2;
            boolean isAboveNearer = (exact & 3) + (below & 1) > 2;
            digits = 4 * below < least || (isAboveNearer && 4 * (below + 1) <= greatest) ? below + 1 : below;
        }
        for (; digits % 10 == 0; digits /= 10) {
            tens++;
        }
        layOut(digits, tens, out);
    }

    private static void layOut(long digits, int tens, ByteWriter out) {
        int count = Digits.count(digits);
        int wholeDigits = count + tens;
        if (wholeDigits > 21 || wholeDigits < -5) {
            writeWithPoint(digits, count - 1, out);
            out.writeByte('e');
            Digits.writeSigned(wholeDigits - 1L, out);
        } else if (tens >= 0) {
            Digits.writeUnsigned(digits, out);
            Digits.writePadded(0, tens, out);
        } else {
            writeWithPoint(digits, -tens, out);
        }
    }

    private static void writeWithPoint(long digits, int afterPoint, ByteWriter out) {
        Digits.writeUnsigned(digits / Digits.power(Math.min(afterPoint, 18)), out);
        if (afterPoint > 0) {
            out.writeByte('.');
            Digits.writePadded(digits, afterPoint, out);
        }
    }
}
