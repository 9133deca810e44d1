package dev.pando.query.internal.parser;

import dev.pando.query.internal.parser.Token.Kind;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.ExpressionNode.Aliased;
import dev.pando.query.internal.syntax.ExpressionNode.Asterisk;
import dev.pando.query.internal.syntax.ExpressionNode.FunctionCall;
import dev.pando.query.internal.syntax.ExpressionNode.Identifier;
import dev.pando.query.internal.syntax.ExpressionNode.Subquery;
import dev.pando.query.internal.syntax.LiteralNode.NullLiteral;
import dev.pando.query.internal.syntax.LiteralNode.NumberLiteral;
import dev.pando.query.internal.syntax.LiteralNode.StringLiteral;
import dev.pando.query.internal.syntax.QueryNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What operators apply to: names, brackets, CASE, INTERVAL and asterisks, with the suffixes that bind tightest. */
final class OperandParser {
    private final Grammar grammar;
    private final TokenStream tokens;

    OperandParser(Grammar grammar) {
        this.grammar = grammar;
        this.tokens = grammar.tokens;
    }

    /** Reads an operand other than a literal or a parameter. */
    ExpressionNode operand() {
        if (tokens.skip("(")) {
            return parenthesized();
        }
        // The other operands take about twice the stack of a parenthesis, and are at least one level of the tree.
        grammar.limits.enter(1);
        ExpressionNode operand = unparenthesized();
        grammar.limits.leave(1);
        return operand;
    }

    private ExpressionNode unparenthesized() {
        if (tokens.skip("[")) {
            return FunctionCall.of("array", elements("]"));
        }
        if (tokens.skip("{")) {
            return map();
        }
        if (tokens.skip("*")) {
            return asterisk(List.of());
        }
        if (!tokens.peek().isName() || tokens.at("SELECT") || atFromClause()) {
            throw tokens.expected("an expression");
        }
        ExpressionNode keywordForm = keywordForm();
        if (keywordForm != null) {
            return keywordForm;
        }
        return tokens.peek(1).is("(") ? grammar.calls.call() : identifier();
    }

    /** Tells the keyword FROM from a column of that name. */
    boolean atFromClause() {
        return tokens.at("FROM (") || (tokens.at("FROM") && TerminalParser.isFreeName(tokens.peek(1)));
    }

    /** Reads any {@code [index]}, {@code .element} and {@code ::Type} after an operand. */
    ExpressionNode suffixed(ExpressionNode operand) {
        ExpressionNode result = operand;
        while (true) {
            if (tokens.skip("[")) {
                result = FunctionCall.of("arrayElement", result, grammar.expressions.aliased());
                tokens.expect("]");
            } else if (tokens.skip(".")) {
                result = FunctionCall.of("tupleElement", result, elementSelector());
            } else if (tokens.skip("::")) {
                result = StandardCalls.suffixCast(result, grammar.types.type());
            } else if (tokens.skip("AT TIME ZONE")) {
                result = FunctionCall.of("toTimeZone", result, StringLiteral.of(grammar.terminals.string()));
            } else {
                return result;
            }
        }
    }

    private ExpressionNode elementSelector() {
        tokens.refuse("the expansion of a tuple by", "*");
        return tokens.at(Kind.NUMBER)
                ? new NumberLiteral(tokens.next().text())
                : StringLiteral.of(grammar.terminals.name());
    }

    private @Nullable ExpressionNode keywordForm() {
        if (tokens.skip("CASE")) {
            return caseExpression();
        }
        if (atInterval()) {
            return interval();
        }
        if ((tokens.at("DATE") || tokens.at("TIMESTAMP")) && tokens.peek(1).kind() == Kind.STRING) {
            String function = tokens.next().is("DATE") ? "toDate" : "toDateTime";
            return FunctionCall.of(function, StringLiteral.of(grammar.terminals.string()));
        }
        if ((tokens.at("CURRENT_DATE") || tokens.at("CURRENT_TIMESTAMP"))
                && !tokens.peek(1).is("(")) {
            return FunctionCall.of(tokens.next().is("CURRENT_DATE") ? "today" : "now");
        }
        tokens.refuse("the column matcher", "COLUMNS (");
        return null;
    }

    private ExpressionNode identifier() {
        List<String> parts = new ArrayList<>();
        do {
            parts.add(tokens.next().text());
        } while (tokens.at(".") && tokens.peek(1).isName() && tokens.skip("."));
        return tokens.skip(". *") ? asterisk(parts) : new Identifier(parts);
    }

    private ExpressionNode parenthesized() {
        if (grammar.queries.startsAt(0)) {
            return closeSubquery(grammar.queries.query());
        }
        if (tokens.skip(")")) {
            return FunctionCall.of("tuple");
        }
        ExpressionNode first = grammar.expressions.aliased();
        if (first instanceof Subquery subquery && grammar.queries.atSetOperator()) {
            return closeSubquery(grammar.queries.queryAfter(subquery.query()));
        }
        if (!tokens.accept(",")) {
            close(")");
            return first;
        }
        List<ExpressionNode> elements = elements(")");
        elements.add(0, first);
        return FunctionCall.of("tuple", elements);
    }

