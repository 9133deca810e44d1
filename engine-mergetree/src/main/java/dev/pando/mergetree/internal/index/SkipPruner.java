package dev.pando.mergetree.internal.index;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.mergetree.internal.layout.ChunkReader;
import dev.pando.mergetree.internal.part.OpenPart;
import dev.pando.mergetree.internal.schema.TableSchema;
import dev.pando.mergetree.internal.skip.SkipIndex;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Drops the granules whose skip indexes show that none of their rows meets all of some filters. */
public final class SkipPruner {
    /** Drops nothing. */
    public static final SkipPruner NONE = new SkipPruner(SkipCondition.useless());

    private final SkipCondition condition;

    private SkipPruner(SkipCondition condition) {
        this.condition = condition;
    }

    /** Prepares the filters once for all parts. */
    public static SkipPruner of(List<Filter> filters, TableSchema schema, List<SkipIndex> indexes) {
        return indexes.isEmpty()
                ? NONE
                : new SkipPruner(SkipCondition.all(filters.stream()
                        .map(filter -> new SkipConditions(filter, schema, indexes).restate())
                        .toList()));
    }

    /** Returns whether the filters consult the index of this name. */
    public boolean uses(String name) {
        return condition.indexes().anyMatch(index -> index.name().equals(name));
    }

    /**
     * Returns what is left of {@code ranges}, in order.
     *
     * @param isCurrent whether the part has an index, and it describes the values that a read of the part gives
     */
    public List<GranuleRange> narrow(List<GranuleRange> ranges, OpenPart part, Predicate<SkipIndex> isCurrent) {
        if (!condition.isUseful() || ranges.isEmpty()) {
            return ranges;
        }
        int lastGranule = ranges.get(ranges.size() - 1).to() - 1;
        Map<String, Optional<IntFunction<ByteReader>>> readers = new HashMap<>();
        IntPredicate mayMatch = condition.bind(index -> readers.computeIfAbsent(
                index.name(),
                name -> isCurrent.test(index) ? Optional.of(summaries(part, index, lastGranule)) : Optional.empty()));
        BitSet kept = new BitSet();
        ranges.forEach(range ->
                IntStream.range(range.from(), range.to()).filter(mayMatch).forEach(kept::set));
        List<GranuleRange> left = new ArrayList<>();
        for (int from = kept.nextSetBit(0); from >= 0; ) {
            int to = kept.nextClearBit(from);
            left.add(new GranuleRange(from, to));
            from = kept.nextSetBit(to);
        }
        return left;
    }

    private static IntFunction<ByteReader> summaries(OpenPart part, SkipIndex index, int lastGranule) {
        ChunkReader chunks = part.summaries(index);
        return summary -> chunks.read(summary, index.summaryOf(lastGranule) + 1);
    }
}
