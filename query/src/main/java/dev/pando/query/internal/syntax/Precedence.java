package dev.pando.query.internal.syntax;

/** How tightly operators bind, weakest first. The parser and the printer share it, so they cannot disagree. */
public enum Precedence {
    ALIAS,
    LAMBDA,
    CONDITIONAL,
    OR,
    AND,
    NOT,
    NULL_TEST,
    BETWEEN,
    COMPARISON,
    CONCATENATION,
    ADDITION,
    MULTIPLICATION,
    NEGATION,
    OPERAND;

    public boolean isAtLeast(Precedence other) {
        return compareTo(other) >= 0;
    }

    @SuppressWarnings("EnumOrdinal") // The order of the constants is their meaning.
    public Precedence tighter() {
        return values()[ordinal() + 1];
    }
}
