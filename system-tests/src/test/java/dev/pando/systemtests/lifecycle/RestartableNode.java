package dev.pando.systemtests.lifecycle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.PandoException;
import dev.pando.core.internal.file.DurableFiles;
import dev.pando.core.internal.jdk.JdkClock;
import dev.pando.core.internal.jdk.JdkScheduler;
import dev.pando.core.internal.seam.Disk;
import dev.pando.core.internal.seam.Seams;
import dev.pando.core.internal.setting.Settings;
import dev.pando.internal.configuration.SettingsBuilder;
import dev.pando.internal.http.HttpTransport;
import dev.pando.internal.node.Node;
import dev.pando.internal.statement.Parameters;
import dev.pando.internal.statement.Request;
import dev.pando.internal.statement.Result;
import dev.pando.internal.statement.Session;
import dev.pando.testkit.internal.seam.disk.SimulatedDisk;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;

/** A node on a simulated disk, with real threads. */
final class RestartableNode implements AutoCloseable {
    static final Path DATA = Path.of("/data").toAbsolutePath();

    final SimulatedDisk disk;
    /** Told of each call to the disk before it is made. */
    volatile BiConsumer<String, Path> observer = (action, path) -> {};

    private final JdkScheduler scheduler = new JdkScheduler("restartable");
    private final HttpTransport transport = new HttpTransport("");
    private Node node;

    RestartableNode(long seed) {
        disk = new SimulatedDisk(seed);
        node = open();
    }

    /** Runs statements, and returns the rows of the last with a space between any two values. */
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
        return output.toString(UTF_8).replaceAll("\\s", " ").strip();
    }

    void restart() {
        node.close();
        node = open();
    }

    /** Restarts, with {@code fault} striking after some operations of the start. Returns whether it struck. */
    boolean restartWithFault(long operations, Runnable fault) {
        node.close();
        boolean struck = strikes(operations, fault, () -> node = open());
        disk.crash();
        restart();
        return struck;
    }

    /** Runs {@code work} with {@code fault} due after some operations, and returns whether it struck before the end. */
    boolean strikes(long operations, Runnable fault, Runnable work) {
        AtomicBoolean struck = new AtomicBoolean();
        disk.afterOperations(operations, () -> {
            struck.set(true);
            fault.run();
        });
        try {
            work.run();
        } catch (PandoException e) {
            if (!struck.get()) {
                throw e;
            }
        }
        disk.afterOperations(0, () -> {});
        return struck.get();
    }

    @Override
    public void close() {
        node.close();
        transport.close();
        scheduler.close();
    }

    private Node open() {
        Disk mount = disk.mount((action, path) -> observer.accept(action, path));
        DurableFiles.createDirectories(mount, DATA);
        return new Node(
                new SettingsBuilder(DATA).build(),
                new Seams(new JdkClock(), scheduler, mount, transport, Optional.empty()));
    }
}
