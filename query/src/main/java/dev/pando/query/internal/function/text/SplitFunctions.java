package dev.pando.query.internal.function.text;

import com.google.re2j.Matcher;
import dev.pando.core.ErrorCode;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Limits;
import dev.pando.query.internal.function.kernel.Registry;
import java.util.function.IntPredicate;

/** Cuts strings into arrays of pieces. */
public final class SplitFunctions {
    private SplitFunctions() {}

    public static void declare(Registry registry) {
        registry.define(
                "splitByString", 2, 3, arguments -> limited(arguments, 1, bySeparator(arguments.constantBytes(0))));
        registry.define("splitByChar", 2, 3, arguments -> {
            if (arguments.constantBytes(0).length != 1) {
                throw arguments.error(ErrorCode.BAD_ARGUMENTS, "needs a separator of one byte");
            }
            return limited(arguments, 1, bySeparator(arguments.constantBytes(0)));
        });
        registry.define(
                "splitByRegexp", 2, 3, arguments -> limited(arguments, 1, byPattern(arguments.constantString(0))));
        registry.define(
                "splitByWhitespace", 1, 2, arguments -> limited(arguments, 0, runsOf(next -> !isWhitespace(next))));
        registry.define(
                "splitByNonAlpha",
                1,
                2,
                arguments -> limited(
                        arguments,
                        0,
                        runsOf(next -> !isWhitespace(next)
                                && (next <= ' ' || next == 127 || Character.isLetterOrDigit(next)))));
        registry.define(
                        "alphaTokens",
                        1,
                        2,
                        arguments -> limited(arguments, 0, runsOf(next -> next > 0 && Character.isLetter(next))))
                .alias("splitByAlpha");
        registry.define(
                "tokens",
                1,
                1,
                arguments -> Texts.split(arguments, 0, runsOf(next -> next < 0 || Character.isLetterOrDigit(next))));
        registry.define("ngrams", 2, 2, SplitFunctions::ngrams);
    }

    private static boolean isWhitespace(int character) {
        return character == ' ' || (character >= '\t' && character <= '\r');
    }

    /** A positive argument after the text is the most pieces to keep. */
    private static Binding limited(Arguments arguments, int index, Texts.Splitter splitter) {
        long limit = arguments.count() > index + 1 ? arguments.constantLong(index + 1) : 0;
        return Texts.split(
                arguments,
                index,
                limit <= 0
                        ? splitter
                        : (text, from, to, pieces) -> {
                            int before = pieces.size();
                            splitter.split(text, from, to, pieces);
                            pieces.truncate(before + (int) Math.min(limit, pieces.size() - before));
                        });
    }

    /** An empty separator splits into single bytes. */
    private static Texts.Splitter bySeparator(byte[] separator) {
        return (text, from, to, pieces) -> {
            int position = from;
            while (separator.length == 0 ? position < to : position <= to) {
                int hit = separator.length == 0
                        ? position + 1
                        : ByteSearch.find(text, position, to, separator, 0, separator.length);
                int end = hit < 0 ? to : hit;
                pieces.append(text, position, end - position);
                position = end + separator.length;
            }
        };
    }

    private static Texts.Splitter byPattern(String pattern) {
        if (pattern.isEmpty()) {
            return bySeparator(new byte[0]);
        }
        Regex regex = new Regex(pattern);
        return (text, from, to, pieces) -> {
            int position = 0;
            Matcher matcher = regex.find(text, from, to);
            while (matcher != null && matcher.end() > matcher.start()) {
                pieces.append(text, from + position, matcher.start() - position);
                position = matcher.end();
                matcher = matcher.find() ? matcher : null;
            }
            pieces.append(text, from + position, to - from - position);
        };
    }

    private static Texts.Splitter runsOf(IntPredicate belongs) {
        return (text, from, to, pieces) -> {
            int start = from;
            for (int i = from; i <= to; i++) {
                if (i == to || !belongs.test(text[i])) {
                    if (i > start) {
                        pieces.append(text, start, i - start);
                    }
                    start = i + 1;
                }
            }
        };
    }

    private static Binding ngrams(Arguments arguments) {
        long length = arguments.constantLong(1);
        if (length <= 0) {
            throw arguments.error(ErrorCode.BAD_ARGUMENTS, "needs a positive length");
        }
        return Texts.split(arguments, 0, (text, from, to, pieces) -> {
            long count = ByteSearch.countCodePoints(text, from, to) - length + 1;
            Limits.checkBytes(count <= 0 ? 0 : count * length);
            for (int start = from; count > 0; count--) {
                pieces.append(text, start, ByteSearch.skipCodePoints(text, start, to, length) - start);
                start = ByteSearch.skipCodePoints(text, start, to, 1);
            }
        });
    }
}
