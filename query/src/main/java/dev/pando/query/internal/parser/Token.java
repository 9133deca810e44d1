package dev.pando.query.internal.parser;

import java.util.Locale;
import java.util.Set;

/**
 * One token, at bytes {@code start} to {@code end} of the source.
 *
 * @param text a word or symbol as written; a name without its quotes; a number as a {@code NumberLiteral} has it; or
 *     the bytes of a string, one to a char
 */
record Token(Kind kind, int start, int end, String text) {
    enum Kind {
        WORD,
        QUOTED_NAME,
        STRING,
        NUMBER,
        SYMBOL,
        END
    }

    /** Tells whether this is the given symbol, or the given keyword in any case. */
    boolean is(String spelling) {
        return isKeywordOrSymbol() && text.equalsIgnoreCase(spelling);
    }

    /** Tells whether this is one of the given symbols and upper-case keywords. */
    boolean isAny(Set<String> spellings) {
        return isKeywordOrSymbol() && spellings.contains(upperCase());
    }

    boolean isKeywordOrSymbol() {
        return kind == Kind.WORD || kind == Kind.SYMBOL;
    }

    boolean isName() {
        return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
    }

    String upperCase() {
        return text.toUpperCase(Locale.ROOT);
    }
}
