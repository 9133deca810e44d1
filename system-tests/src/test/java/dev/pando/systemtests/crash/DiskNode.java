package dev.pando.systemtests.crash;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.Address;
import dev.pando.core.internal.file.DurableFiles;
import dev.pando.core.internal.seam.Disk;
import dev.pando.core.internal.seam.Seams;
import dev.pando.core.internal.setting.Settings;
import dev.pando.internal.configuration.SettingsBuilder;
import dev.pando.internal.node.Node;
import dev.pando.internal.statement.Parameters;
import dev.pando.internal.statement.Request;
import dev.pando.internal.statement.Result;
import dev.pando.internal.statement.Session;
import dev.pando.testkit.internal.seam.SimulatedMachine;
import dev.pando.testkit.internal.seam.disk.SimulatedDisk;
import dev.pando.testkit.internal.seam.keeper.SimulatedKeeper;
import dev.pando.testkit.internal.seam.network.SimulatedNetwork;
import dev.pando.testkit.internal.seam.scheduler.Simulation;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One node in a simulation of its own, which a test stops, starts and queries. */
final class DiskNode implements AutoCloseable {
    static final Path DATA = Path.of("/data");

    private final Simulation simulation;
    private final SimulatedMachine machine;
    private Node node;

    DiskNode(long seed) {
        simulation = new Simulation(seed);
        machine = new SimulatedMachine(
                "node",
                new Address("node", 8123),
                simulation,
                new SimulatedNetwork(simulation),
                new SimulatedKeeper(simulation));
        DurableFiles.createDirectories(disk().mount(), DATA);
        start();
    }

    SimulatedMachine machine() {
        return machine;
    }

    SimulatedDisk disk() {
        return machine.disk();
    }

    void start() {
        Seams seams = machine.boot();
        node = new Node(
                new SettingsBuilder(DATA).build(),
                new Seams(seams.clock(), seams.scheduler(), seams.disk(), seams.transport(), Optional.empty()));
    }

    void stop() {
        node.close();
        machine.shutDown();
    }

    /** Lets background work run for longer than it ever pauses after a failure. */
    void settle() {
        simulation.sleep(Duration.ofMinutes(10));
    }

    /** Runs statements in order, and returns the rows of the last. */
    String sql(String... statements) {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        for (String statement : statements) {
            output.reset();
            try (Result result = node.runner()
                    .run(Request.parse(statement, new Parameters(Settings.NONE)), new Session(), "TabSeparated")) {
                result.writeTo(output);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return output.toString(UTF_8).stripTrailing();
    }

    List<Path> partDirectories(String table) {
        return sql("SELECT path FROM system.parts WHERE active AND table = '%s' ORDER BY name".formatted(table))
                .lines()
                .map(Path::of)
                .toList();
    }

    /** Returns what is on the disk, though it is neither the catalog's, nor a table's, nor an active part's. */
    List<Path> leftovers() {
        Disk mount = disk().mount();
        List<Path> tables = children(mount, DATA.resolve("tables")).toList();
        Set<Path> active = sql("SELECT path FROM system.parts WHERE active")
                .lines()
                .map(Path::of)
                .collect(Collectors.toSet());
        assertThat(tables).as("directories of tables").hasSize(tables().size());
        return Stream.concat(
                        tables.stream()
                                .flatMap(table -> children(mount, table.resolve("parts")))
                                .filter(part -> !active.contains(part)),
                        disk().files(DATA).stream()
                                .filter(file -> file.toString().endsWith(DurableFiles.PENDING_SUFFIX)))
                .toList();
    }

    List<String> tables() {
        return sql("SHOW TABLES").lines().toList();
    }

    @Override
    public void close() {
        simulation.close();
    }

    private static Stream<Path> children(Disk mount, Path directory) {
        return mount.list(directory).stream().map(directory::resolve);
    }
}
