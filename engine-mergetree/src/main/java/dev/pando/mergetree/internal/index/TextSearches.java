package dev.pando.mergetree.internal.index;

import dev.pando.core.column.BytesColumn;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.mergetree.internal.skip.Terms;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The terms that a string must have for a search in it to succeed. */
final class TextSearches {
    private TextSearches() {}

    /** Returns the hashes that each needle demands. One that demands none can be found in any string. */
    static List<long[]> hashesOf(String function, BytesColumn needles, Terms.Text terms) {
        if (needles.size() == 0) {
            return List.of(new long[0]);
        }
        return IntStream.range(0, needles.size())
                .mapToObj(row -> hashesOf(function, needles.toBytes(row), terms))
                .toList();
    }

    private static long[] hashesOf(String function, byte[] needle, Terms.Text terms) {
        LongStream.Builder hashes = LongStream.builder();
        switch (function) {
            case "hasToken" -> terms.hash(needle, 0, needle.length, true, true, hashes);
            case "startsWith" -> terms.hash(needle, 0, needle.length, true, false, hashes);
            case "endsWith" -> terms.hash(needle, 0, needle.length, false, true, hashes);
            case "multiSearchAny" -> terms.hash(needle, 0, needle.length, false, false, hashes);
            case "like" -> hashPattern(needle, terms, hashes);
            default -> {}
        }
        return hashes.build().toArray();
    }

    /** Hashes the literal stretches of a LIKE pattern. A backslash that escapes nothing counts as a wildcard. */
    private static void hashPattern(byte[] pattern, Terms.Text terms, LongConsumer sink) {
        ByteWriter literal = new ByteWriter();
        boolean isFirst = true;
        for (int position = 0; position < pattern.length; position++) {
            if (!isSpecial(pattern[position])) {
                literal.writeByte(pattern[position]);
            } else if (pattern[position] == '\\' && position + 1 < pattern.length && isSpecial(pattern[position + 1])) {
                literal.writeByte(pattern[++position]);
            } else {
                terms.hash(literal.array(), 0, literal.size(), isFirst, false, sink);
                literal.truncate(0);
                isFirst = false;
            }
        }
        terms.hash(literal.array(), 0, literal.size(), isFirst, true, sink);
    }

    private static boolean isSpecial(byte character) {
        return character == '%' || character == '_' || character == '\\';
    }
}
