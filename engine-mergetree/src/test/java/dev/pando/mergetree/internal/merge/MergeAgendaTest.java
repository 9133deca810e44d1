package dev.pando.mergetree.internal.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.seam.Clock;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.PartName;
import dev.pando.mergetree.internal.state.PartSet;
import dev.pando.mergetree.internal.state.WrittenPart;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MergeAgendaTest {
    private final List<Duration> alarms = new ArrayList<>();
    private long nowNanos;
    private final MergeAgenda agenda = new MergeAgenda(new Clock() {
        @Override
        public Instant now() {
            return Instant.EPOCH;
        }

        @Override
        public long nanoTime() {
            return nowNanos;
        }
    });

    @Test
    void betweenSurveysOfALargeTableOnlyPromisingPartitionsAreLookedAt() {
        PartSet parts = inPartitionsOfTheirOwn(1000);

        assertThat(look(parts)).hasSize(1000);
        assertThat(alarms).isEmpty();
        assertThat(look(parts)).containsExactly("7");

        nowNanos += alarms.get(0).toNanos();
        assertThat(look(parts)).hasSize(1000);
    }

    @Test
    void smallTableIsSurveyedAtEveryLook() {
        PartSet parts = inPartitionsOfTheirOwn(50);

        assertThat(look(parts)).hasSize(50).isEqualTo(look(parts));
        assertThat(alarms).isEmpty();
    }

    private List<String> look(PartSet parts) {
        List<String> seen = new ArrayList<>();
        agenda.look(parts, 40, id -> seen.add(id) && id.equals("7"), alarms::add);
        return seen;
    }

    private static PartSet inPartitionsOfTheirOwn(int count) {
        PartSet parts = PartSet.EMPTY;
        for (int i = 0; i < count; i++) {
            String partition = String.valueOf(i);
            Hash128 id = new Hash128(0, i);
            parts = parts.with(new CommittedPart(
                    new PartName(partition, i, i, 0, 0), new WrittenPart(id, partition, 0, 1, 1, id)));
        }
        return parts;
    }

    @Test
    void afterASmallMergeAPartitionGathersPartsUntilThereAreEnoughOrTimeIsUp() {
        PartSet parts = inPartitionsOfTheirOwn(10);
        agenda.onChosen(List.copyOf(parts.inPartition("7")));
        assertThat(look(parts)).hasSize(9).doesNotContain("7");

        List<String> withEnough = new ArrayList<>();
        agenda.look(parts, 1, withEnough::add, alarms::add);
        assertThat(withEnough).contains("7");

        nowNanos += alarms.get(0).toNanos();
        assertThat(look(parts)).contains("7");
    }
}
