package dev.pando.query.internal.function.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.Expression.Constant;
import dev.pando.core.type.ArrayType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.FixedStringType;
import dev.pando.core.type.IpType;
import dev.pando.core.type.Representation;
import dev.pando.core.type.Types;
import dev.pando.core.type.UuidType;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Longs;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Strings;
import dev.pando.query.internal.function.kernel.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Measures, joins and reshapes whole strings. */
public final class StringFunctions {
    private static final long MOST_REPEATS = 1_000_000;

    private StringFunctions() {}

    public static void declare(Registry registry) {
        registry.define("length", 1, 1, arguments -> measure(arguments, Types.UINT64, length -> length))
                .anyCase("length", "OCTET_LENGTH");
        registry.define("empty", 1, 1, arguments -> measure(arguments, Types.UINT8, length -> length == 0 ? 1 : 0))
                .rewrittenBy(arguments -> compareWithZero(arguments, "equals"));
        registry.define("notEmpty", 1, 1, arguments -> measure(arguments, Types.UINT8, length -> length == 0 ? 0 : 1))
                .rewrittenBy(arguments -> compareWithZero(arguments, "notEquals"));
        registry.define("lengthUTF8", 1, 1, StringFunctions::lengthUtf8).anyCase("CHAR_LENGTH", "CHARACTER_LENGTH");

        registry.define("lower", 1, 1, arguments -> Texts.transformTo(arguments.requireString(0), asciiCase('A')))
                .anyCase("lower", "lcase");
        registry.define("upper", 1, 1, arguments -> Texts.transformTo(arguments.requireString(0), asciiCase('a')))
                .anyCase("upper", "ucase");
        registry.define(
                "lowerUTF8", 1, 1, arguments -> unicodeCase(arguments, 'A', text -> text.toLowerCase(Locale.ROOT)));
        registry.define(
                "upperUTF8", 1, 1, arguments -> unicodeCase(arguments, 'a', text -> text.toUpperCase(Locale.ROOT)));
        registry.define(
                        "reverse",
                        1,
                        1,
                        arguments -> Texts.transformTo(arguments.requireString(0), (text, from, to, out) -> {
                            for (int i = to - 1; i >= from; i--) {
                                out.writeByte(text[i]);
                            }
                        }))
                .rewrittenBy(arguments -> arguments.type(0) instanceof ArrayType
                        ? arguments.call("arrayReverse", arguments.get(0))
                        : null)
                .anyCase();

        registry.define("concat", 0, Registry.MANY, arguments -> concat())
                .rewrittenBy(StringFunctions::concatAsStrings)
                .anyCase();
        registry.rewrite("concatWithSeparator", 1, Registry.MANY, StringFunctions::concatWithSeparator)
                .anyCase("concat_ws");
        registry.define("repeat", 2, 2, StringFunctions::repeat).anyCase();
        registry.define("leftPad", 2, 3, arguments -> pad(arguments, true)).anyCase("lpad");
        registry.define("rightPad", 2, 3, arguments -> pad(arguments, false)).anyCase("rpad");
    }

    private static Binding measure(Arguments arguments, DataType type, LongUnaryOperator result) {
        arguments.require(
                0,
                given -> Kinds.isString(given) || given.representation() == Representation.ARRAY,
                "a string, an array or a map");
        return Binding.total(type, operands -> {
            Column values = operands.flat(0);
            int[] offsets =
                    values instanceof BytesColumn strings ? strings.offsets() : ((ArrayColumn) values).offsets();
            return operands.mapRows(type, row -> result.applyAsLong((long) offsets[row + 1] - offsets[row]));
        });
    }

    /** A value of fixed width is empty if all its bytes are zero. */
    private static @Nullable Expression compareWithZero(Arguments arguments, String comparison) {
        DataType type = arguments.type(0);
        return type instanceof FixedStringType || type instanceof UuidType || type instanceof IpType
                ? arguments.call(comparison, arguments.get(0), new Constant(Column.ofDefault(type, 1)))
                : null;
    }

    private static Binding lengthUtf8(Arguments arguments) {
        arguments.requireString(0);
        return Binding.total(Types.UINT64, operands -> {
            Strings texts = operands.strings(0);
            return operands.mapRows(
                    Types.UINT64, row -> ByteSearch.countCodePoints(texts.bytes(), texts.start(row), texts.end(row)));
        });
    }

