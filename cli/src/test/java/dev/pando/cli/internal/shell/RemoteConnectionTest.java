package dev.pando.cli.internal.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.pando.Configuration;
import dev.pando.Pando;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.SequenceInputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RemoteConnectionTest {
    private static final List<Pando> NODES = new ArrayList<>();

    private final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private final ByteArrayOutputStream errors = new ByteArrayOutputStream();

    @BeforeAll
    static void start(@TempDir Path directory) {
        for (String name : List.of("a", "b")) {
            Pando node = Pando.open(
                    Configuration.builder(directory.resolve(name)).httpPort(0).build());
            node.execute("CREATE DATABASE shop");
            NODES.add(node);
        }
    }

    @BeforeEach
    void createTables() {
        NODES.forEach(node -> node.execute("CREATE OR REPLACE TABLE shop.t (n Int32, s String) ENGINE = Memory"));
    }

    @AfterAll
    static void stop() {
        NODES.forEach(Pando::close);
    }

    @Test
    void insertsGoToEachServerThatCanBeReachedInTurnWithTheSession() throws IOException {
        ScriptRunner runner;
        // A socket that is bound and does not listen refuses connections.
        try (Socket refusing = new Socket()) {
            refusing.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            runner = runnerOf(List.of("127.0.0.1:" + refusing.getLocalPort(), urlOf(0), urlOf(1)));
            run(
                    runner,
                    "USE shop; SET format_csv_delimiter = ':';" + "INSERT INTO t FORMAT CSV\n1:a\n\n".repeat(4)
                            + "SELECT count(), 0 FROM t FORMAT CSV");
        }

        assertThat(output.toString(UTF_8)).isEqualTo("2:0\n");
        assertThat(List.of(countOn(0), countOn(1))).containsExactly(2, 2);
    }

    @Test
    void filesAreTheClients(@TempDir Path directory) throws IOException {
        ScriptRunner runner = runnerOf(List.of(urlOf(0)));
        run(
                runner,
                "SELECT 7 AS n, 'x' AS s INTO OUTFILE '%1$s/a.jsonl.gz'; INSERT INTO shop.t FROM INFILE '%1$s/*.gz'; SELECT * FROM shop.t"
                        .formatted(directory));

        assertThat(output.toString(UTF_8)).isEqualTo("7\tx\n");
    }

    @Test
    void rowsThatCannotBeReadToTheirEndInsertNothing() throws IOException {
        InputStream failing = new SequenceInputStream(
                new ByteArrayInputStream("1,a\n".repeat(100_000).getBytes(UTF_8)), new InputStream() {
                    @Override
                    public int read(byte[] into, int offset, int length) throws IOException {
                        return read();
                    }

                    @Override
                    public int read() throws IOException {
                        await().until(() -> !NODES.get(0)
                                .query("SELECT 1 FROM system.processes WHERE query LIKE 'INSERT%'")
                                .toList()
                                .isEmpty());
                        throw new IOException("The disk broke");
                    }
                });
        assertThatThrownBy(() -> runnerOf(List.of(urlOf(0)))
                        .run("INSERT INTO shop.t FORMAT CSV".getBytes(UTF_8), Optional.of(failing)))
                .hasMessage("The disk broke");

        await().until(() -> NODES.get(0)
                .query("SELECT 1 FROM system.processes WHERE query LIKE 'INSERT%'")
                .toList()
                .isEmpty());
        assertThat(countOn(0)).isEqualTo(0);
    }

    @Test
    void aBadRowAtTheStartOfALongUploadIsNamed() {
        byte[] megabyte = "one,a\n".repeat(175_000).getBytes(UTF_8);
        InputStream rows = new SequenceInputStream(
                Collections.enumeration(Stream.generate(() -> new ByteArrayInputStream(megabyte))
                        .limit(200)
                        .toList()));

        assertThatThrownBy(() -> runnerOf(List.of(urlOf(0)))
                        .run("INSERT INTO shop.t FORMAT CSV".getBytes(UTF_8), Optional.of(rows)))
                .hasMessageContaining("Line 1, column 1 (n Int32)");
    }

    @Test
    void aUserNeedsThePassword(@TempDir Path directory) throws IOException {
        try (Pando node = Pando.open(Configuration.builder(directory)
                .httpPort(0)
                .user("ann", "pä:ss")
                .secret("between nodes")
                .build())) {
            List<String> urls = List.of(node.address().orElseThrow().toString());
            run(runnerOf(new Servers(urls, Optional.of("ann"), Optional.of("pä:ss"))), "SELECT 1");

            assertThat(output.toString(UTF_8)).isEqualTo("1\n");
            assertThatThrownBy(() -> run(runnerOf(urls), "SELECT 1"))
                    .hasMessageContaining("needs --user and --password");
        }
    }

    @Test
    void anErrorAfterRowsIsAnErrorAndNoRow() {
        assertThatThrownBy(() -> run(
                        runnerOf(List.of(urlOf(0))), "SELECT throwIf(number = 300000, 'too far') FROM numbers(400000)"))
                .isInstanceOfSatisfying(
                        PandoException.class,
                        error -> assertThat(error.code()).isEqualTo(ErrorCode.FUNCTION_THROW_IF_VALUE_IS_NON_ZERO));
        assertThat(output.toString(UTF_8).lines().distinct()).containsExactly("0");
    }

    @Test
    void aLongQueryShowsItsProgressAndStopsOnTheServerWhenCancelled() {
        ScriptRunner runner = runnerOf(List.of(urlOf(0)));
        CompletableFuture<Void> canceller = CompletableFuture.runAsync(() -> {
            try {
                await().until(() -> errors.toString(UTF_8).contains("rows/s"));
            } finally {
                runner.cancel();
            }
        });

        assertThatThrownBy(() -> run(runner, "SELECT sum(number) FROM numbers(1000000000000)"))
                .hasMessageContaining("QUERY_WAS_CANCELLED");
        canceller.join();
        assertThat(errors.toString(UTF_8)).contains("░ ", "% ").endsWith("\r\033[K");
    }

    private ScriptRunner runnerOf(List<String> urls) {
        return runnerOf(new Servers(urls, Optional.empty(), Optional.empty()));
    }

    private ScriptRunner runnerOf(Servers servers) {
        return new ScriptRunner(
                new RemoteConnection(servers),
                output,
                new PrintStream(errors, true, UTF_8),
                new ScriptRunner.Display("TabSeparated", true, false));
    }

    private static void run(ScriptRunner runner, String script) throws IOException {
        runner.run(script.getBytes(UTF_8), Optional.empty());
    }

    private static String urlOf(int node) {
        return "http://" + NODES.get(node).address().orElseThrow();
    }

    private static Object countOn(int node) {
        return NODES.get(node)
                .query("SELECT toInt32(count()) FROM shop.t")
                .toList()
                .get(0)
                .get(0);
    }
}
