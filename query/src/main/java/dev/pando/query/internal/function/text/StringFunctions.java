package dev.pando.query.internal.function.text;

import dev.pando.core.ErrorCode;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.Expression.Constant;
import dev.pando.core.type.ArrayType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.FixedStringType;
import dev.pando.core.type.IpType;
import dev.pando.core.type.MapType;
import dev.pando.core.type.Representation;
import dev.pando.core.type.TupleType;
import dev.pando.core.type.Types;
import dev.pando.core.type.UuidType;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Doubles;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Limits;
import dev.pando.query.internal.function.kernel.Longs;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Strings;
import dev.pando.query.internal.function.kernel.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Measures, joins and reshapes whole strings. */
public final class StringFunctions {

    private StringFunctions() {}

    public static void declare(Registry registry) {
        registry.define("length", 1, 1, arguments -> measure(arguments, Types.UINT64, Integer.MAX_VALUE, 0))
                .anyCase("length", "OCTET_LENGTH", "CARDINALITY");
        registry.define("empty", 1, 1, arguments -> measure(arguments, Types.UINT8, 1, 1))
                .rewrittenBy(arguments -> compareWithZero(arguments, "equals"));
        registry.define("notEmpty", 1, 1, arguments -> measure(arguments, Types.UINT8, 1, 0))
                .rewrittenBy(arguments -> compareWithZero(arguments, "notEquals"));
        registry.define("lengthUTF8", 1, 1, StringFunctions::lengthUtf8).anyCase("CHAR_LENGTH", "CHARACTER_LENGTH");

        registry.define("lower", 1, 1, arguments -> asciiCase(arguments, LetterCase.LOWER))
                .anyCase("lower", "lcase");
        registry.define("upper", 1, 1, arguments -> asciiCase(arguments, LetterCase.UPPER))
                .anyCase("upper", "ucase");
        registry.define("lowerUTF8", 1, 1, arguments -> unicodeCase(arguments, LetterCase.LOWER));
        registry.define("upperUTF8", 1, 1, arguments -> unicodeCase(arguments, LetterCase.UPPER));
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
                .alias("concatAssumeInjective")
                .anyCase();
        registry.rewrite("concatWithSeparator", 1, Registry.MANY, StringFunctions::concatWithSeparator)
                .alias("concatWithSeparatorAssumeInjective")
                .anyCase("concat_ws");
        registry.define("repeat", 2, 2, StringFunctions::repeat).anyCase();
        registry.formula("space(count)", "repeat(' ', count)").anyCase();
        registry.define("leftPad", 2, 3, arguments -> pad(arguments, true, false))
                .anyCase("lpad");
        registry.define("rightPad", 2, 3, arguments -> pad(arguments, false, false))
                .anyCase("rpad");
        registry.define("leftPadUTF8", 2, 3, arguments -> pad(arguments, true, true));
        registry.define("rightPadUTF8", 2, 3, arguments -> pad(arguments, false, true));
        registry.formula("appendTrailingCharIfAbsent(s, last)", "concat(s, if(s = '' OR endsWith(s, last), '', last))");
        registry.define(
                        "ascii",
                        1,
                        1,
                        arguments -> Texts.measure(
                                arguments, Types.INT32, (text, from, to) -> from == to ? 0 : text[from] & 0xFF))
                .anyCase();
        registry.define("char", 1, Registry.MANY, StringFunctions::fromBytes).anyCase();
        registry.define(
                        "initcap",
                        1,
                        1,
                        arguments -> Texts.transformTo(arguments.requireString(0), (text, from, to, out) -> {
                            for (int i = from; i < to; i++) {
                                boolean isInWord =
                                        i > from && text[i - 1] > 0 && Character.isLetterOrDigit(text[i - 1]);
                                out.writeByte(
                                        text[i] < 0
                                                ? text[i]
                                                : (isInWord
                                                        ? Character.toLowerCase(text[i])
                                                        : Character.toUpperCase(text[i])));
                            }
                        }))
                .anyCase();
        registry.define("soundex", 1, 1, arguments -> Texts.transform(arguments, StringFunctions::soundex))
                .anyCase();
    }

