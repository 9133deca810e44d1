package dev.pando.systemtests.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.pando.core.Address;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** Real ClickHouse, as {@code reference/clickhouse-single} serves it. */
public final class ReferenceServer implements AutoCloseable {
    private final Process process;
    private final HttpNode node;

    /** Starts it, or aborts the test if {@code reference/install-chdb} has not been run. */
    public ReferenceServer(Path directory) throws IOException {
        String cache = System.getenv().getOrDefault("XDG_CACHE_HOME", System.getProperty("user.home") + "/.cache");
        assumeTrue(
                Files.isDirectory(Path.of(cache, "pando-reference/chdb/node_modules/chdb")),
                "ClickHouse is not installed: run reference/install-chdb");
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Path log = directory.resolve("clickhouse.log");
        this.process = new ProcessBuilder(
                        "../reference/clickhouse-single",
                        Integer.toString(port),
                        directory.resolve("clickhouse").toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        this.node = new HttpNode(new Address("127.0.0.1", port));
        await().atMost(Duration.ofSeconds(90)).until(() -> !process.isAlive() || node.isReady());
        assertThat(process.isAlive()).as(Files.readString(log)).isTrue();
    }

    public HttpNode node() {
        return node;
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
