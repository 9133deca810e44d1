package dev.pando.testkit.internal.simulation.workload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.testkit.TestCluster;
import dev.pando.testkit.internal.seam.disk.SimulatedDisk;
import dev.pando.testkit.internal.seam.keeper.SimulatedKeeper;
import dev.pando.testkit.simulation.Simulator;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class BuiltInWorkloadTest {
    @Test
    @Timeout(value = 10, unit = TimeUnit.MINUTES)
    void twoHundredSeedsPass() {
        BuiltInWorkload.simulator().verify(1, 200, Path.of("target", "simulation"));
    }

    @Test
    void aDiskThatLiesAboutSyncingIsFoundOut() {
        assertThat(failures(cluster -> cluster.nodes()
                        .forEach(node -> node.unwrap(SimulatedDisk.class).lieAboutSyncing(true))))
                .anyMatch(message -> message.matches("(An acknowledged row is missing|A row has vanished).*"));
    }

    @Test
    void aKeeperThatForgetsACommitIsFoundOut() {
        assertThat(failures(cluster -> {
                    AtomicInteger appends = new AtomicInteger();
                    cluster.unwrap(SimulatedKeeper.class)
                            .setFaults(call -> call.isWrite()
                                            && call.paths().stream().anyMatch(path -> path.contains("/entries/"))
                                            && appends.incrementAndGet() == 5
                                    ? SimulatedKeeper.Fault.FORGOTTEN_COMMIT
                                    : SimulatedKeeper.Fault.NONE);
                }))
                .anyMatch(
                        message -> message.matches(
                                "(?s)An acknowledged row is missing.*|.*(does not have this node's history|lacks entries that this replica wrote).*"));
    }

    /** Returns why the first seeds fail once their tables exist and {@code sabotage} is done. */
    private static List<String> failures(Consumer<TestCluster> sabotage) {
        List<String> messages = new ArrayList<>();
        Simulator.of(scenario -> {
                    new BuiltInWorkload(BuiltInWorkload.DEFAULT_LAYOUT).declare(scenario);
                    sabotage.accept(scenario.cluster());
                })
                .runAll(
                        1,
                        6,
                        outcome -> outcome.failure()
                                .ifPresent(failure -> messages.add(String.valueOf(failure.getMessage()))));
        return messages;
    }
}
