package dev.pando.mergetree.internal.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.internal.binary.Hash128;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.PartName;
import dev.pando.mergetree.internal.state.WrittenPart;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MergeSelectorTest {
    private static final long MEGABYTE = 1 << 20;

    @Test
    void steadyInsertsLeaveFewPartsAndAreRewrittenFewTimes() {
        for (int seed = 0; seed < 3; seed++) {
            Random random = new Random(seed);
            List<CommittedPart> parts = new ArrayList<>();
            long inserted = 0;
            long rewritten = 0;
            int mostParts = 0;
            for (int insert = 0; insert < 10_000; insert++) {
                long bytes = MEGABYTE + random.nextLong(MEGABYTE * 5 * seed + 1);
                inserted += bytes;
                parts.add(part(bytes));
                mostParts = Math.max(mostParts, parts.size());
                for (List<CommittedPart> run = choose(parts, Long.MAX_VALUE);
                        !run.isEmpty();
                        run = choose(parts, Long.MAX_VALUE)) {
                    long merged =
                            run.stream().mapToLong(CommittedPart::bytesOnDisk).sum();
                    rewritten += merged;
                    List<CommittedPart> replaced = parts.subList(
                            Collections.indexOfSubList(parts, run),
                            Collections.indexOfSubList(parts, run) + run.size());
                    replaced.clear();
                    replaced.add(part(merged));
                }
            }
            assertThat(mostParts).as("parts, seed %d", seed).isLessThan(30);
            assertThat((double) rewritten / inserted)
                    .as("rewrites of a row, seed %d", seed)
                    .isLessThan(7);
        }
    }

    @Test
    void largePartIsNotRewrittenForAFewSmallOnes() {
        List<CommittedPart> parts = new ArrayList<>(List.of(part(1000 * MEGABYTE), part(MEGABYTE), part(MEGABYTE)));
        assertThat(choose(parts, Long.MAX_VALUE)).isEmpty();

        parts.addAll(Collections.nCopies(3, part(MEGABYTE)));
        assertThat(choose(parts, Long.MAX_VALUE)).isEqualTo(parts.subList(1, 6));
    }

    @Test
    void mergeStaysWithinItsLimits() {
        List<CommittedPart> parts = Collections.nCopies(300, part(MEGABYTE));
        assertThat(choose(parts, Long.MAX_VALUE)).hasSize(MergeSelector.MAX_SOURCES);
        assertThat(choose(parts, 7 * MEGABYTE)).hasSize(7);
        assertThat(choose(parts, MEGABYTE)).isEmpty();
    }

    private static List<CommittedPart> choose(List<CommittedPart> parts, long maxBytes) {
        MergeSelector selector = new MergeSelector(maxBytes, MergeSelector.MAX_SOURCES);
        selector.consider(parts, parts.size());
        return List.copyOf(selector.choice());
    }

    private static CommittedPart part(long bytes) {
        Hash128 id = new Hash128(0, bytes);
        return new CommittedPart(new PartName("all", 1, 1, 0, 0), new WrittenPart(id, "all", 0, 1, bytes, id));
    }
}
