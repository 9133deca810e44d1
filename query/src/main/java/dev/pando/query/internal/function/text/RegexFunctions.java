package dev.pando.query.internal.function.text;

import dev.pando.core.ErrorCode;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Formula;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Vectors;
import dev.pando.query.internal.function.regex.Regex;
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
        registry.define("extract", 2, 2, arguments -> extract(arguments, RegexFunctions::extracted));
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

    /** Returns the group that is extracted: the first, or the whole match if there is none. */
    private static int extracted(Regex regex) {
        return Math.min(1, regex.groupCount());
    }

    private static int requestedGroup(Arguments arguments, Regex regex) {
        long group = arguments.count() == 3 ? arguments.constantLong(2) : extracted(regex);
        if (group < 0 || group > regex.groupCount()) {
            throw arguments.error(
                    ErrorCode.INDEX_OF_POSITIONAL_ARGUMENT_IS_OUT_OF_RANGE,
                    "finds no group " + group + " among " + regex.groupCount());
        }
        return (int) group;
    }

    private static Binding countMatches(Arguments arguments) {
        return RowMatches.bind(Types.UINT64, regex(arguments), 0, (matches, rows) -> {
            long[] counts = new long[rows];
            for (int row = 0; row < rows; row++) {
                for (boolean found = matches.first(row); found; found = matches.next()) {
                    counts[row] += matches.length(0) > 0 ? 1 : 0;
                }
            }
            return new LongColumn(Types.UINT64, counts);
        });
    }

    private static Binding allGroups(Arguments arguments) {
        Regex regex = regex(arguments);
        if (regex.groupCount() == 0) {
            throw arguments.error(ErrorCode.BAD_ARGUMENTS, "needs a pattern that has groups");
        }
        DataType type = Types.array(Types.array(Types.STRING));
        return RowMatches.bind(
                type,
                regex,
                0,
                (matches, rows) -> Vectors.arrays(type, rows, (row, elements) -> {
                    ArrayColumn.Builder groups = (ArrayColumn.Builder) elements;
                    for (boolean found = matches.first(row);
                            found && matches.start(0) < matches.rowEnd();
                            found = matches.next()) {
                        for (int group = 1; group <= regex.groupCount(); group++) {
                            ((BytesColumn.Builder) groups.elements())
                                    .append(matches.text(), matches.start(group), matches.length(group));
                        }
                        groups.endValue();
                    }
                }));
    }

    private static Binding match(Arguments arguments) {
        return RowMatches.bind(Types.UINT8, regex(arguments), 0, (matches, rows) -> {
            long[] results = new long[rows];
            for (int row = 0; row < rows; row++) {
                results[row] = matches.test(row) ? 1 : 0;
            }
            return new LongColumn(Types.UINT8, results);
        });
    }

    private static Binding extract(Arguments arguments, ToIntFunction<Regex> choice) {
        Regex regex = regex(arguments);
        int group = choice.applyAsInt(regex);
        return RowMatches.bind(Types.STRING, regex, 0, (matches, rows) -> {
            long[] ranges = new long[rows];
            for (int row = 0; row < rows; row++) {
                if (matches.first(row)) {
                    ranges[row] = Texts.range(matches.start(group), matches.end(group));
                }
            }
            return Texts.gather(matches.text(), ranges);
        });
    }

    private static Binding extractAll(Arguments arguments) {
        Regex regex = regex(arguments);
        int group = extracted(regex);
        return RowMatches.bind(
                Types.array(Types.STRING),
                regex,
                0,
                (matches, rows) -> Texts.pieces(rows, 8L * rows, (row, pieces) -> {
                    for (boolean found = matches.first(row); found && matches.length(0) > 0; found = matches.next()) {
                        pieces.append(matches.text(), matches.start(group), matches.length(group));
                    }
                }));
    }

    private static Binding replace(Arguments arguments, int limit) {
        Regex regex = regex(arguments);
        if (arguments.constantBytes(1).length == 0) {
            return Binding.identity(Types.STRING);
        }
        int[] replacement = parseReplacement(arguments, regex.groupCount());
        byte[] literals = new byte[replacement.length];
        for (int i = 0; i < literals.length; i++) {
            literals[i] = (byte) replacement[i];
        }
        return RowMatches.bind(Types.STRING, regex, 0, (matches, rows) -> {
            Splice splice = new Splice(matches.column());
            for (int row = 0; row < rows; row++) {
                boolean found = matches.first(row);
                for (int done = 1; found; done++) {
                    splice.remove(matches.start(0), matches.end(0));
                    substitute(replacement, literals, matches, splice);
                    found = done < limit && matches.end(0) < matches.rowEnd() && matches.next();
                }
                splice.endRow(row);
            }
            return splice.build();
        });
    }

    private static void substitute(int[] replacement, byte[] literals, RowMatches matches, Splice splice) {
        int written = 0;
        for (int i = 0; i < replacement.length; i++) {
            if (replacement[i] < 0) {
                splice.insert(literals, written, i - written);
                splice.insert(matches.text(), matches.start(~replacement[i]), matches.length(~replacement[i]));
                written = i + 1;
            }
        }
        splice.insert(literals, written, literals.length - written);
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
}
