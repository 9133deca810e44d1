package dev.pando.systemtests.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.pando.cli.internal.Main;
import dev.pando.core.Address;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** {@code pando server} in a JVM of its own. */
public final class ServerProcess implements AutoCloseable {
    private final Process process;
    private final Path log;
    private final HttpNode node;

    /** Starts a server with these options, which must make it listen on {@code address}. */
    public ServerProcess(Address address, Path log, String... options) throws IOException {
        List<String> arguments =
                Stream.concat(Stream.of("server"), Stream.of(options)).toList();

        this.process = Jvm.of(Main.class, arguments)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start();
        this.log = log;
        this.node = new HttpNode(address);
    }

    public HttpNode awaitReady() throws IOException {
        await().atMost(Duration.ofSeconds(90)).until(() -> !process.isAlive() || node.isReady());
        assertThat(process.isAlive()).as(Files.readString(log)).isTrue();
        return node;
    }

    /** Kills the process as {@code kill -9} does, and waits until it is gone. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
    }
}
