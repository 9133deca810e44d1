package dev.pando.query.internal.function.order;

import java.util.Optional;
import java.util.stream.Stream;

/** The six comparison operators. */
public enum Comparison {
    EQUALS("equals", 0b0010),
    NOT_EQUALS("notEquals", 0b1101),
    LESS("less", 0b0001),
    LESS_OR_EQUALS("lessOrEquals", 0b0011),
    GREATER("greater", 0b0100),
    GREATER_OR_EQUALS("greaterOrEquals", 0b0110);

    private final String function;
    /** A bit for each outcome of an {@link Ordering} that satisfies it, from less up to unordered. */
    private final int outcomes;

    Comparison(String function, int outcomes) {
        this.function = function;
        this.outcomes = outcomes;
    }

    public static Optional<Comparison> named(String function) {
        return Stream.of(values())
                .filter(comparison -> comparison.function.equals(function))
                .findFirst();
    }

    public String function() {
        return function;
    }

    /** Returns 1 if an outcome of an {@link Ordering} satisfies this, and otherwise 0. */
    public int test(int outcome) {
        return (outcomes >> (outcome + 1)) & 1;
    }
}
