package dev.pando.query.internal.parser;

import dev.pando.query.internal.parser.Token.Kind;
import dev.pando.query.internal.syntax.LiteralNode;
import dev.pando.query.internal.syntax.LiteralNode.StringLiteral;
import dev.pando.query.internal.syntax.TypeArgument;
import dev.pando.query.internal.syntax.TypeArgument.EnumEntry;
import dev.pando.query.internal.syntax.TypeArgument.NamedElement;
import dev.pando.query.internal.syntax.TypeArgument.Value;
import dev.pando.query.internal.syntax.TypeNode;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Types, by their shape alone: which names and arguments make sense is for the type system to say. */
final class TypeParser {
    private static final Set<String> SECOND_WORDS = Set.of("PRECISION", "VARYING", "SIGNED", "UNSIGNED");
    // Types are absent from the measure of a tree, so the parser's nesting alone holds them to the limit.
    private static final int LEVELS = 4;

    private final Grammar grammar;
    private final TokenStream tokens;

    TypeParser(Grammar grammar) {
        this.grammar = grammar;
        this.tokens = grammar.tokens;
    }

    TypeNode type() {
        grammar.limits.enter(LEVELS);
        tokens.skip("NATIONAL");
        String name = tokens.expect(Kind.WORD, "a type").text();
        if (tokens.skip("LARGE OBJECT")) {
            name = name.toUpperCase(Locale.ROOT) + " LARGE OBJECT";
        }
        List<TypeArgument> arguments = arguments();
        if (tokens.peek().isAny(SECOND_WORDS)) {
            name = name.toUpperCase(Locale.ROOT) + " " + tokens.next().upperCase();
            arguments = arguments.isEmpty() ? arguments() : arguments;
        }
        grammar.limits.leave(LEVELS);
        return new TypeNode(name, arguments);
    }

    private List<TypeArgument> arguments() {
        return !tokens.at("(") || tokens.skip("( )") ? List.of() : tokens.parenthesizedList(this::argument);
    }

    private TypeArgument argument() {
        if (tokens.peek().isName()
                && tokens.peek(1).kind() == Kind.WORD
                && !tokens.peek(1).isAny(SECOND_WORDS)) {
            return new NamedElement(tokens.next().text(), type());
        }
        LiteralNode literal = grammar.terminals.literal();
        if (literal instanceof StringLiteral name && tokens.accept("=")) {
            return new EnumEntry(name, grammar.terminals.integer(Long.MIN_VALUE, Long.MAX_VALUE));
        }
        return literal == null ? type() : new Value(literal);
    }
}
