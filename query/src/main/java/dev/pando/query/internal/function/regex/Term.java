package dev.pando.query.internal.function.regex;

import java.util.List;

/** A parsed pattern, or a part of one. */
sealed interface Term {
    int UNBOUNDED = -1;

    boolean canBeEmpty();

    /** One code point of a set. */
    record OneOf(CodePoints set) implements Term {
        @Override
        public boolean canBeEmpty() {
            return false;
        }
    }

    /** No text, at a position that meets a condition. */
    record At(Anchor anchor) implements Term {
        @Override
        public boolean canBeEmpty() {
            return true;
        }
    }

    /** Terms in a row. */
    record Sequence(List<Term> terms) implements Term {
        @Override
        public boolean canBeEmpty() {
            return terms.stream().allMatch(Term::canBeEmpty);
        }
    }

    /** The first of some terms that leads to a match. */
    record Choice(List<Term> terms) implements Term {
        @Override
        public boolean canBeEmpty() {
            return terms.stream().anyMatch(Term::canBeEmpty);
        }
    }

    /** A term whose text is captured. */
    record Group(int number, Term body) implements Term {
        @Override
        public boolean canBeEmpty() {
            return body.canBeEmpty();
        }
    }

    /** A term from {@code least} to {@code most} times. */
    record Repeat(Term body, int least, int most, boolean isGreedy) implements Term {
        @Override
        public boolean canBeEmpty() {
            return least == 0 || body.canBeEmpty();
        }
    }
}
