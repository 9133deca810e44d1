package dev.pando.query.internal.function.text;

import com.google.re2j.Matcher;
import dev.pando.core.ErrorCode;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Formula;
import dev.pando.query.internal.function.kernel.Limits;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Strings;
import dev.pando.query.internal.function.kernel.Vectors;
import dev.pando.query.internal.value.Digits;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** RE2 regular expressions, which take linear time whatever the pattern. As in ClickHouse, a dot matches a newline. */
public final class RegexFunctions {
    private RegexFunctions() {}

    public static void declare(Registry registry) {
        registry.define("match", 2, 2, RegexFunctions::match)
                .varying(1)
                .rewrittenBy(Texts::enumAsName)
                .anyCase("REGEXP_MATCHES");
        registry.define("extract", 2, 2, arguments -> extract(arguments, Regex::extracted));
        registry.define(
                        "regexpExtract",
                        2,
                        3,
                        arguments -> extract(arguments, regex -> requestedGroup(arguments, regex)))
                .varying(2)
                .anyCase("REGEXP_EXTRACT", "REGEXP_SUBSTR");
        registry.define("extractAll", 2, 2, RegexFunctions::extractAll);
        registry.define("extractAllGroupsVertical", 2, 2, RegexFunctions::allGroups)
                .alias("extractAllGroups");
        registry.formula("extractGroups(s, pattern)", "extractAllGroupsVertical(s, pattern)[1]");
        registry.rewrite("extractAllGroupsHorizontal", 2, 2, arguments -> {
            Expression matches = arguments.resolver().call("extractAllGroupsVertical", arguments.all());
            return arguments
                    .resolver()
                    .call(
                            "array",
                            IntStream.rangeClosed(1, regex(arguments).groupCount())
                                    .mapToObj(group -> Formula.of("matches", "arrayMap(x -> x[" + group + "], matches)")
                                            .apply(arguments, matches))
                                    .toList());
        });
        registry.define("countMatches", 2, 2, RegexFunctions::countMatches);
        registry.formula("countMatchesCaseInsensitive(s, pattern)", "countMatches(s, concat('(?i)', pattern))");
        registry.define("replaceRegexpOne", 3, 3, arguments -> replace(arguments, 1))
                .varying(1, 2);
        registry.define("replaceRegexpAll", 3, 3, arguments -> replace(arguments, Integer.MAX_VALUE))
                .varying(1, 2)
                .anyCase("REGEXP_REPLACE");
        registry.define(
                "regexpQuoteMeta",
                1,
                1,
                arguments -> Texts.transform(arguments, (text, from, to, out) -> {
                    for (int i = from; i < to; i++) {
                        if ("\0\\|()^$.[]?*+{:-".indexOf(text[i]) >= 0) {
                            out.writeByte('\\');
                        }
                        out.writeByte(text[i]);
                    }
                }));
    }

    private static Regex regex(Arguments arguments) {
        arguments.requireString(0);
        return new Regex(arguments.constantString(1));
    }

    private static int requestedGroup(Arguments arguments, Regex regex) {
        long group = arguments.count() == 3 ? arguments.constantLong(2) : regex.extracted();
        if (group < 0 || group > regex.groupCount()) {
            throw arguments.error(
                    ErrorCode.INDEX_OF_POSITIONAL_ARGUMENT_IS_OUT_OF_RANGE,
                    "finds no group " + group + " among " + regex.groupCount());
        }
        return (int) group;
    }

    private static Binding countMatches(Arguments arguments) {
        Regex regex = regex(arguments);
        return Texts.measure(arguments, Types.UINT64, (text, from, to) -> {
                    long count = 0;
                    for (Matcher matcher = regex.find(text, from, to);
                            matcher != null;
                            matcher = matcher.find() ? matcher : null) {
                        count += matcher.end() > matcher.start() ? 1 : 0;
                    }
                    return count;
                })
                .failingIf(true);
    }

    private static Binding allGroups(Arguments arguments) {
        Regex regex = regex(arguments);
        if (regex.groupCount() == 0) {
            throw arguments.error(ErrorCode.BAD_ARGUMENTS, "needs a pattern that has groups");
        }
        DataType type = Types.array(Types.array(Types.STRING));
        return Binding.fallible(type, operands -> {
            Strings texts = operands.strings(0);
            return Vectors.arrays(type, operands.rows(), (row, elements) -> {
                ArrayColumn.Builder matches = (ArrayColumn.Builder) elements;
                for (Matcher matcher = regex.find(texts.bytes(), texts.start(row), texts.end(row));
                        matcher != null && matcher.start() < texts.length(row);
                        matcher = matcher.find() ? matcher : null) {
                    for (int group = 1; group <= regex.groupCount(); group++) {
                        appendGroup(matcher, group, texts.bytes(), texts.start(row), (BytesColumn.Builder)
                                matches.elements());
                    }
                    matches.endValue();
                }
            });
        });
    }

    private static void appendGroup(Matcher matcher, int group, byte[] text, int from, BytesColumn.Builder pieces) {
        pieces.append(text, from + Math.max(0, matcher.start(group)), matcher.end(group) - matcher.start(group));
    }

    private static Binding match(Arguments arguments) {
        Regex regex = regex(arguments);
        return Binding.fallible(Types.UINT8, operands -> {
            Strings texts = operands.strings(0);
            return operands.mapRows(
                    Types.UINT8, row -> regex.find(texts.bytes(), texts.start(row), texts.end(row)) == null ? 0 : 1);
        });
    }

    private static Binding extract(Arguments arguments, ToIntFunction<Regex> choice) {
        Regex regex = regex(arguments);
        int group = choice.applyAsInt(regex);
        return Texts.transform(arguments, (text, from, to, out) -> {
                    Matcher matcher = regex.find(text, from, to);
                    if (matcher != null) {
                        writeGroup(matcher, group, text, from, out);
                    }
                })
                .failingIf(true);
    }

    private static Binding extractAll(Arguments arguments) {
        Regex regex = regex(arguments);
        return Texts.split(arguments, 0, (text, from, to, pieces) -> {
            for (Matcher matcher = regex.find(text, from, to);
                    matcher != null && matcher.end() > matcher.start();
                    matcher = matcher.find() ? matcher : null) {
                appendGroup(matcher, regex.extracted(), text, from, pieces);
            }
        });
    }

    private static Binding replace(Arguments arguments, int limit) {
        Regex regex = regex(arguments);
        if (arguments.constantBytes(1).length == 0) {
            return Binding.identity(Types.STRING);
        }
        int[] replacement = parseReplacement(arguments, regex.groupCount());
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
                        Limits.checkBytes(out.size());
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
