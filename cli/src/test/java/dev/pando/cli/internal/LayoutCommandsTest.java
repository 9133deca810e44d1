package dev.pando.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.Pando;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LayoutCommandsTest {
    private final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private final ByteArrayOutputStream errors = new ByteArrayOutputStream();
    private final Console console =
            new Console(InputStream.nullInputStream(), output, new PrintStream(errors, true, UTF_8), false);

    @TempDir
    private Path directory;

    @Test
    void theLabReportsOnEachCandidateAndQuery() throws IOException {
        Path queries = Files.writeString(
                directory.resolve("queries.sql"),
                "-- one url\nSELECT id FROM data WHERE url = 'b';\nSELECT sum(id) FROM data;\n");
        Path json = directory.resolve("report.json");
        Path html = directory.resolve("report.html");
        int status = Main.run(
                console,
                "lab",
                data(),
                "--schema",
                "id UInt32, url String",
                "--queries",
                queries.toString(),
                "--layout",
                "clickhouse",
                "--codec",
                "ZSTD(3)",
                "--order-by",
                "url",
                "--granule-rows",
                "2",
                "--runs",
                "1",
                "--json",
                json.toString(),
                "--html",
                html.toString());

        assertThat(status).as(errors.toString(UTF_8)).isZero();
        for (String report : List.of(output.toString(UTF_8), Files.readString(json), Files.readString(html))) {
            assertThat(report).contains("default", "clickhouse", "ZSTD(3)", "by url", "2 rows", "one url", "query 2");
        }
    }

    @Test
    void theLabNamesALayoutThatItLacks() throws IOException {
        assertThat(Main.run(console, "lab", data(), "--layout", "absent")).isOne();
        assertThat(errors.toString(UTF_8)).contains("'absent' is not on the class path");
    }

    @Test
    void inspectShowsAPartAndNamesADamagedFile() throws IOException {
        String part;
        try (Pando db = Pando.open(directory.resolve("db"))) {
            db.execute("CREATE TABLE t (id UInt32, url String) ORDER BY id SETTINGS part_layout = 'clickhouse'");
            db.execute("INSERT INTO t VALUES (7, 'a'), (9, 'b')");
            part = String.valueOf(
                    db.query("SELECT path FROM system.parts").toList().get(0).get(0));
        }
        assertThat(Main.run(console, "inspect", part))
                .as(errors.toString(UTF_8))
                .isZero();
        assertThat(output.toString(UTF_8))
                .contains("layout clickhouse, version 1; 2 rows in 1 granules", "url.bin")
                .containsPattern("url +String +\\d+ +LZ4")
                .containsPattern("last row +\\[9]");

        Files.writeString(Path.of(part, "url.bin"), "damaged");
        assertThat(Main.run(console, "inspect", part)).isOne();
        assertThat(errors.toString(UTF_8)).contains("url.bin");
    }

    private String data() throws IOException {
        return Files.writeString(directory.resolve("data.csv"), "1,a\n2,b\n3,a\n")
                .toString();
    }
}
