package dev.pando.query.internal.function.text;

import dev.pando.core.ErrorCode;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Limits;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.regex.Regex;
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
        registry.define("splitByRegexp", 2, 3, arguments -> byPattern(arguments));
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
    private static long mostPieces(Arguments arguments, int index) {
        long limit = arguments.count() > index + 1 ? arguments.constantLong(index + 1) : 0;
        return limit <= 0 ? Long.MAX_VALUE : limit;
    }

    private static Binding limited(Arguments arguments, int index, Texts.Splitter splitter) {
        long limit = mostPieces(arguments, index);
        return Texts.split(
                arguments,
                index,
                limit == Long.MAX_VALUE
                        ? splitter
                        : (text, from, to, pieces) -> {
                            int before = pieces.size();
                            splitter.split(text, from, to, pieces);
                            pieces.truncate(before + (int) Math.min(limit, pieces.size() - before));
                        });
    }

    /** An empty separator splits into single bytes. */
    private static Texts.Splitter bySeparator(byte[] separator) {
        if (separator.length == 1) {
            return (text, from, to, pieces) -> splitAtByte(text, from, to, separator[0], pieces);
        }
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

    private static void splitAtByte(byte[] text, int from, int to, byte separator, StringsWriter pieces) {
        int start = from;
        for (int chunk = from; chunk < to; chunk += Long.SIZE) {
            for (long hits = ByteSearch.positions(text, chunk, Math.min(to - chunk, Long.SIZE), separator);
                    hits != 0;
                    hits &= hits - 1) {
                int end = chunk + Long.numberOfTrailingZeros(hits);
                pieces.append(text, start, end - start);
                start = end + 1;
            }
        }
        pieces.append(text, start, to - start);
    }

    private static Binding byPattern(Arguments arguments) {
        if (arguments.constantBytes(0).length == 0) {
            return limited(arguments, 1, bySeparator(new byte[0]));
        }
        Regex regex = new Regex(arguments.constantString(0));
        long limit = mostPieces(arguments, 1);
        arguments.requireString(1);
        return RowMatches.bind(
                Types.array(Types.STRING),
                regex,
                1,
                (matches, rows) -> Texts.pieces(rows, matches.column().offsets()[rows], (row, pieces) -> {
                    boolean found = matches.first(row);
                    int position = matches.column().offsets()[row];
                    for (long count = 0; count < limit; count++) {
                        boolean isLast = !found || matches.length(0) == 0;
                        pieces.append(
                                matches.text(), position, (isLast ? matches.rowEnd() : matches.start(0)) - position);
                        if (isLast) {
                            break;
                        }
                        position = matches.end(0);
                        found = matches.next();
                    }
                }));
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
