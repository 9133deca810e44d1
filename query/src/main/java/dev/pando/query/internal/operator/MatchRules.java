package dev.pando.query.internal.operator;

import dev.pando.query.internal.syntax.TableReference.JoinKind;
import dev.pando.query.internal.syntax.TableReference.Strictness;

/**
 * What a join's kind and strictness come down to.
 *
 * @param oncePerLeft whether only the first match of a left row counts
 * @param oncePerRight whether only the first match of a right row counts
 */
record MatchRules(
        boolean keepsPairs,
        boolean oncePerLeft,
        boolean oncePerRight,
        boolean keepsUnmatchedLeft,
        boolean keepsUnmatchedRight) {

    static MatchRules of(JoinKind kind, Strictness strictness) {
        boolean isAll = strictness == Strictness.ALL;
        boolean keepsUnmatched = strictness != Strictness.SEMI;
        return new MatchRules(
                strictness != Strictness.ANTI,
                !isAll && kind != JoinKind.RIGHT,
                !isAll && kind != JoinKind.LEFT,
                keepsUnmatched && kind.keepsLeft(),
                keepsUnmatched && kind.keepsRight());
    }

    boolean tracksRight() {
        return oncePerRight || keepsUnmatchedRight;
    }
}
