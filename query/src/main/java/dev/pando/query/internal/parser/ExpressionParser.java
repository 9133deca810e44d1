package dev.pando.query.internal.parser;

import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.ExpressionNode.Aliased;
import dev.pando.query.internal.syntax.ExpressionNode.Asterisk;
import dev.pando.query.internal.syntax.ExpressionNode.FunctionCall;
import dev.pando.query.internal.syntax.ExpressionNode.Identifier;
import dev.pando.query.internal.syntax.ExpressionNode.LambdaNode;
import dev.pando.query.internal.syntax.InfixOperator;
import dev.pando.query.internal.syntax.LiteralNode.BooleanLiteral;
import dev.pando.query.internal.syntax.Precedence;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Operators, by precedence climbing. */
final class ExpressionParser {
    private final Grammar grammar;
    private final TokenStream tokens;

    ExpressionParser(Grammar grammar) {
        this.grammar = grammar;
        this.tokens = grammar.tokens;
    }

    /** Reads an expression, leaving an AS that follows it. */
    ExpressionNode expression() {
        return grammar.limits.checked(climb(Precedence.LAMBDA));
    }

    /** Reads {@code phrase expression}, if the phrase is next. */
    @Nullable
    ExpressionNode after(String phrase) {
        return tokens.accept(phrase) ? expression() : null;
    }

    /** Reads an expression that may end in {@code AS alias}. */
    ExpressionNode aliased() {
        return grammar.limits.checked(withAlias(climb(Precedence.LAMBDA)));
    }

    /** Reads {@code AS alias}, if it is next. */
    ExpressionNode withAlias(ExpressionNode expression) {
        return !(expression instanceof Asterisk) && tokens.skip("AS")
                ? new Aliased(expression, grammar.terminals.name())
                : expression;
    }

    /** Reads an expression whose alias needs no AS. */
    ExpressionNode projection() {
        ExpressionNode expression = expression();
        String alias = expression instanceof Asterisk ? null : grammar.terminals.alias();
        return alias == null ? expression : new Aliased(expression, alias);
    }

    /** Reads an expression of operators that bind at least as tightly as {@code weakest}. */
    private ExpressionNode climb(Precedence weakest) {
        grammar.limits.enter(1);
        ExpressionNode left = prefixed();
        ExpressionNode longer = extend(left, weakest);
        while (longer != null) {
            left = longer;
            longer = extend(left, weakest);
        }
        grammar.limits.leave(1);
        return left;
    }

    private ExpressionNode prefixed() {
        if (tokens.skip("NOT")) {
            return FunctionCall.of("not", climb(Precedence.NOT));
        }
        ExpressionNode constant = grammar.terminals.constant();
        if (constant != null) {
            return grammar.operands.suffixed(constant);
        }
        if (tokens.skip("-")) {
            return FunctionCall.of("negate", climb(Precedence.NEGATION));
        }
        return tokens.skip("+") ? climb(Precedence.NEGATION) : grammar.operands.suffixed(grammar.operands.operand());
    }

    /** Applies the next operator to {@code left}, or returns null if none is next that binds tightly enough. */
    private @Nullable ExpressionNode extend(ExpressionNode left, Precedence weakest) {
        if (!tokens.peek().isKeywordOrSymbol() || tokens.at("IN PARTITION")) {
            return null;
        }
        for (InfixOperator operator : InfixOperator.values()) {
            if (tokens.at(operator.spelling())) {
                return operator.precedence().isAtLeast(weakest) ? infix(left, operator) : null;
            }
        }
        if (Precedence.BETWEEN.isAtLeast(weakest) && (tokens.at("BETWEEN") || tokens.at("NOT BETWEEN"))) {
            return between(left);
        }
        if (Precedence.NULL_TEST.isAtLeast(weakest) && tokens.skip("IS")) {
            return afterIs(left);
        }
        if (Precedence.CONDITIONAL.isAtLeast(weakest) && tokens.skip("?")) {
            ExpressionNode then = climb(Precedence.CONDITIONAL);
            tokens.expect(":");
            return FunctionCall.of("if", left, then, climb(Precedence.CONDITIONAL));
        }
        return weakest == Precedence.LAMBDA && tokens.at("->") ? lambda(left) : null;
    }

    private ExpressionNode infix(ExpressionNode left, InfixOperator operator) {
        tokens.expect(operator.spelling());
        if (operator.precedence() == Precedence.COMPARISON && atQuantifier()) {
            return quantified(left, operator);
        }
        List<ExpressionNode> operands = new ArrayList<>();
        operands.add(left);
        do {
            operands.add(climb(operator.precedence().tighter()));
        } while (operator.isVariadic() && tokens.skip(operator.spelling()));
        if (operator.spelling().endsWith("LIKE") && tokens.peek(1).kind() == Token.Kind.STRING) {
            tokens.refuse("LIKE with", "ESCAPE");
        }
        return FunctionCall.of(operator.function(), operands);
    }

    private boolean atQuantifier() {
        return (tokens.at("ANY (") || tokens.at("ALL (")) && grammar.queries.startsAt(2);
    }

    private ExpressionNode quantified(ExpressionNode left, InfixOperator operator) {
        if (operator.function().equals("equals") && tokens.skip("ANY")) {
            return FunctionCall.of("in", left, grammar.operands.operand());
        }
        if (operator.function().equals("notEquals") && tokens.skip("ALL")) {
            return FunctionCall.of("notIn", left, grammar.operands.operand());
        }
        throw tokens.notImplemented(operator.spelling() + " " + tokens.peek().upperCase() + " (subquery)");
    }

    private ExpressionNode between(ExpressionNode value) {
        grammar.limits.repeat(value);
        boolean negated = tokens.skip("NOT");
        tokens.expect("BETWEEN");
        ExpressionNode low = climb(Precedence.COMPARISON);
        tokens.expect("AND");
        ExpressionNode high = climb(Precedence.COMPARISON);
        return FunctionCall.of(
                negated ? "or" : "and",
                FunctionCall.of(negated ? "less" : "greaterOrEquals", value, low),
                FunctionCall.of(negated ? "greater" : "lessOrEquals", value, high));
    }

    private ExpressionNode afterIs(ExpressionNode value) {
        boolean negated = tokens.accept("NOT");
        if (tokens.at("TRUE") || tokens.at("FALSE")) {
            BooleanLiteral truth = new BooleanLiteral(tokens.next().is("TRUE"));
            return FunctionCall.of(negated ? "isDistinctFrom" : "isNotDistinctFrom", value, truth);
        }
        tokens.refuse("IS", "UNKNOWN");
        tokens.expect("NULL");
        return FunctionCall.of(negated ? "isNotNull" : "isNull", value);
    }

    private ExpressionNode lambda(ExpressionNode head) {
        Token arrow = tokens.next();
        List<ExpressionNode> parameters =
                head instanceof FunctionCall call && call.is("tuple") ? call.arguments() : List.of(head);
        List<String> names = new ArrayList<>();
        for (ExpressionNode parameter : parameters) {
            if (!(parameter instanceof Identifier identifier)
                    || identifier.parts().size() != 1) {
                throw tokens.error(arrow, "the parameters of a lambda must be plain names");
            }
            names.add(identifier.name());
        }
        return new LambdaNode(names, climb(Precedence.LAMBDA));
    }
}
