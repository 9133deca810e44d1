package dev.pando.query.internal.parser;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.ExpressionNode.Asterisk;
import dev.pando.query.internal.syntax.QueryNode;
import dev.pando.query.internal.syntax.TableReference;
import dev.pando.query.internal.syntax.TreeRewriter;

/** Keeps the parser's own recursion, and the trees that it returns, within what a small stack and heap can take. */
final class TreeLimits {
    /** What one query counts for, since passes over a query take more stack than passes over a call. */
    static final int QUERY_LEVELS = 4;

    // Canonical SQL spends at most two levels of the parser on one of the tree, so what was accepted parses again.
    private static final int MAX_NESTING = 2 * SqlParser.MAX_DEPTH + QUERY_LEVELS;
    private static final int MAX_REPEATED_NODES = 100_000;

    private final TokenStream tokens;
    private int nesting;
    private long repeatedNodes;

    TreeLimits(TokenStream tokens) {
        this.tokens = tokens;
    }

    void enter(int levels) {
        nesting += levels;
        if (nesting > MAX_NESTING) {
            throw tooDeep();
        }
    }

    void leave(int levels) {
        nesting -= levels;
    }

    /** Measures an expression if nothing encloses it. A chain such as 1 + 1 + 1 is deep without any nesting. */
    ExpressionNode checked(ExpressionNode expression) {
        return nesting == 0 ? new Measure().expression(expression) : expression;
    }

    QueryNode checked(QueryNode query) {
        return nesting == 0 ? new Measure().query(query) : query;
    }

    /** Accounts for a second use of an expression: nested BETWEENs would otherwise double the tree each time. */
    void repeat(ExpressionNode expression) {
        Measure measure = new Measure();
        measure.expression(expression);
        repeatedNodes += measure.nodes;
        if (repeatedNodes > MAX_REPEATED_NODES) {
            throw tokens.failure(
                    ErrorCode.TOO_BIG_AST, "The operands of BETWEEN have over " + MAX_REPEATED_NODES + " elements");
        }
    }

    private PandoException tooDeep() {
        return tokens.failure(
                ErrorCode.TOO_DEEP_RECURSION,
                "The statement is more than " + SqlParser.MAX_DEPTH
                        + " levels deep, where each operator of a chain is a level, a join is 2 and a subquery is "
                        + QUERY_LEVELS);
    }

    private final class Measure extends TreeRewriter {
        private int depth;
        private int nodes;

        @Override
        public ExpressionNode expression(ExpressionNode expression) {
            // The expressions of * REPLACE lie under an alias that the rewriter does not visit.
            int levels = expression instanceof Asterisk ? 2 : 1;
            descend(levels);
            super.expression(expression);
            depth -= levels;
            return expression;
        }

        @Override
        public QueryNode query(QueryNode query) {
            descend(QUERY_LEVELS);
            super.query(query);
            depth -= QUERY_LEVELS;
            return query;
        }

        @Override
        public TableReference from(TableReference from) {
            // Comparing two joins takes twice the stack of comparing two calls.
            int levels = from instanceof TableReference.Join ? 2 : 1;
            descend(levels);
            super.from(from);
            depth -= levels;
            return from;
        }

        private void descend(int levels) {
            nodes++;
            depth += levels;
            if (depth > SqlParser.MAX_DEPTH) {
                throw tooDeep();
            }
        }
    }
}
