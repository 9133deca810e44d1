package dev.pando.query.internal.function.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Column;
import dev.pando.core.column.WideColumn;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IpType;
import dev.pando.core.type.Representation;
import dev.pando.core.type.TupleType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.MemoryImage;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Vectors;
import dev.pando.query.internal.value.Digits;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes bytes as digits of some base, escapes them for XML, and reads them back. */
public final class EncodingFunctions {
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private static final String BASE58 = "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz";
    private static final int LONGEST_BASE58 = 10_000;
    private static final List<String> XML_ENTITIES = List.of("&lt;", "&gt;", "&amp;", "&quot;", "&apos;");
    private static final Pattern XML_REFERENCE =
            Pattern.compile("&(lt|gt|amp|quot|apos|#[0-9]{1,7}|#[xX]\\p{XDigit}{1,6});");

    private EncodingFunctions() {}

    public static void declare(Registry registry) {
        registry.define("hex", 1, 1, arguments -> digits(arguments, EncodingFunctions::writeHex))
                .anyCase();
        registry.define("bin", 1, 1, arguments -> digits(arguments, EncodingFunctions::writeBits))
                .anyCase();
        registry.define("unhex", 1, 1, arguments -> undigit(arguments, 4)).anyCase();
        registry.define("unbin", 1, 1, arguments -> undigit(arguments, 1)).anyCase();
        codec(registry, "64", Base64.getEncoder()::encode, Base64.getDecoder()::decode);
        codec(registry, "64URL", Base64.getUrlEncoder().withoutPadding()::encode, Base64.getUrlDecoder()::decode);
        codec(registry, "58", bytes -> rebase(bytes, 256, 58), text -> rebase(text, 58, 256));
        registry.get("base64Encode").anyCase("TO_BASE64");
        registry.get("base64Decode").anyCase("FROM_BASE64");
        registry.define(
                "encodeXMLComponent",
                1,
                1,
                arguments -> Texts.transform(arguments, (text, from, to, out) -> {
                    for (int i = from; i < to; i++) {
                        int special = "<>&\"'".indexOf(text[i]);
                        if (special < 0) {
                            out.writeByte(text[i]);
                        } else {
                            Digits.writeAscii(XML_ENTITIES.get(special), out);
                        }
                    }
                }));
        registry.define(
                "decodeXMLComponent",
                1,
                1,
                arguments -> recode(
                        arguments,
                        text -> XML_REFERENCE
                                .matcher(new String(text, ISO_8859_1))
                                .replaceAll(reference -> Matcher.quoteReplacement(referent(reference.group())))
                                .getBytes(ISO_8859_1)));
    }

    private static void codec(
            Registry registry, String base, UnaryOperator<byte[]> encoder, UnaryOperator<byte[]> decoder) {
        registry.define("base" + base + "Encode", 1, 1, arguments -> recode(arguments, encoder));
        registry.define(
                "base" + base + "Decode",
                1,
                1,
                arguments -> recode(arguments, text -> {
                    try {
                        return decoder.apply(text);
                    } catch (IllegalArgumentException e) {
                        throw new PandoException(
                                ErrorCode.INCORRECT_DATA, "Cannot decode Base" + base + ": " + e.getMessage(), e);
                    }
                }));
        registry.define(
                "tryBase" + base + "Decode",
                1,
                1,
                arguments -> recode(arguments, text -> {
                    try {
                        return decoder.apply(text);
                    } catch (IllegalArgumentException malformed) {
                        return new byte[0];
                    }
                }));
    }

    /** Converts between bytes and Base58, keeping the leading zeros. It takes quadratic time. */
    private static byte[] rebase(byte[] source, int from, int to) {
        if (source.length > LONGEST_BASE58) {
            throw new PandoException(
                    ErrorCode.TOO_LARGE_STRING_SIZE, "Base58 is limited to " + LONGEST_BASE58 + " bytes");
        }
        int[] digits = new int[2 * source.length];
        int count = 0;
        int zeros = 0;
        for (byte symbol : source) {
            int carry = from == 256 ? symbol & 0xFF : BASE58.indexOf(symbol);
            if (carry < 0) {
                throw new IllegalArgumentException("Illegal character " + Integer.toHexString(symbol & 0xFF));
            }
            zeros += count == 0 && carry == 0 ? 1 : 0;
            for (int i = 0; i < count || carry > 0; i++) {
                carry += digits[i] * from;
                digits[i] = carry % to;
                carry /= to;
                count = Math.max(count, i + 1);
            }
        }
        byte[] result = new byte[zeros + count];
        for (int i = 0; i < result.length; i++) {
            int digit = digits[result.length - 1 - i];
            result[i] = (byte) (to == 256 ? digit : BASE58.charAt(digit));
        }
        return result;
    }

