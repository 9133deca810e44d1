package dev.pando.query.internal.function.regex;

import java.util.Arrays;

/**
 * A text as characters, for re2j, whose own reading of bytes misjudges anchors after a code point of several bytes. An
 * invalid byte becomes a replacement character.
 */
final class DecodedText {
    private final com.google.re2j.Matcher matcher;
    private final int length;

    /** Where each character, and the end, lies among the bytes. */
    private final int[] positions;

    DecodedText(com.google.re2j.Pattern pattern, byte[] text, int from, int to) {
        StringBuilder characters = new StringBuilder(to - from);
        positions = new int[to - from + 1];
        for (int position = from; position < to; ) {
            int codePoint = text[position] >= 0 ? text[position] : Utf8.decode(text, position, to);
            positions[characters.length()] = position;
            // This keeps the positions rising through the second half of a surrogate pair.
            positions[characters.length() + 1] = position + 1;
            characters.appendCodePoint(codePoint == Utf8.INVALID ? 0xFFFD : codePoint);
            position += Utf8.length(codePoint);
        }
        length = characters.length();
        positions[length] = to;
        matcher = pattern.matcher(characters);
    }

    /** Looks for a match from a byte's position on, and writes the bounds of its groups. */
    boolean find(int first, int[] bounds) {
        if (!matcher.find(Arrays.binarySearch(positions, 0, length + 1, first))) {
            return false;
        }
        for (int group = 0; 2 * group < bounds.length; group++) {
            boolean tookPart = matcher.start(group) >= 0;
            bounds[2 * group] = tookPart ? positions[matcher.start(group)] : -1;
            bounds[2 * group + 1] = tookPart ? positions[matcher.end(group)] : -1;
        }
        return true;
    }
}
