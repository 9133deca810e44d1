package dev.pando.query.internal.value;

import dev.pando.core.internal.binary.ByteWriter;
import java.util.HexFormat;

/** The lexical rules of literals: where one ends, and the backslash escapes that TabSeparated also uses. */
public final class Literals {
    private Literals() {}

    public static int skipSpaces(byte[] text, int from, int to) {
        int position = from;
        while (position < to && isSpace(text[position])) {
            position++;
        }
        return position;
    }

    public static int trimSpaces(byte[] text, int from, int to) {
        int end = to;
        while (end > from && isSpace(text[end - 1])) {
            end--;
        }
        return end;
    }

    private static boolean isSpace(byte character) {
        return character == ' ' || (character >= '\t' && character <= '\r');
    }

    /** Returns the first {@code separator} or closing bracket outside all quotes and brackets, or else {@code to}. */
    public static int end(byte[] text, int from, int to, char separator) {
        int depth = 0;
        int position = from;
        while (position < to) {
            byte next = text[position];
            if (next == '(' || next == '[' || next == '{') {
                depth++;
            } else if (next == ')' || next == ']' || next == '}') {
                depth--;
            }
            if (depth < 0 || (depth == 0 && next == separator)) {
                return position;
            }
            position = (next == '\'' ? closingQuote(text, position, to) : position) + 1;
        }
        return to;
    }

    /** Returns the quote that closes the one at {@code from}, or else {@code to}. */
    public static int closingQuote(byte[] text, int from, int to) {
        int position = from + 1;
        while (position < to) {
            boolean isQuote = text[position] == '\'';
            if (isQuote && (position + 1 == to || text[position + 1] != '\'')) {
                return position;
            }
            position += isQuote || text[position] == '\\' ? 2 : 1;
        }
        return to;
    }

    /** Writes text with its escapes resolved; inside quotes, a doubled quote is one. Unknown escapes stay. */
    static void unescape(byte[] text, int from, int to, boolean quoted, ByteWriter out) {
        int position = from;
        while (position < to) {
            byte next = text[position++];
            if (next != '\\' || position == to) {
                out.writeByte(next);
                position += quoted && next == '\'' ? 1 : 0;
                continue;
            }
            int escaped = text[position++] & 0xFF;
            int control = "0abtnvfre".indexOf(escaped);
            if (control >= 0) {
                out.writeByte("\0\7\b\t\n\13\f\r\33".charAt(control));
            } else if (escaped == 'x'
                    && position + 1 < to
                    && HexFormat.isHexDigit(text[position] & 0xFF)
                    && HexFormat.isHexDigit(text[position + 1] & 0xFF)) {
                out.writeByte(HexFormat.fromHexDigit(text[position]) * 16 + HexFormat.fromHexDigit(text[position + 1]));
                position += 2;
            } else if (escaped != 'N') {
                if (escaped >= ' ' && "\\'\"`/=".indexOf(escaped) < 0) {
                    out.writeByte('\\');
                }
                out.writeByte(escaped);
            }
        }
    }

    /** Writes text with a backslash for quotes, backslashes and the common control characters. */
    public static void escape(byte[] text, int from, int to, ByteWriter out) {
        int written = from;
        for (int i = from; i < to; i++) {
            int escaped = switch (text[i]) {
                case '\b' -> 'b';
                case '\f' -> 'f';
                case '\n' -> 'n';
                case '\r' -> 'r';
                case '\t' -> 't';
                case 0 -> '0';
                case '\\', '\'' -> text[i];
                default -> 0;
            };
            if (escaped != 0) {
                out.write(text, written, i - written);
                out.writeByte('\\');
                out.writeByte(escaped);
                written = i + 1;
            }
        }
        out.write(text, written, to - written);
    }
}
