package dev.pando.query.internal.function.text;

import dev.pando.core.ErrorCode;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Longs;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Slices;
import dev.pando.query.internal.function.kernel.Strings;
import dev.pando.query.internal.function.kernel.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Takes parts of strings. */
public final class SubstringFunctions {
    private SubstringFunctions() {}

    public static void declare(Registry registry) {
        registry.define("substring", 2, 3, arguments -> substring(arguments, false))
                .rewrittenBy(Texts::enumAsName)
                .anyCase("substring", "substr", "mid", "byteSlice");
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
        registry.define(
                        "substringIndex",
                        3,
                        3,
                        arguments -> upToDelimiter(arguments, arguments.constantBytes(1).length))
                .varying(2)
                .anyCase("SUBSTRING_INDEX");
        registry.define(
                        "substringIndexUTF8",
                        3,
                        3,
                        arguments -> upToDelimiter(
                                arguments,
                                arguments.constantString(1).codePoints().count()))
                .varying(2);
        registry.define(
                "firstLine",
                1,
                1,
                arguments -> Texts.slice(
                        arguments,
                        (text, from, to) -> Texts.range(from, ByteSearch.skipTo(text, from, to, '\r', '\n'))));
        registry.define(
                "toStringCutToZero",
                1,
                1,
                arguments -> Texts.slice(
                        arguments, (text, from, to) -> Texts.range(from, ByteSearch.skipTo(text, from, to, '\0'))));
        registry.formula("basename(path)", "substringIndex(substringIndex(path, '/', -1), '\\\\', -1)");
        for (String variant : List.of("", "UTF8")) {
            String before = "left%1$s(s, if(start > 0, start - 1, greatest(toInt64(length%1$s(s)) + start, 0)))"
                    .formatted(variant);
            registry.formula(
                            "overlay%1$s(s, patch, start, count = -1)".formatted(variant),
                            "concat(%2$s, patch, substring%1$s(s, length%1$s(%2$s) + 1 + if(count < 0, toInt64(length%1$s(patch)), toInt64(count))))"
                                    .formatted(variant, before))
                    .anyCase();
        }
    }

    private static Binding substring(Arguments arguments, boolean utf8) {
        arguments.requireString(0);
        IntStream.range(1, arguments.count()).forEach(arguments::requireInteger);
        return Binding.total(Types.STRING, operands -> {
            Strings texts = operands.strings(0);
            Longs offsets = operands.longs(1);
            Longs lengths = operands.count() == 3 ? operands.longs(2) : Longs.constant(Slices.REST);
            if (!utf8) {
                long[] ranges = new long[operands.rows()];
                for (int row = 0; row < ranges.length; row++) {
                    int size = texts.length(row);
                    ranges[row] = Texts.range(
                            texts.start(row) + Slices.start(size, offsets.get(row)),
                            texts.start(row) + Slices.end(size, offsets.get(row), lengths.get(row)));
                }
                return Texts.gather(texts.bytes(), ranges);
            }
            return Vectors.strings(Types.STRING, operands.rows(), (row, out) -> {
                int size = size(texts, row, true);
                long offset = offsets.get(row);
                copy(texts, row, Slices.start(size, offset), Slices.end(size, offset, lengths.get(row)), true, out);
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

    /** Keeps what lies before the nth delimiter, or after the nth from the end if n is negative. */
    private static Binding upToDelimiter(Arguments arguments, long characters) {
        byte[] delimiter = arguments.constantBytes(1);
        long count = arguments.constantLong(2);
        if (characters != 1) {
            throw arguments.error(ErrorCode.BAD_ARGUMENTS, "needs a delimiter of one character");
        }
        int step = Long.signum(count);
        return Texts.slice(arguments, (text, from, to) -> {
            long left = count;
            for (int i = step > 0 ? from : to - delimiter.length;
                    step != 0 && i >= from && i + delimiter.length <= to;
                    i += step) {
                left -= Arrays.equals(text, i, i + delimiter.length, delimiter, 0, delimiter.length) ? step : 0;
                if (left == 0) {
                    return step > 0 ? Texts.range(from, i) : Texts.range(i + delimiter.length, to);
                }
            }
            return Texts.range(from, step == 0 ? from : to);
        });
    }
}
