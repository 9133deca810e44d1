package dev.pando.systemtests.released;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.internal.seam.Keeper;
import dev.pando.internal.node.Node;
import dev.pando.testkit.internal.seam.SimulatedMachine;
import dev.pando.testkit.internal.seam.keeper.SimulatedKeeper;
import dev.pando.testkit.internal.seam.network.SimulatedNetwork;
import dev.pando.testkit.internal.seam.scheduler.Simulation;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** A site in a simulation, where minutes of background work take no time and a crash can be placed exactly. */
final class SimulatedSite extends Site {
    private static final Path DATA = Path.of("/data");

    /** The simulation begins in 2030, and stored times should lie in the past of those who read them. */
    private static final Duration SKEW = Duration.ofDays(-5 * 365);

    private final Simulation simulation = new Simulation(1);
    private final SimulatedKeeper zooKeeper = new SimulatedKeeper(simulation);
    private final Keeper keeper = zooKeeper.connect(simulation.newProcess("test"));
    private final Map<String, SimulatedMachine> machines = new TreeMap<>();

    SimulatedSite(Snapshot snapshot) {
        SimulatedNetwork network = new SimulatedNetwork(simulation);
        for (String node : NODES) {
            SimulatedMachine machine = new SimulatedMachine(node, address(node), simulation, network, zooKeeper);
            machine.setSkew(SKEW);
            snapshot.restoreFiles(node, machine.disk().mount(), DATA);
            machines.put(node, machine);
        }
        snapshot.restoreNodes(keeper);
    }

    void start(String node) {
        running.put(
                node, new Node(settings(node, DATA).build(), machines.get(node).boot()));
    }

    void stop(String node) {
        running.remove(node).close();
        machines.get(node).shutDown();
    }

    /** Runs a statement, and ends the node's process at the first moment at which its files meet a condition. */
    void crashDuring(String node, String statement, Predicate<List<Path>> condition) {
        crashWhen(machines.get(node), condition);
        assertThatThrownBy(() -> sql(node, statement)).hasMessageContaining("was killed");
        assertThat(machines.get(node).isRunning())
                .as("the process outlived %s", statement)
                .isFalse();
        zooKeeper.disconnect(node);
    }

    void sleep(Duration duration) {
        simulation.sleep(duration);
    }

    Snapshot snapshot() {
        Snapshot snapshot = new Snapshot();
        machines.forEach((node, machine) -> snapshot.addFiles(machine.disk().mount(), DATA, node + "/"));
        snapshot.addNodes(keeper, "/tables");
        snapshot.addNodes(keeper, "/tasks");
        return snapshot;
    }

    @Override
    public void close() {
        simulation.close();
    }

    private static void crashWhen(SimulatedMachine machine, Predicate<List<Path>> condition) {
        machine.disk().afterOperations(1, () -> {
            if (condition.test(machine.disk().files(DATA))) {
                machine.crash();
            } else {
                crashWhen(machine, condition);
            }
        });
    }
}
