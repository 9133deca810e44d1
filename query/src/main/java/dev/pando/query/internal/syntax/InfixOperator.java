package dev.pando.query.internal.syntax;

import dev.pando.query.internal.syntax.ExpressionNode.FunctionCall;
import org.jspecify.annotations.Nullable;

/** The operators that stand between operands, all left-associative, and the functions that they call. */
public enum InfixOperator {
    OR("OR", "or", Precedence.OR, true),
    AND("AND", "and", Precedence.AND, true),
    IS_DISTINCT_FROM("IS DISTINCT FROM", "isDistinctFrom", Precedence.NULL_TEST, false),
    IS_NOT_DISTINCT_FROM("IS NOT DISTINCT FROM", "isNotDistinctFrom", Precedence.NULL_TEST, false),
    EQUALS("=", "equals", Precedence.COMPARISON, true),
    DOUBLE_EQUALS("==", "equals", Precedence.COMPARISON, false),
    NULL_SAFE_EQUALS("<=>", "isNotDistinctFrom", Precedence.COMPARISON, false),
    NOT_EQUALS("!=", "notEquals", Precedence.COMPARISON, true),
    LESS_OR_GREATER("<>", "notEquals", Precedence.COMPARISON, false),
    LESS("<", "less", Precedence.COMPARISON, true),
    LESS_OR_EQUALS("<=", "lessOrEquals", Precedence.COMPARISON, true),
    GREATER(">", "greater", Precedence.COMPARISON, true),
    GREATER_OR_EQUALS(">=", "greaterOrEquals", Precedence.COMPARISON, true),
    LIKE("LIKE", "like", Precedence.COMPARISON, true),
    NOT_LIKE("NOT LIKE", "notLike", Precedence.COMPARISON, true),
    ILIKE("ILIKE", "ilike", Precedence.COMPARISON, true),
    NOT_ILIKE("NOT ILIKE", "notILike", Precedence.COMPARISON, true),
    REGEXP("REGEXP", "match", Precedence.COMPARISON, false),
    IN("IN", "in", Precedence.COMPARISON, true),
    NOT_IN("NOT IN", "notIn", Precedence.COMPARISON, true),
    GLOBAL_IN("GLOBAL IN", "globalIn", Precedence.COMPARISON, true),
    GLOBAL_NOT_IN("GLOBAL NOT IN", "globalNotIn", Precedence.COMPARISON, true),
    CONCAT("||", "concat", Precedence.CONCATENATION, false),
    PLUS("+", "plus", Precedence.ADDITION, true),
    MINUS("-", "minus", Precedence.ADDITION, true),
    MULTIPLY("*", "multiply", Precedence.MULTIPLICATION, true),
    DIVIDE("/", "divide", Precedence.MULTIPLICATION, true),
    MODULO("%", "modulo", Precedence.MULTIPLICATION, true),
    MOD("MOD", "modulo", Precedence.MULTIPLICATION, false),
    DIV("DIV", "intDiv", Precedence.MULTIPLICATION, false);

    private final String spelling;
    private final String function;
    private final Precedence precedence;
    private final boolean canonical;

    InfixOperator(String spelling, String function, Precedence precedence, boolean canonical) {
        this.spelling = spelling;
        this.function = function;
        this.precedence = precedence;
        this.canonical = canonical;
    }

    /** Returns the operator that canonical SQL writes this call with, if there is one. */
    static @Nullable InfixOperator canonicalFor(FunctionCall call) {
        int count = call.arguments().size();
        for (InfixOperator operator : values()) {
            if (operator.canonical && call.is(operator.function)) {
                return count == 2 || (count > 2 && operator.isVariadic()) ? operator : null;
            }
        }
        return null;
    }

    public String spelling() {
        return spelling;
    }

    public String function() {
        return function;
    }

    public Precedence precedence() {
        return precedence;
    }

    /** Tells whether a run of this operator makes one call. */
    public boolean isVariadic() {
        return this == AND || this == OR || this == CONCAT;
    }

    boolean isMembership() {
        return this == IN || this == NOT_IN || this == GLOBAL_IN || this == GLOBAL_NOT_IN;
    }
}
