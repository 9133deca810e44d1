package dev.pando.query.internal.parser;

import dev.pando.query.internal.parser.Token.Kind;
import java.math.BigInteger;
import java.util.List;

/** Cuts one token at a time, skipping white space and comments. */
final class Lexer {
    // Longest first.
    private static final List<String> SYMBOLS = List.of(
            "<=>", "<=", ">=", "<>", "!=", "==", "->", "||", "::", "(", ")", ",", ".", ";", "=", "<", ">", "+", "-",
            "*", "/", "%", "[", "]", "{", "}", "?", ":");
    // As UTF-8 bytes.
    private static final String BYTE_ORDER_MARK = "\357\273\277";
    private static final String NO_BREAK_SPACE = "\302\240";
    private static final int MAX_RADIX_BITS = 256;

    private final SourceText source;
    private int position;
    private Token previous = new Token(Kind.END, -1, -1, "");

    Lexer(SourceText source) {
        this.source = source;
        this.position = source.from();
    }

    Token next() {
        skipBlanks();
        Token token = token(position);
        source.requireWithinLimit(token.end());
        position = token.end();
        previous = token;
        return token;
    }

    private Token token(int start) {
        int first = source.at(start);
        if (first == SourceText.END) {
            return new Token(Kind.END, start, start, "");
        }
        if (isDigit(first, 10) || (first == '.' && isDigit(source.at(start + 1), 10) && !touchesOperand(start))) {
            return number(start);
        }
        Token quoted = QuotedTokens.read(source, start);
        if (quoted != null) {
            return quoted;
        }
        if (isWordPart(first)) {
            return word(start);
        }
        for (String symbol : SYMBOLS) {
            if (source.startsWith(start, symbol)) {
                return new Token(Kind.SYMBOL, start, start + symbol.length(), symbol);
            }
        }
        throw source.syntaxError(start, "this character may stand only inside quotes");
    }

    /** Tells the dot of {@code t.1} from that of {@code .1}. */
    private boolean touchesOperand(int start) {
        return previous.end() == start
                && (previous.kind() != Kind.SYMBOL || previous.is(")") || previous.is("]") || previous.is("}"));
    }

    private Token word(int start) {
        int end = start;
        while (isWordPart(source.at(end))) {
            end++;
        }
        return new Token(Kind.WORD, start, end, source.slice(start, end));
    }

    private Token number(int start) {
        if (source.startsWith(start, "0x") || source.startsWith(start, "0X")) {
            return radixNumber(start, 16);
        }
        if (source.startsWith(start, "0b") || source.startsWith(start, "0B")) {
            return radixNumber(start, 2);
        }
        int integerEnd = skipDigits(start, 10);
        // After a dot, as in t.1.2, a number is an index and has no fraction.
        int end = previous.is(".") ? integerEnd : skipFractionAndExponent(integerEnd);
        if (end == start) {
            throw source.syntaxError(start, "a dot cannot follow a dot");
        }
        if (isWordPart(source.at(end))) {
            Token word = word(start);
            if (word.end() < end) {
                throw source.syntaxError(start, "this is not a number");
            }
            return word;
        }
        int first = start;
        while (end == integerEnd && first < end - 1 && (source.at(first) == '0' || source.at(first) == '_')) {
            first++;
        }
        return new Token(Kind.NUMBER, start, end, source.slice(first, end).replace("_", ""));
    }

    private int skipFractionAndExponent(int integerEnd) {
        int end = source.at(integerEnd) == '.' ? skipDigits(integerEnd + 1, 10) : integerEnd;
        if (source.at(end) != 'e' && source.at(end) != 'E') {
            return end;
        }
        int digits = source.at(end + 1) == '-' || source.at(end + 1) == '+' ? end + 2 : end + 1;
        return isDigit(source.at(digits), 10) ? skipDigits(digits, 10) : end;
    }

    private Token radixNumber(int start, int radix) {
        int end = skipDigits(start + 2, radix);
        if (end == start + 2 || isWordPart(source.at(end))) {
            return word(start);
        }
        String digits = source.slice(start + 2, end).replace("_", "");
        if (digits.length() > MAX_RADIX_BITS / Integer.numberOfTrailingZeros(radix)) {
            throw source.syntaxError(start, "this number has more than " + MAX_RADIX_BITS + " bits");
        }
        return new Token(Kind.NUMBER, start, end, new BigInteger(digits, radix).toString());
    }

    private int skipDigits(int start, int radix) {
        int end = start;
        while (isDigit(source.at(end), radix)
                || (end > start && source.at(end) == '_' && isDigit(source.at(end + 1), radix))) {
            end++;
        }
        return end;
    }

    private void skipBlanks() {
        while (true) {
            int next = source.at(position);
            if (next == ' ' || (next >= '\t' && next <= '\r')) {
                position++;
            } else if (isAt("--") || isAt("//") || isAt("# ") || isAt("#!")) {
                while (source.at(position) != '\n' && source.at(position) != SourceText.END) {
                    position++;
                }
            } else if (isAt("/*")) {
                skipBlockComment();
            } else if (isAt(BYTE_ORDER_MARK)) {
                position += BYTE_ORDER_MARK.length();
            } else if (isAt(NO_BREAK_SPACE)) {
                position += NO_BREAK_SPACE.length();
            } else {
                return;
            }
        }
    }

    private void skipBlockComment() {
        int start = position;
        int depth = 0;
        do {
            if (isAt("/*") || isAt("*/")) {
                depth += isAt("/*") ? 1 : -1;
                position += 2;
            } else if (source.at(position) == SourceText.END) {
                throw source.syntaxError(start, "this comment is never closed");
            } else {
                position++;
            }
        } while (depth > 0);
    }

    private boolean isAt(String text) {
        return source.startsWith(position, text);
    }

    static boolean isDigit(int character, int radix) {
        return character >= 0 && Character.digit(character, radix) >= 0;
    }

    static boolean isWordPart(int character) {
        return isDigit(character, Character.MAX_RADIX) || character == '_';
    }
}
