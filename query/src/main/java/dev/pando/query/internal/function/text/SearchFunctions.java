package dev.pando.query.internal.function.text;

import dev.pando.core.ErrorCode;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.type.ArrayType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.EnumType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Formula;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Longs;
import dev.pando.query.internal.function.kernel.Operands;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Strings;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Looks for substrings and LIKE patterns, and replaces substrings. */
public final class SearchFunctions {
    private SearchFunctions() {}

    /** Computes a number from a row's text and needle. */
    private interface Search {
        long apply(Strings texts, Strings needles, int row);
    }

    /** Computes a number from the places at which a row's needle lies. */
    private interface Scan {
        long apply(NeedleSearch search, int row);
    }

    public static void declare(Registry registry) {
        registry.define("like", 2, 2, arguments -> like(arguments, 0)).rewrittenBy(Texts::enumAsName);
        registry.define("notLike", 2, 2, arguments -> like(arguments, 1)).rewrittenBy(Texts::enumAsName);
        registry.rewrite("ilike", 2, 2, arguments -> inLowerCase(arguments, "like", "lowerUTF8"));
        registry.rewrite("notILike", 2, 2, arguments -> inLowerCase(arguments, "notLike", "lowerUTF8"));

        registry.define("position", 2, 3, arguments -> position(arguments, false))
                .rewrittenBy(Texts::enumAsName)
                .anyCase();
        registry.define("positionUTF8", 2, 3, arguments -> position(arguments, true));
        registry.rewrite("positionCaseInsensitive", 2, 3, arguments -> inLowerCase(arguments, "position", "lower"))
                .anyCase("instr");
        registry.define("startsWith", 2, 2, arguments -> hasAffix(arguments, false))
                .rewrittenBy(arguments -> ofArrays(arguments, "arraySlice(a, 1, length(b)) = b"));
        registry.define("endsWith", 2, 2, arguments -> hasAffix(arguments, true))
                .rewrittenBy(arguments -> ofArrays(arguments, "arraySlice(a, -length(b), length(b)) = b"));
        registry.define("countSubstrings", 2, 3, arguments -> scan(arguments, Types.UINT64, SearchFunctions::count))
                .rewrittenBy(arguments -> arguments.count() == 2
                        ? null
                        : Formula.of("s, needle, start", "countSubstrings(substring(s, greatest(start, 1)), needle)")
                                .rewrite(arguments))
                .anyCase();
        registry.define("hasToken", 2, 2, SearchFunctions::hasToken);
        registry.formula("hasTokenCaseInsensitive(s, token)", "hasToken(lower(s), lower(token))")
                .anyCase();
        for (String quantifier : List.of("Any", "All")) {
            registry.rewrite(
                            "has" + quantifier + "Tokens",
                            2,
                            2,
                            arguments -> Formula.of(
                                            "s, wanted",
                                            "notEmpty(%2$s) AND has%1$s(tokens(s), %2$s)"
                                                    .formatted(
                                                            quantifier,
                                                            Kinds.isString(arguments.type(1))
                                                                    ? "tokens(wanted)"
                                                                    : "wanted"))
                                    .rewrite(arguments))
                    .keepingNulls()
                    .alias("has" + quantifier + "Token");
        }
        registry.formula("locate(needle, s, start = 1)", "position(s, needle, start)")
                .anyCase();
        registry.define(
                        "hasSubsequence",
                        2,
                        2,
                        arguments -> search(
                                arguments,
                                Types.UINT8,
                                (texts, needles, row) -> hasInOrder(texts, needles, row, false)))
                .anyCase();
        registry.define(
                        "hasSubsequenceUTF8",
                        2,
                        2,
                        arguments -> search(
                                arguments, Types.UINT8, (texts, needles, row) -> hasInOrder(texts, needles, row, true)))
                .anyCase();
        registry.formula("startsWithUTF8(s, prefix)", "startsWith(s, prefix)");
        registry.formula("endsWithUTF8(s, suffix)", "endsWith(s, suffix)");
        registry.rewrite(
                "positionCaseInsensitiveUTF8", 2, 3, arguments -> inLowerCase(arguments, "positionUTF8", "lowerUTF8"));
        registry.rewrite(
                "hasSubsequenceCaseInsensitiveUTF8",
                2,
                2,
                arguments -> inLowerCase(arguments, "hasSubsequenceUTF8", "lowerUTF8"));
        registry.rewrite(
                "hasSubsequenceCaseInsensitive", 2, 2, arguments -> inLowerCase(arguments, "hasSubsequence", "lower"));
        registry.formula(
                "countSubstringsCaseInsensitive(s, needle, start = 1)",
                "countSubstrings(lower(s), lower(needle), start)");
        registry.formula(
                "countSubstringsCaseInsensitiveUTF8(s, needle, start = 1)",
                "countSubstrings(lowerUTF8(substringUTF8(s, greatest(start, 1))), lowerUTF8(needle))");
        for (String name : List.of("startsWith", "endsWith")) {
            registry.rewrite(name + "CaseInsensitive", 2, 2, arguments -> inLowerCase(arguments, name, "lower"));
            registry.rewrite(
                    name + "CaseInsensitiveUTF8", 2, 2, arguments -> inLowerCase(arguments, name, "lowerUTF8"));
        }
        registry.define("replaceOne", 3, 3, arguments -> replace(arguments, 1));
        registry.define("replaceAll", 3, 3, arguments -> replace(arguments, Integer.MAX_VALUE))
                .anyCase("replace");
    }