    private ExpressionNode closeSubquery(QueryNode query) {
        tokens.expect(")");
        return new Subquery(query);
    }

    /** Reads expressions up to and including a closing bracket, which a comma may precede. */
    List<ExpressionNode> elements(String closing) {
        List<ExpressionNode> elements = new ArrayList<>();
        while (!tokens.at(closing)) {
            elements.add(grammar.expressions.aliased());
            if (!tokens.accept(",")) {
                break;
            }
        }
        close(closing);
        return elements;
    }

    private void close(String closing) {
        tokens.refuse("a key with the direction", "ASC", "DESC");
        tokens.expect(closing);
    }

    private ExpressionNode map() {
        List<ExpressionNode> keysAndValues = new ArrayList<>();
        if (!tokens.at("}")) {
            do {
                keysAndValues.add(grammar.expressions.expression());
                tokens.expect(":");
                keysAndValues.add(grammar.expressions.expression());
            } while (tokens.accept(","));
        }
        tokens.expect("}");
        return FunctionCall.of("map", keysAndValues);
    }

    private ExpressionNode caseExpression() {
        List<ExpressionNode> arguments = new ArrayList<>();
        boolean hasSubject = !tokens.at("WHEN");
        if (hasSubject) {
            arguments.add(grammar.expressions.aliased());
        }
        tokens.expect("WHEN");
        do {
            arguments.add(grammar.expressions.aliased());
            tokens.expect("THEN");
            arguments.add(grammar.expressions.aliased());
        } while (tokens.accept("WHEN"));
        arguments.add(tokens.accept("ELSE") ? grammar.expressions.aliased() : new NullLiteral());
        tokens.expect("END");
        return FunctionCall.of(hasSubject ? "caseWithExpression" : "multiIf", arguments);
    }

    /** Tells the keyword INTERVAL from a column of that name. */
    private boolean atInterval() {
        if (!tokens.at("INTERVAL")) {
            return false;
        }
        Token next = tokens.peek(1);
        if (next.is("-") || next.is("+")) {
            return TimeUnitSyntax.of(tokens.peek(3)) != null;
        }
        return next.kind() == Kind.NUMBER
                || next.kind() == Kind.STRING
                || TerminalParser.isFreeName(next)
                || next.is("(")
                || next.is("{")
                || (next.is("?") && TimeUnitSyntax.of(tokens.peek(2)) != null);
    }

    private ExpressionNode interval() {
        tokens.expect("INTERVAL");
        if (tokens.at(Kind.STRING)) {
            return quotedInterval();
        }
        ExpressionNode count = grammar.expressions.expression();
        return timeUnit().interval(count);
    }

    /** Reads {@code '2 days'} or {@code '2' DAY}. */
    private ExpressionNode quotedInterval() {
        Token token = tokens.next();
        String[] words = token.text().strip().split("\\s+", -1);
        if (words.length > 2) {
            throw tokens.notImplemented("an INTERVAL of several units");
        }
        TimeUnitSyntax unit = words.length == 2 ? TimeUnitSyntax.named(words[1]) : timeUnit();
        if (unit == null || !words[0].matches("[-+]?\\d{1,18}")) {
            throw tokens.error(token, "expected an integer and a unit, such as '2 day'");
        }
        return unit.interval(NumberLiteral.of(Long.parseLong(words[0])));
    }

    private TimeUnitSyntax timeUnit() {
        TimeUnitSyntax unit = TimeUnitSyntax.of(tokens.peek());
        if (unit == null) {
            throw tokens.expected("a unit of time, such as DAY");
        }
        tokens.next();
        return unit;
    }

    private ExpressionNode asterisk(List<String> qualifier) {
        List<String> except = List.of();
        List<Aliased> replace = List.of();
        while (true) {
            tokens.refuse("the column transformer", "APPLY", "EXCEPT STRICT", "REPLACE STRICT", "LIKE", "ILIKE");
            if (except.isEmpty() && atExceptColumns()) {
                tokens.expect("EXCEPT");
                if (tokens.peek(tokens.at("(") ? 1 : 0).kind() == Kind.STRING) {
                    throw tokens.notImplemented("EXCEPT with a pattern of column names");
                }
                except = oneOrList(grammar.terminals::columnName);
            } else if (replace.isEmpty() && tokens.skip("REPLACE")) {
                replace = oneOrList(this::replacement);
            } else {
                return new Asterisk(qualifier, except, replace);
            }
        }
    }

    /** Tells {@code * EXCEPT (a)} from the set operator. */
    private boolean atExceptColumns() {
        return tokens.at("EXCEPT")
                && !tokens.at("EXCEPT ALL")
                && !tokens.at("EXCEPT DISTINCT")
                && !tokens.at("EXCEPT ( (")
                && !grammar.queries.startsAt(tokens.at("EXCEPT (") ? 2 : 1);
    }

    private <T> List<T> oneOrList(Supplier<T> element) {
        return tokens.at("(") ? tokens.parenthesizedList(element) : List.of(element.get());
    }

    private Aliased replacement() {
        ExpressionNode expression = grammar.expressions.expression();
        tokens.expect("AS");
        return new Aliased(expression, grammar.terminals.columnName());
    }
}
