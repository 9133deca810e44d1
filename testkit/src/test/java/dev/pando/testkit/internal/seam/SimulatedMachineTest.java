package dev.pando.testkit.internal.seam;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.Address;
import dev.pando.core.internal.file.DurableFiles;
import dev.pando.core.internal.seam.Seams;
import dev.pando.core.internal.setting.Settings;
import dev.pando.internal.configuration.SettingsBuilder;
import dev.pando.internal.node.Node;
import dev.pando.internal.statement.Parameters;
import dev.pando.internal.statement.Request;
import dev.pando.internal.statement.Result;
import dev.pando.internal.statement.Session;
import dev.pando.testkit.internal.seam.keeper.SimulatedKeeper;
import dev.pando.testkit.internal.seam.network.SimulatedNetwork;
import dev.pando.testkit.internal.seam.scheduler.Simulation;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Whole nodes on all five models. */
class SimulatedMachineTest {
    private static final String PARTS = "SELECT name, hash_of_all_files FROM system.parts ORDER BY name";
    private static final int INSERTS = 12;

    @Test
    void replicatedTableTakesTheSameCourseForTheSameSeed() {
        List<String> hashes =
                LongStream.range(0, 4).mapToObj(SimulatedMachineTest::run).toList();

        assertThat(hashes).doesNotHaveDuplicates();
        assertThat(LongStream.range(0, 4).mapToObj(SimulatedMachineTest::run)).isEqualTo(hashes);
    }

    /** Inserts on two replicas over a bad network, cuts one's power, and returns the trace's hash once they agree. */
    private static String run(long seed) {
        try (Simulation simulation = new Simulation(seed)) {
            SimulatedNetwork network = new SimulatedNetwork(simulation);
            SimulatedKeeper keeper = new SimulatedKeeper(simulation);
            List<SimulatedMachine> machines = Stream.of("r1", "r2")
                    .map(name -> new SimulatedMachine(name, new Address(name, 8123), simulation, network, keeper))
                    .toList();
            List<Node> nodes = new ArrayList<>(
                    machines.stream().map(SimulatedMachineTest::boot).toList());
            for (Node node : nodes) {
                sql(node, "CREATE TABLE t (k UInt64) ENGINE = ReplicatedMergeTree('/t', '{replica}') ORDER BY k");
            }

            SplittableRandom random = simulation.newRandom();
            List<SimulatedNetwork.Fault> faults = List.of(SimulatedNetwork.Fault.values());
            network.setFaults(call ->
                    random.nextInt(3) == 0 ? faults.get(random.nextInt(faults.size())) : SimulatedNetwork.Fault.NONE);
            keeper.setFaults(
                    call -> random.nextBoolean() ? SimulatedKeeper.Fault.STALE_READ : SimulatedKeeper.Fault.NONE);
            for (int i = 0; i < INSERTS; i++) {
                sql(nodes.get(i % 2), "INSERT INTO t SELECT number FROM numbers(%d, 10)".formatted(10 * i));
            }
            machines.get(1).cutPower();
            nodes.set(1, boot(machines.get(1)));
            network.setFaults(call -> SimulatedNetwork.Fault.NONE);
            simulation.sleep(Duration.ofMinutes(2));

            for (Node node : nodes) {
                assertThat(sql(node, "SELECT count(), uniqExact(k) FROM t")).isEqualTo("120\t120\n");
            }
            assertThat(sql(nodes.get(0), PARTS)).isEqualTo(sql(nodes.get(1), PARTS));
            assertThat(sql(nodes.get(0), PARTS).lines()).hasSizeLessThan(INSERTS);
            nodes.forEach(Node::close);
            machines.forEach(SimulatedMachine::shutDown);
            return simulation.trace().hash();
        }
    }

    private static Node boot(SimulatedMachine machine) {
        SettingsBuilder settings = new SettingsBuilder(Path.of("/data"));
        settings.macro("replica", machine.name());
        Seams seams = machine.boot();
        DurableFiles.createDirectories(seams.disk(), Path.of("/data"));
        return new Node(settings.build(), seams);
    }

    private static String sql(Node node, String statement) {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        try (Result result = node.runner()
                .run(Request.parse(statement, new Parameters(Settings.NONE)), new Session(), "TabSeparated")) {
            result.writeTo(output);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return output.toString(UTF_8);
    }
}
