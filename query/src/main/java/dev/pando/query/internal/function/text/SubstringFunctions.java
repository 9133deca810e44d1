package dev.pando.query.internal.function.text;

import dev.pando.core.ErrorCode;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Longs;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Slices;
import dev.pando.query.internal.function.kernel.Strings;
import dev.pando.query.internal.function.kernel.Vectors;
import java.util.stream.IntStream;

/** Takes parts of strings. */
public final class SubstringFunctions {
    private SubstringFunctions() {}

    public static void declare(Registry registry) {
        registry.define("substring", 2, 3, arguments -> substring(arguments, false))
                .rewrittenBy(Texts::enumAsName)
                .anyCase("substring", "substr", "mid");
        registry.define("substringUTF8", 2, 3, arguments -> substring(arguments, true))
                .rewrittenBy(Texts::enumAsName);
        registry.define("left", 2, 2, arguments -> side(arguments, true, false)).anyCase();
        registry.define("right", 2, 2, arguments -> side(arguments, false, false))
                .anyCase();
        registry.define("leftUTF8", 2, 2, arguments -> side(arguments, true, true));
        registry.define("rightUTF8", 2, 2, arguments -> side(arguments, false, true));
        registry.define("trimBoth", 1, 2, arguments -> trim(arguments, true, true))
                .alias("trim");
        registry.define("trimLeft", 1, 2, arguments -> trim(arguments, true, false))
                .alias("ltrim");
        registry.define("trimRight", 1, 2, arguments -> trim(arguments, false, true))
                .alias("rtrim");
        registry.define("splitByString", 2, 2, arguments -> split(arguments, arguments.constantBytes(0)));
        registry.define("splitByChar", 2, 2, arguments -> {
            if (arguments.constantBytes(0).length != 1) {
                throw arguments.error(ErrorCode.BAD_ARGUMENTS, "needs a separator of one byte");
            }
            return split(arguments, arguments.constantBytes(0));
        });
    }

    private static Binding substring(Arguments arguments, boolean utf8) {
        arguments.requireString(0);
        IntStream.range(1, arguments.count()).forEach(arguments::requireInteger);
        return Binding.total(Types.STRING, operands -> {
            Strings texts = operands.strings(0);
            Longs offsets = operands.longs(1);
            Longs lengths = operands.count() == 3 ? operands.longs(2) : Longs.constant(Slices.REST);
            return Vectors.strings(Types.STRING, operands.rows(), (row, out) -> {
                int size = size(texts, row, utf8);
                copy(
                        texts,
                        row,
                        Slices.start(size, offsets.get(row)),
                        Slices.end(size, offsets.get(row), lengths.get(row)),
                        utf8,
                        out);
            });
        });
    }

    /** A negative count takes all but that many. */
    private static Binding side(Arguments arguments, boolean isLeft, boolean utf8) {
        arguments.requireString(0);
        arguments.requireInteger(1);
        return Binding.total(Types.STRING, operands -> {
            Strings texts = operands.strings(0);
            Longs counts = operands.longs(1);
            return Vectors.strings(Types.STRING, operands.rows(), (row, out) -> {
                int size = size(texts, row, utf8);
                int count = Slices.end(size, 1, counts.get(row));
                copy(texts, row, isLeft ? 0 : size - count, isLeft ? count : size, utf8, out);
            });
        });
    }

    private static int size(Strings texts, int row, boolean utf8) {
        return utf8 ? ByteSearch.countCodePoints(texts.bytes(), texts.start(row), texts.end(row)) : texts.length(row);
    }

    private static void copy(Strings texts, int row, int first, int end, boolean utf8, ByteWriter out) {
        int from = utf8
                ? ByteSearch.skipCodePoints(texts.bytes(), texts.start(row), texts.end(row), first)
                : texts.start(row) + first;
        int to = utf8
                ? ByteSearch.skipCodePoints(texts.bytes(), from, texts.end(row), (long) end - first)
                : from + end - first;
        out.write(texts.bytes(), from, to - from);
    }

    private static Binding trim(Arguments arguments, boolean left, boolean right) {
        boolean[] isTrimmed = new boolean[256];
        for (byte character : arguments.count() == 2 ? arguments.constantBytes(1) : new byte[] {' '}) {
            isTrimmed[character & 0xFF] = true;
        }
        return Texts.transform(arguments, (text, from, to, out) -> {
            int start = from;
            int end = to;
            while (left && start < end && isTrimmed[text[start] & 0xFF]) {
                start++;
            }
            while (right && start < end && isTrimmed[text[end - 1] & 0xFF]) {
                end--;
            }
            out.write(text, start, end - start);
        });
    }

    /** An empty separator splits into single bytes. */
    private static Binding split(Arguments arguments, byte[] separator) {
        arguments.requireString(1);
        DataType type = Types.array(Types.STRING);
        return Binding.total(type, operands -> {
            Strings texts = operands.strings(1);
            ArrayColumn.Builder results = new ArrayColumn.Builder(type, operands.rows());
            BytesColumn.Builder pieces = (BytesColumn.Builder) results.elements();
            for (int row = 0; row < operands.rows(); row++) {
                int position = texts.start(row);
                while (separator.length == 0 ? position < texts.end(row) : position <= texts.end(row)) {
                    int hit = separator.length == 0
                            ? position + 1
                            : ByteSearch.find(texts.bytes(), position, texts.end(row), separator, 0, separator.length);
                    int end = hit < 0 ? texts.end(row) : hit;
                    pieces.append(texts.bytes(), position, end - position);
                    position = end + separator.length;
                }
                results.endValue();
            }
            return results.build();
        });
    }
}
