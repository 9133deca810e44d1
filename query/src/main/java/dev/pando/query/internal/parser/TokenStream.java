package dev.pando.query.internal.parser;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.query.internal.parser.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The grammar's cursor over the tokens. A phrase is a symbol, or keywords and symbols with single spaces between them.
 * The cursor remembers the phrases that were tried where it stands, so that an error can list them.
 */
final class TokenStream {
    private final SourceText source;
    private final Lexer lexer;
    private final List<Token> tokens = new ArrayList<>();
    private final List<String> expected = new ArrayList<>();
    private int index;

    TokenStream(SourceText source) {
        this.source = source;
        this.lexer = new Lexer(source);
    }

    Token peek() {
        return peek(0);
    }

    Token peek(int ahead) {
        while (tokens.size() <= index + ahead) {
            tokens.add(lexer.next());
        }
        return tokens.get(index + ahead);
    }

    /** Consumes a token, without cutting the one after it. */
    Token next() {
        Token token = peek();
        index++;
        expected.clear();
        return token;
    }

    /** Returns the offset just past the last token consumed. */
    int consumedEnd() {
        return index == 0 ? source.from() : tokens.get(index - 1).end();
    }

    boolean at(Kind kind) {
        return peek().kind() == kind;
    }

    boolean at(String phrase) {
        return match(phrase) > 0;
    }

    /** Consumes the phrase if it is next. Otherwise an error here will offer it. */
    boolean accept(String phrase) {
        if (skip(phrase)) {
            return true;
        }
        expected.add(phrase);
        return false;
    }

    /** Consumes the phrase if it is next, without offering it in errors: for operators and rare spellings. */
    boolean skip(String phrase) {
        int length = match(phrase);
        for (int i = 0; i < length; i++) {
            next();
        }
        return length > 0;
    }

    /** Consumes the first of the constants whose name, read with spaces for underscores, is next. */
    <E extends Enum<E>> @Nullable E acceptOneOf(E[] constants) {
        for (E constant : constants) {
            if (accept(constant.name().replace('_', ' '))) {
                return constant;
            }
        }
        return null;
    }

    void expect(String phrase) {
        if (!accept(phrase)) {
            throw unexpected();
        }
    }

    Token expect(Kind kind, String description) {
        if (!at(kind)) {
            throw expected(description);
        }
        return next();
    }

    /** Reads one or more elements with commas between them. */
    <T> List<T> list(Supplier<T> element) {
        List<T> elements = new ArrayList<>();
        do {
            elements.add(element.get());
        } while (accept(","));
        return elements;
    }

    <T> List<T> parenthesizedList(Supplier<T> element) {
        expect("(");
        List<T> elements = list(element);
        expect(")");
        return elements;
    }

    /** Fails with NOT_IMPLEMENTED if one of the phrases is next, naming it after {@code context}. */
    void refuse(String context, String... phrases) {
        for (String phrase : phrases) {
            if (at(phrase)) {
                throw notImplemented((context + " " + phrase).strip());
            }
        }
    }

    PandoException notImplemented(String feature) {
        return failure(ErrorCode.NOT_IMPLEMENTED, "Pando does not support " + feature);
    }

    PandoException failure(ErrorCode code, String problem) {
        return new PandoException(code, problem + ", at " + source.describe(peek().start()));
    }

    PandoException expected(String description) {
        expected.add(description);
        return unexpected();
    }

    /** Returns the error that lists what was tried here. */
    PandoException unexpected() {
        List<String> choices = expected.stream()
                .distinct()
                .map(phrase -> Character.isLetter(phrase.charAt(0)) ? phrase : "'" + phrase + "'")
                .toList();
        return error(peek(), (choices.size() == 1 ? "expected " : "expected one of ") + String.join(", ", choices));
    }

    PandoException error(Token token, String problem) {
        return source.syntaxError(token.start(), problem);
    }

    /** Returns the number of tokens in the phrase if it is next, and otherwise 0. */
    private int match(String phrase) {
        int count = 0;
        int start = 0;
        while (start < phrase.length()) {
            int space = phrase.indexOf(' ', start);
            int length = (space < 0 ? phrase.length() : space) - start;
            Token token = peek(count++);
            if (!token.isKeywordOrSymbol()
                    || token.text().length() != length
                    || !token.text().regionMatches(true, 0, phrase, start, length)) {
                return 0;
            }
            start += length + 1;
        }
        return count;
    }
}
