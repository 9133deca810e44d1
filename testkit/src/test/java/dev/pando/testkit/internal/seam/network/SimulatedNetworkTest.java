package dev.pando.testkit.internal.seam.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.Address;
import dev.pando.core.internal.seam.Transport;
import dev.pando.internal.seam.TransportContract;
import dev.pando.testkit.internal.seam.network.SimulatedNetwork.Fault;
import dev.pando.testkit.internal.seam.scheduler.Latency;
import dev.pando.testkit.internal.seam.scheduler.SimulatedProcess;
import dev.pando.testkit.internal.seam.scheduler.Simulation;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimulatedNetworkTest extends TransportContract {
    private static final Address CALLER = new Address("caller", 1);
    private static final Address CALLEE = new Address("callee", 1);
    private static final String UNKNOWN_OUTCOME = ".*(NETWORK_ERROR|SOCKET_TIMEOUT).*";

    private final Simulation simulation = new Simulation(1);
    private final SimulatedNetwork network = new SimulatedNetwork(simulation);
    private final SimulatedProcess calleeProcess = simulation.newProcess("callee");
    private final Transport caller = network.attach(simulation.newProcess("caller"), CALLER);
    private final Transport callee = network.attach(calleeProcess, CALLEE);
    private int handled;

    @Override
    protected Transport caller() {
        return caller;
    }

    @Override
    protected Transport callee() {
        return callee;
    }

    @Override
    protected void stopCallee() {
        calleeProcess.kill();
    }

    @Override
    protected void hang() {
        calleeProcess.sleep(Duration.ofDays(1));
    }

    @BeforeEach
    void serve() {
        callee.serve("count", (request, reply) -> {
            handled++;
            reply.write(request);
        });
    }

    @AfterEach
    void close() {
        simulation.close();
    }

    @ParameterizedTest
    @CsvSource({"LOST_REQUEST, 0, 0", "LOST_REPLY, 1, 1", "CUT_REPLY, 1, 1", "LATE_REQUEST, 0, 1"})
    void faultLeavesTheOutcomeUnknown(Fault fault, int handledAtOnce, int handledInTheEnd) {
        network.setFaults(call -> fault);

        assertThatThrownBy(() -> fetch("count", new byte[100])).hasMessageMatching(UNKNOWN_OUTCOME);
        assertThat(handled).isEqualTo(handledAtOnce);
        simulation.sleep(PATIENT);
        assertThat(handled).isEqualTo(handledInTheEnd);
    }

    @Test
    void cutWorksOneWay() throws IOException {
        network.cut(CALLER, CALLEE);
        assertThatThrownBy(() -> fetch("count", NOTHING)).hasMessageMatching(UNKNOWN_OUTCOME);
        assertThat(handled).isZero();

        network.heal();
        network.cut(CALLEE, CALLER);
        assertThatThrownBy(() -> fetch("count", NOTHING)).hasMessageMatching(UNKNOWN_OUTCOME);
        assertThat(handled).isOne();

        network.heal();
        assertThat(fetch("count", new byte[] {5})).containsExactly(5);
    }

    @Test
    void latencyAppliesEachWay() throws IOException {
        network.setLatency(new Latency(Duration.ofSeconds(3), Duration.ofSeconds(3)));

        assertThat(fetch("count", NOTHING)).isEmpty();
        assertThat(simulation.elapsed().toSeconds()).isEqualTo(6);
    }
}
