package dev.pando.query.internal.function.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Declaration;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Strings;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Measures how alike two strings are. */
public final class SimilarityFunctions {
    /** The work is the product of the lengths. */
    private static final int LONGEST = 65_536;

    private SimilarityFunctions() {}

    /** Compares the symbols of two strings. */
    private interface Metric {
        double between(int[] left, int[] right);
    }

    public static void declare(Registry registry) {
        define(registry, "editDistance", Types.UINT64, false, (left, right) -> edits(left, right, false))
                .alias("levenshteinDistance");
        define(registry, "editDistanceUTF8", Types.UINT64, true, (left, right) -> edits(left, right, false))
                .alias("levenshteinDistanceUTF8");
        define(registry, "damerauLevenshteinDistance", Types.UINT64, false, (left, right) -> edits(left, right, true));
        define(registry, "byteHammingDistance", Types.UINT64, false, SimilarityFunctions::mismatches)
                .alias("mismatches");
        define(registry, "stringJaccardIndex", Types.FLOAT64, false, SimilarityFunctions::jaccard);
        define(registry, "stringJaccardIndexUTF8", Types.FLOAT64, true, SimilarityFunctions::jaccard);
        define(registry, "jaroSimilarity", Types.FLOAT64, false, SimilarityFunctions::jaro);
        define(registry, "jaroWinklerSimilarity", Types.FLOAT64, false, (left, right) -> {
            double jaro = jaro(left, right);
            int mismatch = Arrays.mismatch(left, right);
            return jaro > 0.7 ? jaro + Math.min(4, mismatch < 0 ? left.length : mismatch) * 0.1 * (1 - jaro) : jaro;
        });
    }

    private static Declaration define(Registry registry, String name, DataType type, boolean utf8, Metric metric) {
        return registry.define(name, 2, 2, arguments -> {
            arguments.requireString(0);
            arguments.requireString(1);
            return Binding.fallible(type, operands -> {
                Strings left = operands.strings(0);
                Strings right = operands.strings(1);
                IntToDoubleFunction result = row -> metric.between(symbols(left, row, utf8), symbols(right, row, utf8));
                return type == Types.FLOAT64
                        ? operands.mapDoubles(type, result)
                        : operands.mapRows(type, row -> (long) result.applyAsDouble(row));
            });
        });
    }

    private static int[] symbols(Strings texts, int row, boolean utf8) {
        if (texts.length(row) > LONGEST) {
            throw new PandoException(
                    ErrorCode.TOO_LARGE_STRING_SIZE,
                    "Strings to compare for likeness have at most " + LONGEST + " bytes");
        }
        return utf8
                ? new String(texts.bytes(), texts.start(row), texts.length(row), UTF_8)
                        .codePoints()
                        .toArray()
                : IntStream.range(texts.start(row), texts.end(row))
                        .map(i -> texts.bytes()[i])
                        .toArray();
    }

    private static int edits(int[] left, int[] right, boolean allowsSwaps) {
        int[] older = new int[right.length + 1];
        int[] old = IntStream.rangeClosed(0, right.length).toArray();
        int[] current = new int[right.length + 1];
        for (int i = 1; i <= left.length; i++) {
            current[0] = i;
            for (int j = 1; j <= right.length; j++) {
                current[j] = Math.min(
                        old[j - 1] + (left[i - 1] == right[j - 1] ? 0 : 1), 1 + Math.min(old[j], current[j - 1]));
                if (allowsSwaps && i > 1 && j > 1 && left[i - 1] == right[j - 2] && left[i - 2] == right[j - 1]) {
                    current[j] = Math.min(current[j], older[j - 2] + 1);
                }
            }
            int[] spare = older;
            older = old;
            old = current;
            current = spare;
        }
        return old[right.length];
    }

    private static double mismatches(int[] left, int[] right) {
        long same = IntStream.range(0, Math.min(left.length, right.length))
                .filter(i -> left[i] == right[i])
                .count();
        return (double) (Math.max(left.length, right.length) - same);
    }

    private static double jaccard(int[] left, int[] right) {
        long union = IntStream.concat(Arrays.stream(left), Arrays.stream(right))
                .distinct()
                .count();
        long shared = Arrays.stream(left).distinct().count()
                + Arrays.stream(right).distinct().count()
                - union;
        return union == 0 ? 0 : (double) shared / (double) union;
    }

    private static double jaro(int[] left, int[] right) {
        if (left.length == 0 || right.length == 0) {
            // ClickHouse gives the other string's length here.
            return left.length + right.length;
        }
        int reach = Math.max(0, Math.max(left.length, right.length) / 2 - 1);
        boolean[] isTaken = new boolean[right.length];
        int[] matched = new int[left.length];
        int count = 0;
        for (int i = 0; i < left.length; i++) {
            for (int j = Math.max(0, i - reach); j <= Math.min(right.length - 1, i + reach); j++) {
                if (!isTaken[j] && left[i] == right[j]) {
                    isTaken[j] = true;
                    matched[count++] = left[i];
                    break;
                }
            }
        }
        int displaced = 0;
        int next = 0;
        for (int j = 0; j < right.length; j++) {
            displaced += isTaken[j] && right[j] != matched[next++] ? 1 : 0;
        }
        double matches = count;
        return count == 0
                ? 0
                : 1.0 / 3 * (matches / left.length + matches / right.length + (matches - displaced / 2.0) / matches);
    }
}
