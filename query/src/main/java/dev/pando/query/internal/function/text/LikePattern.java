package dev.pando.query.internal.function.text;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.BytesColumn;
import java.util.Arrays;

/** A pattern of LIKE: % is any bytes, _ is one code point, and a backslash makes either of them, or itself, literal. */
final class LikePattern {
    private static final int ANY = -1;
    private static final int ONE = -2;

    private final int[] symbols;
    private final byte[] longestLiteral;

    LikePattern(byte[] pattern, int from, int to) {
        int[] parsed = new int[to - from];
        int count = 0;
        int run = 0;
        int longest = 0;
        int longestEnd = 0;
        int position = from;
        while (position < to) {
            int next = pattern[position++] & 0xFF;
            if (next == '\\' && position == to) {
                throw new PandoException(
                        ErrorCode.CANNOT_PARSE_ESCAPE_SEQUENCE, "A LIKE pattern cannot end in a backslash");
            }
            if (next == '\\' && "%_\\".indexOf(pattern[position]) >= 0) {
                next = pattern[position++];
            } else if (next == '%' || next == '_') {
                next = next == '%' ? ANY : ONE;
            }
            parsed[count++] = next;
            run = next < 0 ? 0 : run + 1;
            if (run > longest) {
                longest = run;
                longestEnd = count;
            }
        }
        symbols = Arrays.copyOf(parsed, count);
        longestLiteral = new byte[longest];
        for (int i = 0; i < longest; i++) {
            longestLiteral[i] = (byte) symbols[longestEnd - longest + i];
        }
    }

    /** Returns 1 for each row that matches. Only the rows that have the longest literal are looked at one by one. */
    long[] matches(BytesColumn column) {
        long[] results = ByteSearch.rowsContaining(column, longestLiteral);
        boolean isSubstring =
                symbols.length == longestLiteral.length + 2 && symbols[0] == ANY && symbols[symbols.length - 1] == ANY;
        for (int row = 0; row < results.length && !isSubstring; row++) {
            if (results[row] != 0 && !matches(column.bytes(), column.offsets()[row], column.offsets()[row + 1])) {
                results[row] = 0;
            }
        }
        return results;
    }

    /** On a mismatch, only the latest % needs to take more, so the work is at most the product of the lengths. */
    boolean matches(byte[] text, int from, int to) {
        int position = from;
        int symbol = 0;
        int retrySymbol = -1;
        int retryPosition = from;
        while (position < to || symbol < symbols.length) {
            boolean hasBoth = position < to && symbol < symbols.length;
            if (symbol < symbols.length && symbols[symbol] == ANY) {
                retrySymbol = ++symbol;
                retryPosition = symbol == symbols.length ? to : position;
                position = retryPosition;
            } else if (hasBoth && (symbols[symbol] == ONE || symbols[symbol] == (text[position] & 0xFF))) {
                position = symbols[symbol++] == ONE ? ByteSearch.skipCodePoints(text, position, to, 1) : position + 1;
            } else if (retrySymbol >= 0 && retryPosition < to) {
                retryPosition = ByteSearch.skipCodePoints(text, retryPosition, to, 1);
                position = retryPosition;
                symbol = retrySymbol;
            } else {
                return false;
            }
        }
        return true;
    }
}
