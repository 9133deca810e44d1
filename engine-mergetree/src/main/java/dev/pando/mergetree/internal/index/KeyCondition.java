package dev.pando.mergetree.internal.index;

import java.util.List;

/** A constraint, restated over the elements of one key. */
sealed interface KeyCondition {
    /** Returns a condition that excludes nothing. */
    static KeyCondition useless() {
        return new All(List.of());
    }

    /** Judges rows whose key elements lie in these spans. */
    Verdict judge(Span[] spans);

    /** Returns whether the condition can exclude rows at all. */
    default boolean isUseful() {
        return !(this instanceof All all && all.parts.isEmpty());
    }

    static KeyCondition all(List<KeyCondition> parts) {
        return new All(parts.stream().filter(KeyCondition::isUseful).toList());
    }

    static KeyCondition any(List<KeyCondition> parts) {
        return parts.stream().allMatch(KeyCondition::isUseful) ? new Any(parts) : useless();
    }

    record All(List<KeyCondition> parts) implements KeyCondition {
        @Override
        public Verdict judge(Span[] spans) {
            Verdict verdict = Verdict.INCLUDED;
            for (int i = 0; i < parts.size() && verdict != Verdict.EXCLUDED; i++) {
                verdict = verdict.and(parts.get(i).judge(spans));
            }
            return verdict;
        }
    }

    record Any(List<KeyCondition> parts) implements KeyCondition {
        @Override
        public Verdict judge(Span[] spans) {
            Verdict verdict = Verdict.EXCLUDED;
            for (int i = 0; i < parts.size() && verdict != Verdict.INCLUDED; i++) {
                verdict = verdict.or(parts.get(i).judge(spans));
            }
            return verdict;
        }
    }

    /** A function of one element is in a set, or outside it. */
    record Membership(int element, FunctionChain function, ValueSet values, boolean outside) implements KeyCondition {
        @Override
        public Verdict judge(Span[] spans) {
            Span span = spans[element];
            // NULL and NaN are in no set, but a function may turn them into anything.
            Verdict ofMissing = outside || !function.isEmpty() ? Verdict.INCLUDED : Verdict.EXCLUDED;
            Range present = span.present();
            if (present == null) {
                return ofMissing;
            }
            Verdict ofPresent = function.apply(present).map(this::judge).orElse(Verdict.UNDECIDED);
            return span.mayBeMissing() ? ofPresent.beside(ofMissing) : ofPresent;
        }

        private Verdict judge(Range range) {
            if (!values.intersects(range)) {
                return outside ? Verdict.INCLUDED : Verdict.EXCLUDED;
            }
            if (values.contains(range)) {
                return outside ? Verdict.EXCLUDED : Verdict.INCLUDED;
            }
            return Verdict.UNDECIDED;
        }
    }

    /** One element is NULL or NaN. */
    record Absence(int element) implements KeyCondition {
        @Override
        public Verdict judge(Span[] spans) {
            if (!spans[element].mayBeMissing()) {
                return Verdict.EXCLUDED;
            }
            return spans[element].present() == null ? Verdict.INCLUDED : Verdict.UNDECIDED;
        }
    }
}
