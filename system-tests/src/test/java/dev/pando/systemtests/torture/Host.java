package dev.pando.systemtests.torture;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.Address;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One JVM, with a loopback address of its own that it alone knows as {@code localhost}. All processes name each other
 * by {@code localhost} and a port, so each reaches the others through the {@link Link}s on its own address.
 */
final class Host {
    private final String name;
    private final InetAddress address;
    private final List<Integer> ports;
    private final Path directory;
    private List<String> command = List.of();
    private volatile @Nullable Process process;
    private boolean isFrozen;

    /** Clients use the first of the ports. */
    Host(String name, InetAddress address, List<Integer> ports, Path directory) throws IOException {
        this.name = name;
        this.address = address;
        this.ports = ports;
        this.directory = Files.createDirectories(directory);
    }

    List<Integer> ports() {
        return ports;
    }

    int clientPort() {
        return ports.get(0);
    }

    InetSocketAddress at(int port) {
        return new InetSocketAddress(address, port);
    }

    /** Returns the address at which the test reaches the process, through no link. */
    Address direct() {
        return new Address(address.getHostAddress(), clientPort());
    }

    Path directory() {
        return directory;
    }

    Path log() {
        return directory.resolve("output.log");
    }

    void launch(String classPath, String... mainAndArguments) throws IOException {
        Path hosts = Files.writeString(directory.resolve("hosts"), address.getHostAddress() + " localhost\n");
        command = Stream.concat(
                        Stream.of(
                                Path.of(System.getProperty("java.home"), "bin", "java")
                                        .toString(),
                                "-Xmx160m",
                                "-XX:TieredStopAtLevel=1",
                                "-XX:+UseSerialGC",
                                "-XX:+ExitOnOutOfMemoryError",
                                "-Djdk.net.hosts.file=" + hosts,
                                "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                                "-Dorg.slf4j.simpleLogger.showDateTime=true",
                                "-Dorg.slf4j.simpleLogger.dateTimeFormat=HH:mm:ss.SSS",
                                "-cp",
                                classPath),
                        Stream.of(mainAndArguments))
                .toList();
        revive();
    }

    /** Does what {@code kill -9} does, and waits until the process is gone. */
    void kill() {
        Process running = process;
        process = null;
        isFrozen = false;
        if (running != null) {
            running.destroyForcibly().onExit().join();
        }
    }

    void freeze() throws IOException {
        if (process != null) {
            signal("STOP");
            isFrozen = true;
        }
    }

    /** Starts the process if it was killed, and lets it go on if it is frozen. */
    void revive() throws IOException {
        if (process == null) {
            process = new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.appendTo(log().toFile()))
                    .start();
        } else if (isFrozen) {
            signal("CONT");
            isFrozen = false;
        }
    }

    void checkHasNotEndedByItself() {
        Process running = process;
        assertThat(running == null || running.isAlive())
                .as("%s is alive; see %s", name, log())
                .isTrue();
    }

    private void signal(String signal) throws IOException {
        Process kill = new ProcessBuilder(
                        "sh",
                        "-c",
                        "kill -%s %d".formatted(signal, requireNonNull(process).pid()))
                .start();
        assertThat(kill.onExit().join().exitValue())
                .as("SIG%s to %s", signal, name)
                .isZero();
    }

    @Override
    public String toString() {
        return name;
    }
}