    /** Flips the case of the 26 letters from {@code first} on. */
    private static Texts.Transform asciiCase(char first) {
        return (text, from, to, out) -> {
            int shift = out.allocate(to - from) - from;
            byte[] target = out.array();
            for (int i = from; i < to; i++) {
                target[shift + i] = (byte) (text[i] >= first && text[i] < first + 26 ? text[i] ^ 32 : text[i]);
            }
        };
    }

    private static Binding unicodeCase(Arguments arguments, char first, UnaryOperator<String> convert) {
        Texts.Transform ascii = asciiCase(first);
        return Texts.transform(arguments, (text, from, to, out) -> {
            if (ByteSearch.countCodePoints(text, from, to) == to - from) {
                ascii.write(text, from, to, out);
            } else {
                byte[] converted =
                        convert.apply(new String(text, from, to - from, UTF_8)).getBytes(UTF_8);
                out.write(converted, 0, converted.length);
            }
        });
    }

    private static @Nullable Expression concatAsStrings(Arguments arguments) {
        List<Expression> all = arguments.all();
        if (all.stream().allMatch(argument -> Kinds.isString(argument.type().nonNull()))) {
            return null;
        }
        if (all.stream().allMatch(argument -> argument.type().plain() instanceof ArrayType)) {
            return arguments.resolver().call("arrayConcat", all);
        }
        return arguments
                .resolver()
                .call(
                        "concat",
                        all.stream()
                                .map(argument -> Kinds.isString(argument.type().nonNull())
                                        ? argument
                                        : arguments.call("toString", argument))
                                .toList());
    }

    private static Binding concat() {
        return Binding.total(Types.STRING, operands -> {
            Strings[] parts = IntStream.range(0, operands.count())
                    .mapToObj(operands::strings)
                    .toArray(Strings[]::new);
            return Vectors.strings(Types.STRING, operands.rows(), (row, out) -> {
                for (Strings part : parts) {
                    part.copy(row, out);
                }
            });
        });
    }

    private static Expression concatWithSeparator(Arguments arguments) {
        arguments.requireString(0);
        List<Expression> parts = new ArrayList<>();
        for (int i = 1; i < arguments.count(); i++) {
            parts.add(i == 1 ? Constant.of(Types.STRING, "") : arguments.get(0));
            parts.add(arguments.get(i));
        }
        return arguments.resolver().call("concat", parts);
    }

    private static Binding repeat(Arguments arguments) {
        arguments.requireString(0);
        boolean isSigned = arguments.requireInteger(1).isSigned();
        return Binding.fallible(Types.STRING, operands -> {
            Strings texts = operands.strings(0);
            Longs counts = operands.longs(1);
            long total = 0;
            for (int row = 0; row < operands.rows(); row++) {
                total += texts.length(row) * checkedCount(arguments, counts.get(row), isSigned);
                if (total > Integer.MAX_VALUE / 2) {
                    throw arguments.error(ErrorCode.TOO_LARGE_STRING_SIZE, "would make over 1 GiB for one block");
                }
            }
            return Vectors.strings(Types.STRING, operands.rows(), (row, out) -> {
                for (long i = counts.get(row); i > 0; i--) {
                    texts.copy(row, out);
                }
            });
        });
    }

    private static long checkedCount(Arguments arguments, long count, boolean isSigned) {
        if (count > MOST_REPEATS || (count < 0 && !isSigned)) {
            throw arguments.error(
                    ErrorCode.TOO_LARGE_STRING_SIZE,
                    "takes a count of up to " + MOST_REPEATS + ", but got " + Long.toUnsignedString(count));
        }
        return Math.max(0, count);
    }

    private static Binding pad(Arguments arguments, boolean onLeft) {
        arguments.requireString(0);
        boolean isSigned = arguments.requireInteger(1).isSigned();
        byte[] given = arguments.count() == 3 ? arguments.constantBytes(2) : new byte[0];
        byte[] filler = given.length == 0 ? new byte[] {' '} : given;
        return Binding.fallible(Types.STRING, operands -> {
            Strings texts = operands.strings(0);
            Longs lengths = operands.longs(1);
            return Vectors.strings(Types.STRING, operands.rows(), (row, out) -> {
                int length = (int) checkedCount(arguments, lengths.get(row), isSigned);
                int kept = Math.min(length, texts.length(row));
                out.write(texts.bytes(), texts.start(row), onLeft ? 0 : kept);
                for (int i = 0; i < length - kept; i++) {
                    out.writeByte(filler[i % filler.length]);
                }
                out.write(texts.bytes(), texts.start(row), onLeft ? kept : 0);
            });
        });
    }
}
