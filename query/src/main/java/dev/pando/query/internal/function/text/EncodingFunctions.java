package dev.pando.query.internal.function.text;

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
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.MemoryImage;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Vectors;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.function.UnaryOperator;

/** Hexadecimal and Base64, and IPv4 addresses as text. */
public final class EncodingFunctions {
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private EncodingFunctions() {}

    public static void declare(Registry registry) {
        registry.define("hex", 1, 1, EncodingFunctions::hex).anyCase();
        registry.define(
                        "unhex",
                        1,
                        1,
                        arguments -> Texts.transform(arguments, (text, from, to, out) -> {
                            for (int i = from - (to - from) % 2; i < to; i += 2) {
                                out.writeByte((i < from ? 0 : Character.digit(text[i], 16) * 16)
                                        + Character.digit(text[i + 1], 16));
                            }
                        }))
                .anyCase();
        registry.define("base64Encode", 1, 1, arguments -> recode(arguments, Base64.getEncoder()::encode))
                .anyCase("TO_BASE64");
        registry.define(
                        "base64Decode",
                        1,
                        1,
                        arguments -> recode(arguments, text -> {
                            try {
                                return Base64.getDecoder().decode(text);
                            } catch (IllegalArgumentException e) {
                                throw new PandoException(
                                        ErrorCode.INCORRECT_DATA, "Cannot decode Base64: " + e.getMessage(), e);
                            }
                        }))
                .anyCase("FROM_BASE64");
        registry.rewrite("IPv4NumToString", 1, 1, arguments -> {
                    arguments.require(0, type -> Kinds.isInteger(type) || type == IpType.IPV4, "an integer or an IPv4");
                    return arguments.call("toString", arguments.call("toIPv4", arguments.get(0)));
                })
                .anyCase("INET_NTOA");
        registry.rewrite("IPv4StringToNum", 1, 1, arguments -> {
                    arguments.requireString(0);
                    return arguments.call("toUInt32", arguments.call("toIPv4", arguments.get(0)));
                })
                .anyCase("INET_ATON");
    }

    private static Binding recode(Arguments arguments, UnaryOperator<byte[]> coder) {
        return Texts.transform(arguments, (text, from, to, out) -> {
                    byte[] coded = coder.apply(Arrays.copyOfRange(text, from, to));
                    out.write(coded, 0, coded.length);
                })
                .failingIf(true);
    }

    /** Integers are written as numbers, without leading zero bytes; floats and decimals as they lie in memory. */
    private static Binding hex(Arguments arguments) {
        DataType type = arguments.require(
                0,
                given -> !(given instanceof TupleType) && given.representation() != Representation.ARRAY,
                "a scalar");
        if (type.representation() == Representation.BYTES) {
            return Texts.transformTo(Types.STRING, EncodingFunctions::writeHex);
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
                writeHex(image.array(), start, image.size(), out);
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
