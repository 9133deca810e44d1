package dev.pando.testkit.internal.seam.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.internal.execution.Workers;
import dev.pando.core.internal.seam.Clock;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.core.internal.seam.Scheduler;
import dev.pando.core.internal.seam.SchedulerContract;
import dev.pando.internal.seam.NewThreads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SimulationTest extends SchedulerContract {
    private final NewThreads threads = new NewThreads();
    private final Simulation simulation = new Simulation(1);
    private final SimulatedProcess process = simulation.newProcess("node");

    @Override
    protected Scheduler scheduler() {
        return process;
    }

    @Override
    protected Clock clock() {
        return process;
    }

    @AfterEach
    void closeLeavesNoThread() {
        simulation.close();
        assertThat(threads.alive()).noneMatch(thread -> thread.getName().startsWith("simulation"));
    }

    @Test
    void seedDecidesTheOrderOfThreads() {
        assertThat(interleaving(7)).isEqualTo(interleaving(7)).isNotEqualTo(interleaving(8));
    }

    @Test
    void timeJumpsAndSkewMovesOnlyTheWallClock() {
        process.setSkew(Duration.ofHours(-1));
        process.sleep(Duration.ofDays(30));

        assertThat(simulation.elapsed().toDays()).isEqualTo(30);
        assertThat(process.nanoTime()).isEqualTo(simulation.elapsed().toNanos());
        assertThat(process.now()).isEqualTo(simulation.newProcess("other").now().minusSeconds(3600));
    }

    @Test
    void killEndsTheThreadsOfAProcessAndEveryWaitInIt() {
        Monitor monitor = process.newMonitor();
        List<String> unwound = new ArrayList<>();
        process.spawn("holder", () -> {
            try {
                monitor.run(() -> process.sleep(Duration.ofDays(1)));
            } finally {
                unwound.add("holder");
            }
        });
        simulation.sleep(Duration.ofSeconds(1));
        simulation.after(Duration.ofSeconds(1), process::kill);

        assertThatThrownBy(monitor::lock).hasMessageContainingAll("ABORTED", "node was killed");
        simulation.sleep(Duration.ofSeconds(1));
        assertThat(unwound).containsExactly("holder");
    }

    @Test
    void deadlockNamesTheThreads() {
        Monitor monitor = process.newMonitor();
        monitor.lock();
        Scheduler.Task<Boolean> contender = process.run("contender", monitor::lock);

        assertThatThrownBy(() -> contender.join())
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll(
                        "Deadlock", "seed 1", "node/contender waits for a lock", "deadlockNamesTheThreads");
    }

    @Test
    void endlessWorkSpendsTheBudget() {
        simulation.setStepBudget(1000);
        Scheduler.Task<Boolean> poller = process.run("poller", () -> {
            while (true) {
                process.sleep(Duration.ofSeconds(1));
            }
        });

        assertThatThrownBy(poller::join).hasMessageContainingAll("budget of 1000 steps", "node/poller");
    }

    private static String interleaving(long seed) {
        try (Simulation simulation = new Simulation(seed)) {
            SimulatedProcess process = simulation.newProcess("node");
            Monitor monitor = process.newMonitor();
            StringBuilder order = new StringBuilder();
            new Workers(process, 4).forEach(4, task -> {
                for (int i = 0; i < 500; i++) {
                    monitor.run(() -> order.append(task));
                }
            });
            return order.toString();
        }
    }
}
