package dev.pando.testkit.internal.seam.keeper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.internal.seam.Keeper;
import dev.pando.core.internal.seam.Keeper.Create;
import dev.pando.internal.seam.KeeperContract;
import dev.pando.testkit.internal.seam.keeper.SimulatedKeeper.Counters;
import dev.pando.testkit.internal.seam.keeper.SimulatedKeeper.Fault;
import dev.pando.testkit.internal.seam.scheduler.SimulatedProcess;
import dev.pando.testkit.internal.seam.scheduler.Simulation;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimulatedKeeperTest extends KeeperContract {
    private final Simulation simulation = new Simulation(1);
    private final SimulatedKeeper server = new SimulatedKeeper(simulation);
    private final Map<Keeper, SimulatedProcess> processes = new HashMap<>();

    @Override
    protected Keeper connect() {
        SimulatedProcess process = simulation.newProcess("client" + processes.size());
        Keeper keeper = server.connect(process);
        processes.put(keeper, process);
        return keeper;
    }

    @Override
    protected void endSession(Keeper keeper) {
        server.expireSession(processes.get(keeper).name());
    }

    @Override
    protected void stopServer() {
        server.stop();
    }

    @Override
    protected void startServer() {
        server.start();
    }

    @Override
    protected void eventually(BooleanSupplier condition) {
        assertThat(simulation.awaitUntil(condition, Duration.ofMinutes(1))).isTrue();
    }

    @AfterEach
    void close() {
        simulation.close();
    }

    @ParameterizedTest
    @CsvSource({"LOST_REQUEST, 0, 0", "LOST_REPLY, 1, 1", "LATE_REQUEST, 0, 1"})
    void faultLeavesTheOutcomeUnknown(Fault fault, int nodesAtOnce, int nodesInTheEnd) {
        Keeper keeper = connect();
        server.setFaults(call -> fault);

        assertThatThrownBy(() -> apply(keeper, Create.empty("/t"))).hasMessageContaining("KEEPER_EXCEPTION");
        assertThat(server.counters().nodes()).isEqualTo(nodesAtOnce);
        simulation.sleep(Duration.ofSeconds(2));
        assertThat(server.counters().nodes()).isEqualTo(nodesInTheEnd);
        assertThat(keeper.isConnected()).isTrue();
    }

    @Test
    void staleReadMissesOnlyTheWritesOfOthersAndItsWatchFires() {
        Keeper reader = connect();
        AtomicBoolean fired = new AtomicBoolean();
        server.setFaults(call -> Fault.STALE_READ);
        apply(reader, Create.empty("/t"));
        apply(connect(), Create.empty("/t/a"));

        assertThat(reader.children("/t", () -> fired.set(true))).contains(List.of());
        eventually(fired::get);
        assertThat(reader.children("/t")).contains(List.of("a"));
    }

    @Test
    void sessionsOfKilledAndIsolatedClientsLastUntilTheTimeout() {
        Keeper killed = connect();
        Keeper isolated = connect();
        apply(killed, new Create("/killed", new byte[0], true));
        apply(isolated, new Create("/isolated", new byte[0], true));
        processes.get(killed).kill();
        server.isolate(processes.get(isolated).name());

        simulation.sleep(SimulatedKeeper.SESSION_TIMEOUT.minusSeconds(1));
        assertThat(server.counters().nodes()).isEqualTo(2);
        simulation.sleep(Duration.ofSeconds(2));
        server.heal();
        eventually(isolated::isConnected);
        assertThat(isolated.children("/")).contains(List.of());
    }

    @Test
    void forgetsACommitOrEverything() {
        Keeper keeper = connect();
        server.setFaults(call -> call.paths().contains("/forgotten") ? Fault.FORGOTTEN_COMMIT : Fault.NONE);
        apply(keeper, Create.empty("/forgotten"));
        apply(keeper, Create.empty("/kept"));

        assertThat(keeper.children("/", () -> {})).contains(List.of("kept"));
        assertThat(server.counters()).isEqualTo(new Counters(3, 2, 1, 1));
        server.empty();
        eventually(keeper::isConnected);
        assertThat(keeper.children("/")).contains(List.of());
    }
}
