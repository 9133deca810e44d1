package dev.pando.query.internal.parser;

import dev.pando.core.ErrorCode;
import dev.pando.query.internal.parser.Token.Kind;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.ExpressionNode.Identifier;
import dev.pando.query.internal.syntax.ExpressionNode.NamedParameter;
import dev.pando.query.internal.syntax.ExpressionNode.Placeholder;
import dev.pando.query.internal.syntax.LiteralNode;
import dev.pando.query.internal.syntax.LiteralNode.BooleanLiteral;
import dev.pando.query.internal.syntax.LiteralNode.NullLiteral;
import dev.pando.query.internal.syntax.LiteralNode.NumberLiteral;
import dev.pando.query.internal.syntax.LiteralNode.StringLiteral;
import dev.pando.query.internal.syntax.QualifiedName;
import dev.pando.query.internal.syntax.SettingNode;
import dev.pando.query.internal.syntax.TypeNode;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Names, aliases, literals, parameters and settings: the rules that hold no expression. */
final class TerminalParser {
    // Words that go on a clause or start the next, and so are an alias only after AS.
    private static final Set<String> CONTINUATIONS = Set.of("""
            ALL AND ANTI ANY ARRAY AS ASC ASOF BETWEEN CROSS DESC ELSE END EXCEPT FETCH FINAL FORMAT FROM FULL GLOBAL
            GROUP HAVING ILIKE IN INNER INTERSECT INTO IS JOIN LEFT LIKE LIMIT NATURAL NOT OFFSET ON OR ORDER PASTE
            PREWHERE QUALIFY RIGHT SAMPLE SELECT SEMI SETTINGS THEN UNION USING WHEN WHERE WINDOW WITH""".split("\\s"));

    private final Grammar grammar;
    private final TokenStream tokens;
    private final UnaryOperator<ExpressionNode> binder;
    private int placeholders;

    TerminalParser(Grammar grammar, UnaryOperator<ExpressionNode> binder) {
        this.grammar = grammar;
        this.tokens = grammar.tokens;
        this.binder = binder;
    }

    /** Tells whether a token is a name that cannot be mistaken for the next keyword. */
    static boolean isFreeName(Token token) {
        return token.isName() && !token.isAny(CONTINUATIONS);
    }

    String name() {
        if (tokens.at("{") && tokens.peek(3).is("Identifier")) {
            if (parameter() instanceof Identifier identifier) {
                return identifier.name();
            }
            throw tokens.failure(ErrorCode.BAD_ARGUMENTS, "A parameter that stands for a name was given none");
        }
        if (!tokens.peek().isName()) {
            throw tokens.expected("a name");
        }
        return tokens.next().text();
    }

    /** Reads a name such as {@code point.x} as a whole. */
    String columnName() {
        StringBuilder name = new StringBuilder(name());
        while (tokens.skip(".")) {
            name.append('.').append(name());
        }
        return name.toString();
    }

    QualifiedName qualifiedName() {
        String first = name();
        return grammar.tableNames.apply(
                tokens.skip(".") ? new QualifiedName(first, name()) : new QualifiedName(null, first));
    }

    /** Reads an alias, with or without AS, if one is next. */
    @Nullable
    String alias() {
        if (tokens.skip("AS")) {
            return name();
        }
        boolean isComment = tokens.at("COMMENT") && tokens.peek(1).kind() == Kind.STRING;
        return isFreeName(tokens.peek()) && !isComment && !tokens.at("LOCAL JOIN") ? name() : null;
    }

    String string() {
        Token token = tokens.peek();
        if (!(constant() instanceof StringLiteral string)) {
            throw tokens.error(token, "expected a string in single quotes");
        }
        return string.text();
    }

    long integer(long min, long max) {
        Token token = tokens.peek();
        if (constant() instanceof NumberLiteral number && number.isInteger()) {
            long value = number.longValue();
            if ((value < 0) == number.isNegative() && value >= min && value <= max) {
                return value;
            }
        }
        throw tokens.error(token, "expected an integer from " + min + " to " + max);
    }

    /** Reads a literal or a parameter, if one is next. */
    @Nullable
    ExpressionNode constant() {
        boolean isParameter = tokens.at("?")
                || (tokens.at("{") && tokens.peek(1).isName() && tokens.peek(2).is(":"));
        return isParameter ? parameter() : literal();
    }

    /** Reads a literal, if one is next. */
    @Nullable
    LiteralNode literal() {
        if (tokens.at(Kind.STRING)) {
            return StringLiteral.of(tokens.next().text().getBytes(StandardCharsets.ISO_8859_1));
        }
        if (tokens.skip("NULL")) {
            return new NullLiteral();
        }
        if (tokens.at("TRUE") || tokens.at("FALSE")) {
            return new BooleanLiteral(tokens.next().is("TRUE"));
        }
        boolean signed = tokens.at("-") || tokens.at("+");
        String digits = numberText(tokens.peek(signed ? 1 : 0));
        if (digits == null) {
            return null;
        }
        boolean negative = signed && tokens.next().is("-") && !digits.equals("0") && !digits.equals("nan");
        tokens.next();
        return new NumberLiteral(negative ? "-" + digits : digits);
    }

    private static @Nullable String numberText(Token token) {
        if (token.kind() == Kind.NUMBER) {
            return token.text();
        }
        if (token.is("inf") || token.is("infinity")) {
            return "inf";
        }
        return token.is("nan") ? "nan" : null;
    }

    private ExpressionNode parameter() {
        if (tokens.skip("?")) {
            return binder.apply(new Placeholder(placeholders++));
        }
        tokens.expect("{");
        if (!tokens.peek().isName()) {
            throw tokens.expected("the name of a parameter");
        }
        String name = tokens.next().text();
        tokens.expect(":");
        TypeNode type = grammar.types.type();
        tokens.expect("}");
        return binder.apply(new NamedParameter(name, type));
    }

    /** Reads {@code name = value, ...}, leaving a comma that something else follows. */
    List<SettingNode> settings() {
        List<SettingNode> settings = new ArrayList<>();
        do {
            String name = name();
            tokens.expect("=");
            settings.add(new SettingNode(name, tokens.skip("DEFAULT") ? null : settingValue()));
        } while (acceptCommaBeforeAssignment());
        return settings;
    }

    boolean acceptCommaBeforeAssignment() {
        return tokens.at(",") && tokens.peek(1).isName() && tokens.peek(2).is("=") && tokens.skip(",");
    }

    private ExpressionNode settingValue() {
        ExpressionNode value = constant();
        if (value != null) {
            return value;
        }
        if (tokens.at("[") || tokens.at("(")) {
            return grammar.expressions.expression();
        }
        if (tokens.at("{")) {
            throw tokens.notImplemented("a map as the value of a setting");
        }
        if (isFreeName(tokens.peek())) {
            return StringLiteral.of(name());
        }
        throw tokens.expected("a literal");
    }
}
