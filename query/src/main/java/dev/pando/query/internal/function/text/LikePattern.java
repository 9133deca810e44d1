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
    /** The symbols as bytes, for comparing literals. */
    private final byte[] bytes;

    /** For each symbol, and the end, how many literal bytes start there. */
    private final int[] literalLengths;

    /** Where the longest literal starts among the symbols. */
    private final int longest;

    LikePattern(byte[] pattern, int from, int to) {
        int[] parsed = new int[to - from];
        int count = 0;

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
        }
        symbols = Arrays.copyOf(parsed, count);
        bytes = new byte[count];
        literalLengths = new int[count + 1];
        int best = count;
        for (int i = count - 1; i >= 0; i--) {
            bytes[i] = (byte) symbols[i];
            literalLengths[i] = symbols[i] < 0 ? 0 : literalLengths[i + 1] + 1;
            best = literalLengths[i] > literalLengths[best] ? i : best;
        }
        longest = best;
    }

    /** Returns 1 for each row that matches. Only the rows that have the longest literal are looked at one by one. */
    long[] matches(BytesColumn column) {
        int end = longest + literalLengths[longest];
        byte[] literal = Arrays.copyOfRange(bytes, longest, end);
        long[] results;
        if (longest == 0 || end == symbols.length) {
            results = ByteSearch.rowsWithAffix(column, literal, longest > 0);
        } else {
            results = new long[column.size()];
            BlockSearch.markRows(column, literal, results);
        }
        boolean isOpenBefore = longest == 1 && symbols[0] == ANY;
        boolean isOpenAfter = end == symbols.length - 1 && symbols[end] == ANY;
        if (isOpenBefore ? isOpenAfter || end == symbols.length : isOpenAfter && longest == 0) {
            return results;
        }
        byte[] text = column.bytes();
        int[] offsets = column.offsets();
        for (int row = 0; row < results.length; row++) {
            if (results[row] != 0) {
                results[row] = matches(text, offsets[row], offsets[row + 1]) ? 1 : 0;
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
            int length = literalLengths[symbol];
            if (symbol < symbols.length && symbols[symbol] == ANY) {
                length = literalLengths[++symbol];
                if (symbol + length == symbols.length) {
                    return length <= to - position && ByteSearch.liesAt(text, to - length, bytes, symbol, length);
                }
                retrySymbol = symbol - 1;
                retryPosition = ByteSearch.find(text, position, to, bytes, symbol, length);
                if (retryPosition < 0) {
                    return false;
                }
                position = retryPosition + length;
                symbol += length;
            } else if (length > 0
                    && length <= to - position
                    && ByteSearch.liesAt(text, position, bytes, symbol, length)) {
                position += length;
                symbol += length;
            } else if (symbol < symbols.length && symbols[symbol] == ONE && position < to) {
                position = ByteSearch.skipCodePoints(text, position, to, 1);
                symbol++;
            } else if (retrySymbol >= 0 && retryPosition < to) {
                position = ByteSearch.skipCodePoints(text, retryPosition, to, 1);
                symbol = retrySymbol;
            } else {
                return false;
            }
        }
        return true;
    }
}
