package dev.pando.query.internal.parser;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.query.internal.parser.Token.Kind;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads {@code 'text'}, {@code x'4869'}, {@code b'1000001'}, {@code $tag$text$tag$} and quoted names. */
final class QuotedTokens {
    private static final int MAX_TAG_BYTES = 64;

    private QuotedTokens() {}

    /** Returns the quoted token at {@code start}, or null if none starts there. */
    static @Nullable Token read(SourceText source, int start) {
        return switch (source.at(start)) {
            case '\'' -> unescape(source, start);
            case '`', '"' -> name(source, start);
            case 'x', 'X' -> source.at(start + 1) == '\'' ? digits(source, start, 16, 2) : null;
            case 'b', 'B' -> source.at(start + 1) == '\'' ? digits(source, start, 2, 8) : null;
            case '$' -> heredoc(source, start);
            default -> null;
        };
    }

    private static Token name(SourceText source, int start) {
        Token quoted = unescape(source, start);
        if (quoted.text().isEmpty()) {
            throw source.syntaxError(start, "a name cannot be empty");
        }
        byte[] bytes = quoted.text().getBytes(StandardCharsets.ISO_8859_1);
        String name = new String(bytes, UTF_8);
        if (!Arrays.equals(bytes, name.getBytes(UTF_8))) {
            throw source.syntaxError(start, "a name must be valid UTF-8");
        }
        return new Token(Kind.QUOTED_NAME, start, quoted.end(), name);
    }

    private static Token unescape(SourceText source, int start) {
        int quote = source.at(start);
        StringBuilder value = new StringBuilder();
        int position = start + 1;
        while (true) {
            int next = source.at(position++);
            if (next == SourceText.END) {
                throw source.syntaxError(start, "this quote is never closed");
            } else if (next == '\\' && source.at(position) != SourceText.END) {
                position = escape(source, position, value);
            } else if (next != quote) {
                value.append((char) next);
            } else if (source.at(position) == quote) {
                value.append((char) quote);
                position++;
            } else {
                return new Token(Kind.STRING, start, position, value.toString());
            }
        }
    }

    /** Appends what the escape after a backslash stands for, and returns its end. */
    private static int escape(SourceText source, int position, StringBuilder value) {
        char letter = (char) source.at(position);
        if (letter == 'x') {
            if (!Lexer.isDigit(source.at(position + 1), 16) || !Lexer.isDigit(source.at(position + 2), 16)) {
                throw source.syntaxError(position - 1, "expected two hexadecimal digits after \\x");
            }
            value.append((char) Integer.parseInt(source.slice(position + 1, position + 3), 16));
            return position + 3;
        }
        value.append(
                switch (letter) {
                    case 'N' -> "";
                    case '0' -> "\0";
                    case 'a' -> "\007";
                    case 'b' -> "\b";
                    case 'e' -> "\033";
                    case 'f' -> "\f";
                    case 'n' -> "\n";
                    case 'r' -> "\r";
                    case 't' -> "\t";
                    case 'v' -> "\013";
                    case '\\', '\'', '"', '`', '/', '=' -> String.valueOf(letter);
                    // The backslash stays, for patterns such as '\d' and '\%'.
                    default -> letter < ' ' ? String.valueOf(letter) : "\\" + letter;
                });
        return position + 1;
    }

    private static Token digits(SourceText source, int start, int radix, int digitsPerByte) {
        int first = start + 2;
        int end = first;
        while (Lexer.isDigit(source.at(end), radix)) {
            end++;
        }
        if (source.at(end) != '\'') {
            throw source.syntaxError(end, "expected a digit of base " + radix + " or a closing quote");
        }
        StringBuilder value = new StringBuilder();
        // It is the first byte that may be short of digits.
        for (int last = end; last > first; last -= digitsPerByte) {
            value.append((char) Integer.parseInt(source.slice(Math.max(first, last - digitsPerByte), last), radix));
        }
        return new Token(Kind.STRING, start, end + 1, value.reverse().toString());
    }

    private static @Nullable Token heredoc(SourceText source, int start) {
        int tagEnd = start + 1;
        while (tagEnd - start <= MAX_TAG_BYTES && Lexer.isWordPart(source.at(tagEnd))) {
            tagEnd++;
        }
        if (source.at(tagEnd) != '$') {
            return null;
        }
        String tag = source.slice(start, tagEnd + 1);
        for (int position = tagEnd + 1; source.at(position) != SourceText.END; position++) {
            if (source.startsWith(position, tag)) {
                return new Token(Kind.STRING, start, position + tag.length(), source.slice(tagEnd + 1, position));
            }
        }
        throw source.syntaxError(start, "this quote is never closed");
    }
}
