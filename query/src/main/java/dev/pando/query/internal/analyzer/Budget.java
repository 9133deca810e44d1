package dev.pando.query.internal.analyzer;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.util.function.Supplier;

/** Bounds the analysis of one statement. Aliases, WITH clauses and views are expanded anew at each use. */
final class Budget {
    private static final int MAX_ELEMENTS = 200_000;
    private static final int MAX_DEPTH = 300;

    /** What a query counts for, since passes over a plan take more time and stack than passes over a call. */
    private static final int QUERY_ELEMENTS = 50;

    private static final int MAX_QUERY_DEPTH = 60;

    private int elements;
    private int depth;
    private int queryDepth;

    void enterExpression() {
        spend(1);
        if (++depth > MAX_DEPTH) {
            throw new PandoException(
                    ErrorCode.TOO_DEEP_AST,
                    "An expression is over %d levels deep once its aliases are expanded".formatted(MAX_DEPTH));
        }
    }

    void leaveExpression() {
        depth--;
    }

    <T> T query(Supplier<T> analysis) {
        spend(QUERY_ELEMENTS);
        if (++queryDepth > MAX_QUERY_DEPTH) {
            throw new PandoException(
                    ErrorCode.TOO_DEEP_SUBQUERIES,
                    "Subqueries and views are nested over %d deep. Does a view read itself?"
                            .formatted(MAX_QUERY_DEPTH));
        }
        T result = analysis.get();
        queryDepth--;
        return result;
    }

    private void spend(int count) {
        elements += count;
        if (elements > MAX_ELEMENTS) {
            throw new PandoException(
                    ErrorCode.TOO_BIG_AST,
                    "The query has over %d elements once its aliases, WITH clauses and views are expanded"
                            .formatted(MAX_ELEMENTS));
        }
    }
}
