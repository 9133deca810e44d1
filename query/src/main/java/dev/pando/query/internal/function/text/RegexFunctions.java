package dev.pando.query.internal.function.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Strings;
import dev.pando.query.internal.value.Digits;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** RE2 regular expressions, which take linear time whatever the pattern. As in ClickHouse, a dot matches a newline. */
public final class RegexFunctions {
    private RegexFunctions() {}

    public static void declare(Registry registry) {
        registry.define("match", 2, 2, RegexFunctions::match)
                .rewrittenBy(Texts::enumAsName)
                .anyCase("REGEXP_MATCHES");
        registry.define("extract", 2, 2, RegexFunctions::extract);
        registry.define("extractAll", 2, 2, RegexFunctions::extractAll);
        registry.define("replaceRegexpOne", 3, 3, arguments -> replace(arguments, 1));
        registry.define("replaceRegexpAll", 3, 3, arguments -> replace(arguments, Integer.MAX_VALUE))
                .anyCase("REGEXP_REPLACE");
    }

    /** A pattern, and bytes that every match contains. re2j is slow, so rows without them never reach it. */
    private static final class Regex {
        private final Pattern pattern;
        private final byte[] required;

        Regex(Arguments arguments) {
            arguments.requireString(0);
            String text = arguments.constantString(1);
            try {
                pattern = Pattern.compile(text, Pattern.DOTALL);
            } catch (PatternSyntaxException e) {
                throw new PandoException(
                        ErrorCode.CANNOT_COMPILE_REGEXP,
                        "Cannot compile the regular expression " + Quoting.string(text) + ": " + e.getDescription(),
                        e);
            }
            required = RequiredLiteral.of(text).getBytes(UTF_8);
        }

        /** Returns a matcher that is at the first match, with positions counted from {@code from}; or null. */
        @Nullable
        Matcher find(byte[] text, int from, int to) {
            if (ByteSearch.find(text, from, to, required, 0, required.length) < 0) {
                return null;
            }
            Matcher matcher = pattern.matcher(Arrays.copyOfRange(text, from, to));
            return matcher.find() ? matcher : null;
        }

        /** Returns the group that is extracted: the first, or the whole match if there is none. */
        int extracted() {
            return Math.min(1, pattern.groupCount());
        }
    }

    private static Binding match(Arguments arguments) {
        Regex regex = new Regex(arguments);
        return Binding.fallible(Types.UINT8, operands -> {
            Strings texts = operands.strings(0);
            return operands.mapRows(
                    Types.UINT8, row -> regex.find(texts.bytes(), texts.start(row), texts.end(row)) == null ? 0 : 1);
        });
    }

    private static Binding extract(Arguments arguments) {
        Regex regex = new Regex(arguments);
        return Texts.transform(arguments, (text, from, to, out) -> {
                    Matcher matcher = regex.find(text, from, to);
                    if (matcher != null) {
                        writeGroup(matcher, regex.extracted(), text, from, out);
                    }
                })
                .failingIf(true);
    }

    private static Binding extractAll(Arguments arguments) {
        Regex regex = new Regex(arguments);
        DataType type = Types.array(Types.STRING);
        return Binding.fallible(type, operands -> {
            Strings texts = operands.strings(0);
            ArrayColumn.Builder results = new ArrayColumn.Builder(type, operands.rows());
            for (int row = 0; row < operands.rows(); row++) {
                Matcher matcher = regex.find(texts.bytes(), texts.start(row), texts.end(row));
                while (matcher != null && matcher.end() > matcher.start()) {
                    int start = matcher.start(regex.extracted());
                    ((BytesColumn.Builder) results.elements())
                            .append(
                                    texts.bytes(),
                                    texts.start(row) + Math.max(0, start),
                                    matcher.end(regex.extracted()) - start);
                    matcher = matcher.find() ? matcher : null;
                }
                results.endValue();
            }
            return results.build();
        });
    }

    private static Binding replace(Arguments arguments, int limit) {
        Regex regex = new Regex(arguments);
        int[] replacement = parseReplacement(arguments, regex.pattern.groupCount());
        if (regex.pattern.pattern().isEmpty()) {
            return Binding.identity(Types.STRING);
        }
        return Texts.transform(arguments, (text, from, to, out) -> {
                    int copied = 0;
                    Matcher matcher = regex.find(text, from, to);
                    for (int done = 1; matcher != null; done++) {
                        out.write(text, from + copied, matcher.start() - copied);
                        for (int symbol : replacement) {
                            if (symbol < 0) {
                                writeGroup(matcher, ~symbol, text, from, out);
                            } else {
                                out.writeByte(symbol);
                            }
                        }
                        copied = matcher.end();
                        // After an empty match, the search resumes a whole code point on.
                        int next = copied > matcher.start()
                                ? copied
                                : ByteSearch.skipCodePoints(text, from + copied, to, 1) - from;
                        matcher = done < limit && from + copied < to && matcher.find(next) ? matcher : null;
                    }
                    out.write(text, from + copied, to - from - copied);
                })
                .failingIf(true);
    }

    /** Returns the replacement's bytes, with the complement of its number for each reference to a group. */
    private static int[] parseReplacement(Arguments arguments, int groups) {
        byte[] text = arguments.constantBytes(2);
        IntStream.Builder symbols = IntStream.builder();
        int position = 0;
        while (position < text.length) {
            int next = text[position++] & 0xFF;
            if (next == '\\' && position < text.length && Digits.isDigit(text[position])) {
                next = ~(text[position++] - '0');
                if (~next > groups) {
                    throw arguments.error(
                            ErrorCode.BAD_ARGUMENTS, "refers to group " + ~next + " of a pattern that has " + groups);
                }
            } else if (next == '\\' && position < text.length && text[position] == '\\') {
                position++;
            }
            symbols.add(next);
        }
        return symbols.build().toArray();
    }

    private static void writeGroup(Matcher matcher, int group, byte[] text, int from, ByteWriter out) {
        if (matcher.start(group) >= 0) {
            out.write(text, from + matcher.start(group), matcher.end(group) - matcher.start(group));
        }
    }
}
