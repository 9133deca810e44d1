package dev.pando.query.internal.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A scalar constant as written. Arrays, tuples and maps are calls of {@code array}, {@code tuple} and {@code map}. */
public sealed interface LiteralNode extends ExpressionNode {

    /** {@code NULL}. */
    record NullLiteral() implements LiteralNode {}

    /** {@code true} or {@code false}. */
    record BooleanLiteral(boolean value) implements LiteralNode {}

    /**
     * A number, with its sign.
     *
     * @param text an integer in decimal whatever base it was written in; a fraction or exponent with the digits that
     *     were written, less underscores; or {@code inf}, {@code -inf} or {@code nan}
     */
    record NumberLiteral(String text) implements LiteralNode {
        private static final Pattern FORM = Pattern.compile("-?(inf|(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?)|nan");
        private static final Pattern SHORT_INTEGER = Pattern.compile("-?\\d{1,20}");

        public NumberLiteral {
            if (!FORM.matcher(text).matches()) {
                throw new IllegalArgumentException("Not a number: " + text);
            }
        }

        public static NumberLiteral of(long value) {
            return new NumberLiteral(Long.toString(value));
        }

        public static NumberLiteral ofUnsigned(long value) {
            return new NumberLiteral(Long.toUnsignedString(value));
        }

        public static NumberLiteral ofDouble(double value) {
            if (Double.isInfinite(value)) {
                return new NumberLiteral(value > 0 ? "inf" : "-inf");
            }
            return new NumberLiteral(Double.isNaN(value) ? "nan" : Double.toString(value));
        }

        /** Tells whether this is an integer in the range of Int64 or UInt64. Any other number is a Float64. */
        public boolean isInteger() {
            return SHORT_INTEGER.matcher(text).matches()
                    && new BigInteger(text).bitLength() <= (isNegative() ? Long.SIZE - 1 : Long.SIZE);
        }

        public boolean isNegative() {
            return text.startsWith("-");
        }

        /** Returns the bits of an {@linkplain #isInteger integer}: unsigned, unless it {@link #isNegative}. */
        public long longValue() {
            return isNegative() ? Long.parseLong(text) : Long.parseUnsignedLong(text);
        }

        public double doubleValue() {
            return switch (text) {
                case "inf" -> Double.POSITIVE_INFINITY;
                case "-inf" -> Double.NEGATIVE_INFINITY;
                case "nan" -> Double.NaN;
                default -> Double.parseDouble(text);
            };
        }
    }

    /** A string after its escapes are resolved: bytes, which need not be UTF-8. */
    final class StringLiteral implements LiteralNode {
        private final byte[] bytes;

        private StringLiteral(byte[] bytes) {
            this.bytes = bytes;
        }

        public static StringLiteral of(byte[] bytes) {
            return new StringLiteral(bytes.clone());
        }

        public static StringLiteral of(String text) {
            return new StringLiteral(text.getBytes(UTF_8));
        }

        /** Returns a copy of the bytes. */
        public byte[] bytes() {
            return bytes.clone();
        }

        /** Returns the bytes read as UTF-8, with U+FFFD for those that are not. */
        public String text() {
            return new String(bytes, UTF_8);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof StringLiteral literal && Arrays.equals(bytes, literal.bytes);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(bytes);
        }

        @Override
        public String toString() {
            return "StringLiteral[" + text() + "]";
        }
    }
}
