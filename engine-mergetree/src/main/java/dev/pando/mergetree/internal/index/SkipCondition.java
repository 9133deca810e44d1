package dev.pando.mergetree.internal.index;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.mergetree.internal.skip.SkipIndex;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a filter demands of the summaries that cover a granule. */
sealed interface SkipCondition {
    /** Returns a condition that excludes nothing. */
    static SkipCondition useless() {
        return new All(List.of());
    }

    static SkipCondition all(List<SkipCondition> parts) {
        return new All(parts.stream().filter(SkipCondition::isUseful).toList());
    }

    static SkipCondition any(List<SkipCondition> parts) {
        return parts.stream().allMatch(SkipCondition::isUseful) ? new Any(parts) : useless();
    }

    default boolean isUseful() {
        return !(this instanceof All all && all.parts.isEmpty());
    }

    /** Returns the indexes that are consulted. */
    Stream<SkipIndex> indexes();

    /**
     * Returns a test, for one thread, of whether a granule of one part may hold a match.
     *
     * @param summaries gives the summaries of an index by their number, or nothing if the part cannot use the index
     */
    IntPredicate bind(Function<SkipIndex, Optional<IntFunction<ByteReader>>> summaries);

    record All(List<SkipCondition> parts) implements SkipCondition {
        @Override
        public Stream<SkipIndex> indexes() {
            return parts.stream().flatMap(SkipCondition::indexes);
        }

        @Override
        public IntPredicate bind(Function<SkipIndex, Optional<IntFunction<ByteReader>>> summaries) {
            return anyOf(parts.stream()
                            .map(part -> part.bind(summaries).negate())
                            .toList())
                    .negate();
        }
    }

    record Any(List<SkipCondition> parts) implements SkipCondition {
        @Override
        public Stream<SkipIndex> indexes() {
            return parts.stream().flatMap(SkipCondition::indexes);
        }

        @Override
        public IntPredicate bind(Function<SkipIndex, Optional<IntFunction<ByteReader>>> summaries) {
            return anyOf(parts.stream().map(part -> part.bind(summaries)).toList());
        }
    }

    /** A question to one index. {@code mayMatch} is given only summaries that have bytes. */
    record Probe(SkipIndex index, Predicate<ByteReader> mayMatch) implements SkipCondition {
        @Override
        public Stream<SkipIndex> indexes() {
            return Stream.of(index);
        }

        @Override
        public IntPredicate bind(Function<SkipIndex, Optional<IntFunction<ByteReader>>> summaries) {
            IntFunction<ByteReader> source = summaries.apply(index).orElse(null);
            if (source == null) {
                return granule -> true;
            }
            return new IntPredicate() {
                private int asked = -1;
                private boolean answer;

                @Override
                public boolean test(int granule) {
                    if (asked != index.summaryOf(granule)) {
                        asked = index.summaryOf(granule);
                        ByteReader summary = source.apply(asked);
                        answer = summary.remaining() == 0 || mayMatch.test(summary);
                    }
                    return answer;
                }
            };
        }
    }

    private static IntPredicate anyOf(List<IntPredicate> tests) {
        return granule -> {
            for (IntPredicate test : tests) {
                if (test.test(granule)) {
                    return true;
                }
            }
            return false;
        };
    }
}