    private static Binding search(Arguments arguments, DataType type, Search search) {
        arguments.requireString(0);
        arguments.requireString(1);
        return Binding.total(type, operands -> {
            Strings texts = operands.strings(0);
            Strings needles = operands.strings(1);
            long[] results = new long[operands.rows()];
            for (int row = 0; row < results.length; row++) {
                results[row] = search.apply(texts, needles, row);
            }
            return new LongColumn(type, results);
        });
    }

    private static Binding scan(Arguments arguments, DataType type, Scan scan) {
        arguments.requireString(0);
        arguments.requireString(1);
        return Binding.total(type, operands -> {
            NeedleSearch search = new NeedleSearch(operands);
            return operands.mapRows(type, row -> scan.apply(search, row));
        });
    }

    private static @Nullable Expression ofArrays(Arguments arguments, String sql) {
        return arguments.type(0) instanceof ArrayType ? Formula.of("a, b", sql).rewrite(arguments) : null;
    }

    private static long hasInOrder(Strings texts, Strings needles, int row, boolean utf8) {
        int position = texts.start(row);
        for (int start = needles.start(row); start < needles.end(row); ) {
            int end = utf8 ? ByteSearch.skipCodePoints(needles.bytes(), start, needles.end(row), 1) : start + 1;
            int hit = ByteSearch.find(texts.bytes(), position, texts.end(row), needles.bytes(), start, end - start);
            if (hit < 0) {
                return 0;
            }
            position = hit + end - start;
            start = end;
        }
        return 1;
    }

    private static Binding like(Arguments arguments, long negation) {
        if (!arguments.isConstant(1)) {
            return search(arguments, Types.UINT8, (texts, patterns, row) -> {
                        LikePattern pattern = new LikePattern(patterns.bytes(), patterns.start(row), patterns.end(row));
                        return pattern.matches(texts.bytes(), texts.start(row), texts.end(row))
                                ? 1 - negation
                                : negation;
                    })
                    .failingIf(true);
        }
        arguments.requireString(0);
        byte[] text = arguments.constantBytes(1);
        LikePattern pattern = new LikePattern(text, 0, text.length);
        return Binding.total(Types.UINT8, operands -> {
            long[] results = pattern.matches((BytesColumn) operands.flat(0));
            for (int row = 0; row < results.length; row++) {
                results[row] ^= negation;
            }
            return new LongColumn(Types.UINT8, results);
        });
    }

    private static Expression inLowerCase(Arguments arguments, String function, String lower) {
        List<Expression> converted = new ArrayList<>(arguments.all());
        converted.set(
                0,
                arguments.call(
                        lower,
                        arguments.type(0) instanceof EnumType
                                ? arguments.call("toString", arguments.get(0))
                                : arguments.get(0)));
        converted.set(1, arguments.call(lower, arguments.get(1)));
        return arguments.resolver().call(function, converted);
    }

