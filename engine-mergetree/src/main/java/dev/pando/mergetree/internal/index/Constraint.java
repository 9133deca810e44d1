package dev.pando.mergetree.internal.index;

import dev.pando.core.internal.expression.Expression;
import java.util.List;

/** What a filter demands of a row, as far as ranges can say it. Every row that the filter selects meets it. */
sealed interface Constraint {
    /** Demands nothing. */
    Constraint NOTHING = new All(List.of());

    /** No row meets it. */
    Constraint IMPOSSIBLE = new Any(List.of());

    record All(List<Constraint> parts) implements Constraint {}

    record Any(List<Constraint> parts) implements Constraint {}

    /** The subject is in the set, and so is neither NULL nor NaN. */
    record Within(Expression subject, ValueSet values) implements Constraint {}

    /** The subject is not in the set; it may be NULL or NaN. */
    record Outside(Expression subject, ValueSet values) implements Constraint {}

    /** The subject is NULL or NaN. */
    record Missing(Expression subject) implements Constraint {}
}
