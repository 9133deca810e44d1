package dev.pando.query.internal.function.regex;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.query.internal.value.Digits;

/** Refuses patterns that are too large. re2j writes repetitions out and recurses into groups, and limits neither. */
final class PatternSize {
    /** The size of a pattern with its counted repetitions written out. Matching takes this much work for each byte. */
    private static final int MOST_EXPANDED_SIZE = 20_000;

    private static final int MOST_DEPTH = 100;

    private PatternSize() {}

    static void check(String text) {
        long[] sizesBeforeGroups = new long[MOST_DEPTH];
        int depth = 0;
        long size = 0;
        long lastAtom = 0;
        for (int i = 0; i < text.length() && size <= MOST_EXPANDED_SIZE; i = PatternTokens.end(text, i)) {
            char next = text.charAt(i);
            size++;
            if (next == '(') {
                if (depth == MOST_DEPTH) {
                    throw tooLarge("nests groups over " + MOST_DEPTH + " deep");
                }
                sizesBeforeGroups[depth++] = size;
            } else if (next == ')' && depth > 0) {
                lastAtom = size - sizesBeforeGroups[--depth];
            } else if (next == '{') {
                long repeats = mostRepeats(text, i + 1);
                size += lastAtom * (repeats - 1);
                lastAtom *= repeats;
            } else if ("*+?".indexOf(next) < 0) {
                lastAtom = 1;
            }
        }
        if (size > MOST_EXPANDED_SIZE || text.length() > 10 * MOST_EXPANDED_SIZE) {
            throw tooLarge("has over " + MOST_EXPANDED_SIZE + " elements once its repetitions are written out");
        }
    }

    private static long mostRepeats(String text, int from) {
        long most = 1;
        long number = 0;
        for (int i = from;
                i < text.length()
                        && most <= MOST_EXPANDED_SIZE
                        && (Digits.isDigit(text.charAt(i)) || text.charAt(i) == ',');
                i++) {
            number = text.charAt(i) == ',' ? 0 : number * 10 + text.charAt(i) - '0';
            most = Math.max(most, number);
        }
        return most;
    }

    private static PandoException tooLarge(String problem) {
        return new PandoException(ErrorCode.CANNOT_COMPILE_REGEXP, "The regular expression " + problem);
    }
}
