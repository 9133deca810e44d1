package dev.pando.query.internal.function.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Registry;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** Checks, repairs and reshapes text by its code points. */
public final class UnicodeFunctions {
    private static final byte[] REPLACEMENT = "\uFFFD".getBytes(UTF_8);

    private UnicodeFunctions() {}

    public static void declare(Registry registry) {
        registry.define(
                "isValidUTF8",
                1,
                1,
                arguments -> Texts.measure(
                        arguments, Types.UINT8, (text, from, to) -> endOfValid(text, from, to) == to ? 1 : 0));
        registry.define(
                        "isValidASCII",
                        1,
                        1,
                        arguments -> Texts.measure(arguments, Types.UINT8, UnicodeFunctions::isAscii))
                .alias("isASCII");
        registry.define("toValidUTF8", 1, 1, arguments -> Texts.transform(arguments, UnicodeFunctions::repair));
        registry.define(
                "reverseUTF8",
                1,
                1,
                arguments -> Texts.transform(arguments, (text, from, to, out) -> {
                    int end = to;
                    for (int i = to - 1; i >= from; i--) {
                        if ((text[i] & 0xC0) != 0x80 || i == from) {
                            out.write(text, i, end - i);
                            end = i;
                        }
                    }
                }));
        for (Normalizer.Form form : Normalizer.Form.values()) {
            registry.define(
                    "normalizeUTF8" + form,
                    1,
                    1,
                    arguments -> decoded(arguments, text -> Normalizer.normalize(text, form)));
        }
        registry.define("initcapUTF8", 1, 1, arguments -> decoded(arguments, UnicodeFunctions::capitalize));
        registry.define("translateUTF8", 3, 3, UnicodeFunctions::translate);
        registry.define("translate", 3, 3, arguments -> {
            for (int i = 1; i < 3; i++) {
                if (isAscii(arguments.constantBytes(i), 0, arguments.constantBytes(i).length) == 0) {
                    throw arguments.error(
                            ErrorCode.BAD_ARGUMENTS, "takes only ASCII characters to map; use translateUTF8");
                }
            }
            return translate(arguments);
        });
    }

    private static long isAscii(byte[] text, int from, int to) {
        int all = 0;
        for (int i = from; i < to; i++) {
            all |= text[i];
        }
        return all >= 0 ? 1 : 0;
    }

    /** Returns where well-formed UTF-8 ends. Surrogates, overlong forms and numbers past U+10FFFF are not well formed. */
    private static int endOfValid(byte[] text, int from, int to) {
        int position = from;
        while (position < to) {
            int length = text[position] >= 0 ? 1 : Integer.numberOfLeadingZeros(~text[position]) - 24;
            if (text[position] < 0
                    && (length < 2 || length > 4 || position + length > to || !isWellFormed(text, position, length))) {
                break;
            }
            position += length;
        }
        return position;
    }

    private static boolean isWellFormed(byte[] text, int at, int length) {
        int point = text[at] & (0x7F >> length);
        for (int i = 1; i < length; i++) {
            if ((text[at + i] & 0xC0) != 0x80) {
                return false;
            }
            point = (point << 6) | (text[at + i] & 0x3F);
        }
        return point >= (length == 2 ? 0x80 : 1 << (5 * length - 4))
                && point <= Character.MAX_CODE_POINT
                && (point >> 11) != 0x1B;
    }

    /** A run of bad bytes becomes one replacement character. */
    private static void repair(byte[] text, int from, int to, ByteWriter out) {
        for (int position = from; position < to; ) {
            int end = endOfValid(text, position, to);
            out.write(text, position, end - position);
            if (end < to && (end > position || position == from)) {
                out.write(REPLACEMENT);
            }
            position = end + 1;
        }
    }

    private static Binding decoded(Arguments arguments, UnaryOperator<String> function) {
        return Texts.transform(
                arguments,
                (text, from, to, out) -> out.write(
                        function.apply(new String(text, from, to - from, UTF_8)).getBytes(UTF_8)));
    }

    private static String capitalize(String text) {
        StringBuilder result = new StringBuilder();
        boolean isInWord = false;
        for (int point : text.codePoints().toArray()) {
            result.appendCodePoint(isInWord ? Character.toLowerCase(point) : Character.toUpperCase(point));
            isInWord = Character.isLetterOrDigit(point);
        }
        return result.toString();
    }

    /** Characters that have no counterpart are deleted. */
    private static Binding translate(Arguments arguments) {
        List<byte[]> sources = characters(arguments.constantString(1));
        List<byte[]> targets = characters(arguments.constantString(2));
        if (targets.size() > sources.size()) {
            throw arguments.error(ErrorCode.BAD_ARGUMENTS, "got more replacements than characters to replace");
        }
        boolean[] mayStart = new boolean[256];
        sources.forEach(source -> mayStart[source[0] & 0xFF] = true);
        return Texts.transform(arguments, (text, from, to, out) -> {
            for (int position = from; position < to; ) {
                int found = mayStart[text[position] & 0xFF] ? indexAt(sources, text, position, to) : -1;
                if (found < 0) {
                    out.writeByte(text[position]);
                } else if (found < targets.size()) {
                    out.write(targets.get(found));
                }
                position += found < 0 ? 1 : sources.get(found).length;
            }
        });
    }

    private static int indexAt(List<byte[]> candidates, byte[] text, int at, int to) {
        for (int i = 0; i < candidates.size(); i++) {
            byte[] candidate = candidates.get(i);
            if (Arrays.equals(text, at, Math.min(to, at + candidate.length), candidate, 0, candidate.length)) {
                return i;
            }
        }
        return -1;
    }

    private static List<byte[]> characters(String text) {
        return text.codePoints()
                .mapToObj(point -> Character.toString(point).getBytes(UTF_8))
                .toList();
    }
}