    private static Binding position(Arguments arguments, boolean utf8) {
        arguments.requireString(0);
        arguments.requireString(1);
        IntStream.range(2, arguments.count()).forEach(arguments::requireInteger);
        return Binding.total(Types.UINT64, operands -> {
            Strings texts = operands.strings(0);
            NeedleSearch search = new NeedleSearch(operands);
            if (operands.count() == 2 && !utf8) {
                long[] positions = new long[operands.rows()];
                for (int row = 0; row < positions.length; row++) {
                    positions[row] = Math.max(0, search.find(row, texts.start(row)) + 1 - texts.start(row));
                }
                return new LongColumn(Types.UINT64, positions);
            }
            Longs starts = operands.count() == 3 ? operands.longs(2) : Longs.constant(1);
            return operands.mapRows(Types.UINT64, row -> {
                int start = texts.start(row);
                long skipped = Math.max(1, starts.get(row)) - 1;
                if (skipped > texts.length(row)) {
                    return 0;
                }
                int from = utf8
                        ? ByteSearch.skipCodePoints(texts.bytes(), start, texts.end(row), skipped)
                        : start + (int) skipped;
                int hit = search.find(row, from);
                return hit < 0 ? 0 : 1L + (utf8 ? ByteSearch.countCodePoints(texts.bytes(), start, hit) : hit - start);
            });
        });
    }

    private static Binding hasAffix(Arguments arguments, boolean isSuffix) {
        Binding byRow = search(
                arguments,
                Types.UINT8,
                (texts, needles, row) -> liesAt(
                        texts, isSuffix ? texts.end(row) - needles.length(row) : texts.start(row), needles, row));
        return Binding.total(
                Types.UINT8,
                operands -> operands.isConstant(1)
                        ? new LongColumn(
                                Types.UINT8,
                                ByteSearch.rowsWithAffix(
                                        (BytesColumn) operands.flat(0),
                                        ((BytesColumn) operands.values(1)).toBytes(0),
                                        isSuffix))
                        : byRow.kernel().apply(operands));
    }

    private static long liesAt(Strings texts, int at, Strings needles, int row) {
        return needles.length(row) <= texts.length(row)
                        && ByteSearch.liesAt(
                                texts.bytes(), at, needles.bytes(), needles.start(row), needles.length(row))
                ? 1
                : 0;
    }

    private static long count(NeedleSearch search, int row) {
        int length = search.needleLength(row);
        long count = 0;
        for (int hit = length == 0 ? -1 : search.find(row, search.texts().start(row)); hit >= 0; count++) {
            hit = search.find(row, hit + length);
        }
        return count;
    }

    private static Binding hasToken(Arguments arguments) {
        for (byte character : arguments.constantBytes(1)) {
            if (isSeparator(character)) {
                throw arguments.error(ErrorCode.BAD_ARGUMENTS, "needs a token without spaces or punctuation");
            }
        }
        return scan(arguments, Types.UINT8, (search, row) -> {
            Strings texts = search.texts();
            byte[] text = texts.bytes();
            int hit = search.needleLength(row) == 0 ? -1 : search.find(row, texts.start(row));
            while (hit >= 0) {
                int end = hit + search.needleLength(row);
                if ((hit == texts.start(row) || isSeparator(text[hit - 1]))
                        && (end == texts.end(row) || isSeparator(text[end]))) {
                    return 1;
                }
                hit = search.find(row, end);
            }
            return 0;
        });
    }

    private static boolean isSeparator(byte character) {
        return character >= 0 && !Character.isLetterOrDigit(character);
    }

    private static Binding replace(Arguments arguments, int limit) {
        IntStream.range(0, 3).forEach(arguments::requireString);
        return Binding.total(Types.STRING, operands -> {
            BytesColumn column = (BytesColumn) operands.flat(0);
            NeedleSearch search = new NeedleSearch(new Operands(List.of(column, operands.raw(1)), operands.rows()));
            Strings replacements = operands.strings(2);
            Splice splice = new Splice(column);
            for (int row = 0; row < operands.rows(); row++) {
                int length = search.needleLength(row);
                int hit = length == 0 ? -1 : search.find(row, column.offsets()[row]);
                for (int done = 1; hit >= 0; done++) {
                    splice.remove(hit, hit + length);
                    splice.insert(replacements.bytes(), replacements.start(row), replacements.length(row));
                    hit = done < limit ? search.find(row, hit + length) : -1;
                }
                splice.endRow(row);
            }
            return splice.build();
        });
    }
}