    /** Returns the UTF-8 of what a reference stands for, with a character for each byte. */
    private static String referent(String reference) {
        if (reference.charAt(1) != '#') {
            return String.valueOf("<>&\"'".charAt(XML_ENTITIES.indexOf(reference)));
        }
        boolean isHex = !Digits.isDigit(reference.charAt(2));
        int point = Integer.parseInt(reference, isHex ? 3 : 2, reference.length() - 1, isHex ? 16 : 10);
        return point > Character.MAX_CODE_POINT
                ? reference
                : new String(Character.toString(point).getBytes(UTF_8), ISO_8859_1);
    }

    /** Digits that do not fill a byte belong to the first one. */
    private static Binding undigit(Arguments arguments, int bitsPerDigit) {
        return Texts.transform(arguments, (text, from, to, out) -> {
            int value = 0;
            for (int i = from; i < to; i++) {
                value = (value << bitsPerDigit)
                        + (bitsPerDigit == 1 ? (text[i] == '0' ? 0 : 1) : Character.digit(text[i], 16));
                if ((to - 1 - i) % (8 / bitsPerDigit) == 0) {
                    out.writeByte(value);
                    value = 0;
                }
            }
        });
    }

    private static void writeBits(byte[] bytes, int from, int to, ByteWriter out) {
        for (int i = from; i < to; i++) {
            for (int bit = 7; bit >= 0; bit--) {
                out.writeByte('0' + ((bytes[i] >> bit) & 1));
            }
        }
    }

    private static Binding recode(Arguments arguments, UnaryOperator<byte[]> coder) {
        return Texts.transform(arguments, (text, from, to, out) -> {
                    byte[] coded = coder.apply(Arrays.copyOfRange(text, from, to));
                    out.write(coded, 0, coded.length);
                })
                .failingIf(true);
    }

    /** Integers are written as numbers, without leading zero bytes; floats and decimals as they lie in memory. */
    private static Binding digits(Arguments arguments, Texts.Transform writer) {
        DataType type = arguments.require(
                0,
                given -> !(given instanceof TupleType) && given.representation() != Representation.ARRAY,
                "a scalar");
        if (type.representation() == Representation.BYTES) {
            return Texts.transformTo(Types.STRING, writer);
        }
        boolean isImage = type instanceof FloatType
                || type instanceof DecimalType
                || type instanceof DateTime64Type
                || type == IpType.IPV6;
        return Binding.total(Types.STRING, operands -> {
            Column values = operands.flat(0);
            ByteWriter image = new ByteWriter();
            return Vectors.strings(Types.STRING, values.size(), (row, out) -> {
                image.truncate(0);
                int start = 0;
                if (isImage) {
                    MemoryImage.write(values, row, image);
                } else if (values instanceof WideColumn uuids) {
                    image.writeLong(Long.reverseBytes(uuids.highs()[row]));
                    image.writeLong(Long.reverseBytes(uuids.lows()[row]));
                } else {
                    image.writeLong(Long.reverseBytes(MemoryImage.bits(values, row)));
                    start = Long.numberOfLeadingZeros(MemoryImage.bits(values, row) | 1) / 8;
                }
                writer.write(image.array(), start, image.size(), out);
            });
        });
    }

    private static void writeHex(byte[] bytes, int from, int to, ByteWriter out) {
        for (int i = from; i < to; i++) {
            out.writeByte(HEX.toHighHexDigit(bytes[i]));
            out.writeByte(HEX.toLowHexDigit(bytes[i]));
        }
    }
}
