package dev.pando.query.internal.parser;

import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.LiteralNode.NumberLiteral;
import dev.pando.query.internal.syntax.SelectNode.Limit;
import dev.pando.query.internal.syntax.SelectNode.LimitBy;
import org.jspecify.annotations.Nullable;

/** Gathers one SELECT's LIMIT and LIMIT BY from the several places and spellings that they have. */
final class LimitParser {
    private final TokenStream tokens;
    private final ExpressionParser expressions;
    private @Nullable LimitBy limitBy;
    private @Nullable Limit limit;

    LimitParser(Grammar grammar) {
        this.tokens = grammar.tokens;
        this.expressions = grammar.expressions;
    }

    @Nullable
    LimitBy limitBy() {
        return limitBy;
    }

    @Nullable
    Limit limit() {
        return limit;
    }

    /** Reads {@code DISTINCT ON (keys)}, if it is next. */
    boolean distinctOn() {
        if (!tokens.skip("DISTINCT ON")) {
            return false;
        }
        limitBy = new LimitBy(NumberLiteral.of(1), null, tokens.parenthesizedList(expressions::aliased));
        return true;
    }

    /** Reads {@code TOP n}, if it is next. */
    void top() {
        if (tokens.at("TOP") && tokens.peek(1).kind() == Token.Kind.NUMBER) {
            tokens.next();
            limit = new Limit(new NumberLiteral(tokens.next().text()), null, tokens.skip("WITH TIES"));
        }
    }

    /** Reads the clauses that follow ORDER BY. */
    void clauses() {
        while (limit == null && tokens.accept("LIMIT")) {
            limitClause();
        }
        if (limit == null && (tokens.at("OFFSET") || tokens.at("FETCH"))) {
            offsetAndFetch();
        }
    }

    private void limitClause() {
        ExpressionNode count = expressions.expression();
        ExpressionNode offset;
        if (tokens.accept(",")) {
            offset = count;
            count = expressions.expression();
        } else {
            offset = expressions.after("OFFSET");
        }
        if (limitBy == null && tokens.accept("BY")) {
            tokens.refuse("LIMIT BY", "ALL");
            limitBy = new LimitBy(count, offset, tokens.list(expressions::aliased));
        } else {
            limit = new Limit(count, offset, tokens.accept("WITH TIES"));
        }
    }

    private void offsetAndFetch() {
        ExpressionNode offset = expressions.after("OFFSET");
        skipRows();
        if (tokens.accept("FETCH FIRST") || tokens.accept("FETCH NEXT")) {
            ExpressionNode count = expressions.expression();
            skipRows();
            boolean withTies = tokens.accept("WITH TIES");
            if (!withTies) {
                tokens.expect("ONLY");
            }
            limit = new Limit(count, offset, withTies);
        } else if (offset != null) {
            limit = new Limit(null, offset, false);
        }
    }

    private void skipRows() {
        if (!tokens.skip("ROWS")) {
            tokens.skip("ROW");
        }
    }
}
