package dev.pando.testkit.internal.seam.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.internal.execution.Carpool;
import dev.pando.core.internal.execution.Workers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Carpool's waits, in virtual time. */
class CarpoolTest {
    private static final Duration COMMIT_TIME = Duration.ofMillis(5);
    /** Each call of a seam takes a virtual microsecond. */
    private static final Duration SLACK = Duration.ofMillis(1);

    private final List<Integer> commitSizes = new ArrayList<>();

    @Test
    void loneWriterNeverWaits() {
        try (Simulation simulation = new Simulation(1)) {
            Carpool<Integer, Integer> carpool = newCarpool(simulation.newProcess("node"), COMMIT_TIME);
            for (int insert = 0; insert < 10; insert++) {
                assertThat(waitOf(simulation, carpool, COMMIT_TIME)).isLessThan(SLACK);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void busyWritersComeToShareOneCommit(long seed) {
        try (Simulation simulation = new Simulation(seed)) {
            SimulatedProcess process = simulation.newProcess("node");
            Carpool<Integer, Integer> carpool = newCarpool(process, COMMIT_TIME);
            new Workers(process, 8).forEach(8, writer -> {
                for (int round = 0; round < 20; round++) {
                    int insert = writer * 100 + round;
                    assertThat(carpool.commit(insert)).isEqualTo(-insert);
                    process.sleep(COMMIT_TIME.dividedBy(2));
                }
            });
        }
        // The first writer finds nobody to wait for, and so ends one commit before the others.
        assertThat(commitSizes).hasSize(21);
        assertThat(commitSizes.subList(1, 20)).containsOnly(8);
    }

    @ParameterizedTest
    @CsvSource({"5, 5", "1000, 10"})
    void companyThatStaysAwayIsAwaitedOnceAndBriefly(long commitMillis, long waitMillis) {
        Duration commitTime = Duration.ofMillis(commitMillis);
        try (Simulation simulation = new Simulation(1)) {
            SimulatedProcess process = simulation.newProcess("node");
            Carpool<Integer, Integer> carpool = newCarpool(process, commitTime);
            new Workers(process, 4).forEach(4, carpool::commit);

            assertThat(waitOf(simulation, carpool, commitTime)).isCloseTo(Duration.ofMillis(waitMillis), SLACK);
            assertThat(waitOf(simulation, carpool, commitTime)).isLessThan(SLACK);
        }
    }

    private Carpool<Integer, Integer> newCarpool(SimulatedProcess process, Duration commitTime) {
        return new Carpool<>(process, process, inserts -> {
            commitSizes.add(inserts.size());
            process.sleep(commitTime);
            return inserts.stream().map(insert -> -insert).toList();
        });
    }

    /** Returns how much longer than its commit one insert takes. */
    private static Duration waitOf(Simulation simulation, Carpool<Integer, Integer> carpool, Duration commitTime) {
        Duration start = simulation.elapsed();
        assertThat(carpool.commit(7)).isEqualTo(-7);
        return simulation.elapsed().minus(start).minus(commitTime);
    }
}