    /** Gives each length, capped at {@code most}, with the bits of {@code flip} inverted. */
    private static Binding measure(Arguments arguments, DataType type, int most, int flip) {
        arguments.require(
                0,
                given -> Kinds.isString(given) || given.representation() == Representation.ARRAY,
                "a string, an array or a map");
        return Binding.total(type, operands -> {
            Column values = operands.flat(0);
            int[] offsets =
                    values instanceof BytesColumn strings ? strings.offsets() : ((ArrayColumn) values).offsets();
            long[] results = new long[operands.rows()];
            for (int row = 0; row < results.length; row++) {
                results[row] = Math.min(offsets[row + 1] - offsets[row], most) ^ flip;
            }
            return new LongColumn(type, results);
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
        return Texts.measure(arguments, Types.UINT64, ByteSearch::countCodePoints);
    }

    private static Binding asciiCase(Arguments arguments, LetterCase letters) {
        DataType type = arguments.requireString(0);
        return Binding.total(type, operands -> letters.ofAscii(type, (BytesColumn) operands.flat(0)));
    }

    private static Binding unicodeCase(Arguments arguments, LetterCase letters) {
        arguments.requireString(0);
        return Binding.total(Types.STRING, operands -> letters.ofUnicode((BytesColumn) operands.flat(0)));
    }

    private static @Nullable Expression concatAsStrings(Arguments arguments) {
        List<Expression> all = arguments.all();
        if (all.stream().allMatch(argument -> Kinds.isString(argument.type().nonNull()))) {
            return null;
        }
        if (all.stream().allMatch(argument -> argument.type().plain() instanceof ArrayType)) {
            return arguments.resolver().call("arrayConcat", all);
        }
        if (all.stream().allMatch(argument -> argument.type().plain() instanceof MapType)) {
            return arguments.resolver().call("mapConcat", all);
        }
        if (all.stream().allMatch(argument -> argument.type().plain() instanceof TupleType)) {
            return arguments.resolver().call("tupleConcat", all);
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
            long size = IntStream.range(0, parts.length)
                    .mapToLong(i -> Texts.size(operands, i))
                    .sum();
            Limits.checkBytes(size);
            StringsWriter out = new StringsWriter(operands.rows(), size);
            for (int row = 0; row < operands.rows(); row++) {
                for (Strings part : parts) {
                    out.write(part.bytes(), part.start(row), part.length(row));
                }
                out.endString(0);
            }
            return out.build(Types.STRING);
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
                Limits.checkBytes(total);
            }
            return Vectors.strings(Types.STRING, operands.rows(), (row, out) -> {
                for (long i = counts.get(row); i > 0; i--) {
                    texts.copy(row, out);
                }
            });
        });
    }

    private static long checkedCount(Arguments arguments, long count, boolean isSigned) {
        if (count > Limits.LONGEST_REQUEST || (count < 0 && !isSigned)) {
            throw arguments.error(
                    ErrorCode.TOO_LARGE_STRING_SIZE,
                    "takes a count of up to " + Limits.LONGEST_REQUEST + ", but got " + Long.toUnsignedString(count));
        }
        return Math.max(0, count);
    }

    private static Binding pad(Arguments arguments, boolean onLeft, boolean utf8) {
        arguments.requireString(0);
        boolean isSigned = arguments.requireInteger(1).isSigned();
        byte[] given = arguments.count() == 3 ? arguments.constantBytes(2) : new byte[0];
        byte[] filler = given.length == 0 ? new byte[] {' '} : given;
        return Binding.fallible(Types.STRING, operands -> {
            Strings texts = operands.strings(0);
            Longs lengths = operands.longs(1);
            Limits.checkBytes(IntStream.range(0, operands.rows())
                    .mapToLong(row -> checkedCount(arguments, lengths.get(row), isSigned))
                    .sum());
            return operands.mapStrings((row, out) -> {
                if (lengths.get(row) < 0) {
                    throw arguments.error(
                            ErrorCode.INDEX_OF_POSITIONAL_ARGUMENT_IS_OUT_OF_RANGE,
                            "cannot pad to a length of " + lengths.get(row));
                }
                int length = (int) lengths.get(row);
                int start = texts.start(row);
                int end = utf8
                        ? ByteSearch.skipCodePoints(texts.bytes(), start, texts.end(row), length)
                        : start + Math.min(length, texts.length(row));
                out.write(texts.bytes(), start, onLeft ? 0 : end - start);
                int position = 0;
                for (int i = utf8 ? ByteSearch.countCodePoints(texts.bytes(), start, end) : end - start;
                        i < length;
                        i++) {
                    int next = utf8 ? ByteSearch.skipCodePoints(filler, position, filler.length, 1) : position + 1;
                    out.write(filler, position, next - position);
                    position = next % filler.length;
                }
                out.write(texts.bytes(), start, onLeft ? end - start : 0);
            });
        });
    }

    private static Binding fromBytes(Arguments arguments) {
        IntStream.range(0, arguments.count()).forEach(i -> arguments.require(i, Kinds::isNativeNumber, "a number"));
        return Binding.total(Types.STRING, operands -> {
            Doubles[] codes = IntStream.range(0, operands.count())
                    .mapToObj(operands::doubles)
                    .toArray(Doubles[]::new);
            return operands.mapStrings((row, out) -> {
                for (Doubles code : codes) {
                    out.writeByte((int) (long) code.get(row));
                }
            });
        });
    }

    private static void soundex(byte[] text, int from, int to, ByteWriter out) {
        int start = out.size();
        char previous = 0;
        for (int i = from; i < to && out.size() < start + 4; i++) {
            int letter = (text[i] | 32) - 'a';
            if (letter >= 0 && letter < 26) {
                char code = "01230120022455012623010202".charAt(letter);
                if (out.size() == start || (code != '0' && code != previous)) {
                    out.writeByte(out.size() == start ? 'A' + letter : code);
                }
                previous = code;
            }
        }
        while (out.size() < start + 4) {
            out.writeByte('0');
        }
    }
}
