package dev.pando.query.internal.function.regex;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A set of code points. */
final class CodePoints {
    static final CodePoints NONE = new CodePoints(new int[0]);
    static final CodePoints WORD = ofPairs("09AZ__az");

    private static final int END = Character.MAX_CODE_POINT + 1;
    private static final int KELVIN_SIGN = 0x212A;
    private static final int LONG_S = 0x17F;

    /** In rising order, where the set starts, stops, starts again, and so on. */
    private final int[] edges;

    private CodePoints(int[] edges) {
        this.edges = edges;
    }

    static CodePoints of(int first, int last) {
        return new CodePoints(new int[] {first, last + 1});
    }

    /** Reads a text as the first and last characters of ranges. */
    static CodePoints ofPairs(String pairs) {
        CodePoints set = NONE;
        for (int i = 0; i < pairs.length(); i += 2) {
            set = set.union(of(pairs.charAt(i), pairs.charAt(i + 1)));
        }
        return set;
    }

    IntStream edges() {
        return Arrays.stream(edges);
    }

    boolean contains(int codePoint) {
        int found = Arrays.binarySearch(edges, codePoint);
        return ((found >= 0 ? found + 1 : ~found) & 1) == 1;
    }

    boolean isAscii() {
        return edges.length == 0 || edges[edges.length - 1] <= 0x80;
    }

    CodePoints union(CodePoints other) {
        return where(IntStream.concat(edges(), other.edges()), point -> contains(point) || other.contains(point));
    }

    CodePoints complement() {
        return where(
                IntStream.concat(edges(), IntStream.of(0, END)),
                point -> point >= 0 && point < END && !contains(point));
    }

    /** Adds the other cases of the ASCII letters, two of which lie outside ASCII. */
    CodePoints inAnyCase() {
        CodePoints set = this;
        for (int lower = 'a'; lower <= 'z'; lower++) {
            int upper = lower - 'a' + 'A';
            if (contains(lower) || contains(upper)) {
                int third = lower == 'k' ? KELVIN_SIGN : lower == 's' ? LONG_S : lower;
                set = set.union(of(lower, lower)).union(of(upper, upper)).union(of(third, third));
            }
        }
        return set;
    }

    private static CodePoints where(IntStream possibleEdges, IntPredicate member) {
        return new CodePoints(possibleEdges
                .sorted()
                .distinct()
                .filter(point -> member.test(point) != member.test(point - 1))
                .toArray());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CodePoints set && Arrays.equals(edges, set.edges);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(edges);
    }
}
