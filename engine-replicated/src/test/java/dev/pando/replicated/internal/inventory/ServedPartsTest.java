package dev.pando.replicated.internal.inventory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.PartSet;
import dev.pando.mergetree.internal.store.TableView;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ServedPartsTest {
    private final History history = new History("writer", "reader");

    @Test
    void insertIsServedOnlyOnceAllItsPartsAreHere() {
        List<CommittedPart> parts = history.insert("writer", "a", "b");
        assertThat(served(List.of(parts.get(0)))).isEmpty();
        assertThat(served(parts)).isEqualTo(parts);
    }

    @Test
    void sourcesStandInForTheirSuccessorButNeverBesideIt() {
        CommittedPart first = history.insert("writer", "a").get(0);
        CommittedPart second = history.insert("writer", "a").get(0);
        CommittedPart merged = history.merge("writer", first, second);
        assertThat(served(List.of(first, second))).containsExactly(first, second);
        assertThat(served(List.of(first, second, merged))).containsExactly(merged);
    }

    @Test
    void mergedPartWaitsForTheRestOfAnInsertThatItHoldsSomeOf() {
        CommittedPart shown = history.insert("writer", "a").get(0);
        List<CommittedPart> insert = history.insert("writer", "a", "b");
        CommittedPart merged = history.merge("writer", shown, insert.get(0));
        assertThat(served(List.of(shown, merged))).containsExactly(shown);
        assertThat(served(List.of(shown, merged, insert.get(1)))).containsExactly(merged, insert.get(1));
    }

    @Test
    void partThatWasHeldAndIsGoneIsDamageRatherThanLag() {
        CommittedPart part = history.insert("writer", "a").get(0);
        assertThat(view(List.of()).damage()).isEmpty();
        history.report("reader", part);
        assertThat(view(List.of()).damage().orElseThrow()).contains(part.name());
    }

    /** Each insert has one row in each of two partitions, under the same block number. */
    @Test
    void whateverArrivesInWhateverOrderInsertsAreWholeAndStayOnceShown() {
        Random random = new Random(1);
        List<CommittedPart> everyPart = new ArrayList<>();
        for (int step = 0; step < 40; step++) {
            List<CommittedPart> active =
                    List.copyOf(history.state().table().parts().inPartition(random.nextBoolean() ? "a" : "b"));
            if (active.size() < 2 || random.nextBoolean()) {
                everyPart.addAll(history.insert("writer", "a", "b"));
            } else {
                int first = random.nextInt(active.size() - 1);
                everyPart.add(history.merge("writer", active.get(first), active.get(first + 1)));
            }
        }
        for (int order = 0; order < 100; order++) {
            Collections.shuffle(everyPart, random);
            List<Long> shown = List.of();
            for (int arrived = 1; arrived <= everyPart.size(); arrived++) {
                PartSet served = view(everyPart.subList(0, arrived)).served();
                assertThat(blocks(served, "a")).as("order %d", order).isEqualTo(blocks(served, "b"));
                assertThat(blocks(served, "a").containsAll(shown))
                        .as("order %d", order)
                        .isTrue();
                shown = blocks(served, "a");
            }
            assertThat(shown).isEqualTo(blocks(history.state().table().parts(), "a"));
        }
    }

    private static List<Long> blocks(PartSet parts, String partition) {
        return parts.inPartition(partition).stream()
                .flatMap(part -> LongStream.rangeClosed(
                                part.partName().minBlock(), part.partName().maxBlock())
                        .boxed())
                .toList();
    }

    private List<CommittedPart> served(List<CommittedPart> local) {
        return view(local).served().all();
    }

    private TableView view(List<CommittedPart> local) {
        List<CommittedPart> lacking = history.state().table().parts().all().stream()
                .filter(part -> !local.contains(part))
                .toList();
        return new ServedParts(
                        history.state(),
                        "reader",
                        local.stream().map(CommittedPart::id).collect(Collectors.toSet()),
                        Set.of(),
                        lacking)
                .view();
    }

    @Test
    void rowsFromBeforeAndAfterAReplacementAreNeverServedTogether() {
        CommittedPart old = history.insert("writer", "a").get(0);
        history.replace("writer", "a");
        CommittedPart later = history.insert("writer", "a").get(0);
        assertThat(served(List.of(old))).containsExactly(old);
        assertThat(view(List.of(old)).damage()).isEmpty();
        assertThat(view(List.of(old, later)).damage()).isPresent();
    }
}
