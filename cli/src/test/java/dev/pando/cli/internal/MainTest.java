package dev.pando.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MainTest {
    private static final String CREATE = "CREATE TABLE t (id UInt32, s String) ORDER BY id";

    private record Outcome(int status, String output, String errors) {}

    @Test
    void loadsStandardInputAndKeepsItUnderAPath(@TempDir Path directory) {
        String path = directory.toString();
        assertThat(run("1,é\n2,b\n", "local", "--path", path, "--query", CREATE + "; INSERT INTO t FORMAT CSV"))
                .isEqualTo(new Outcome(0, "", ""));
        assertThat(run("", "local", "--path", path, "--query", "SELECT * FROM t ORDER BY id"))
                .isEqualTo(new Outcome(0, "1\té\n2\tb\n", ""));
    }

    @Test
    void aStatementsFormatOverridesTheOption() {
        assertThat(run("SELECT 'a' AS s; SELECT 2 FORMAT Values", "local", "--format", "CSVWithNames")
                        .output())
                .isEqualTo("\"s\"\n\"a\"\n(2)");
    }

    @Test
    void printsEachStatementsTimeOnStandardError() {
        Outcome outcome = run("", "local", "--time", "--query", "SELECT 1; SELECT 2");
        assertThat(outcome.output()).isEqualTo("1\n2\n");
        assertThat(outcome.errors()).matches("(\\d+\\.\\d{3}\\R){2}");
    }

    @Test
    void aScriptStopsAtItsFirstErrorAndSaysWhere(@TempDir Path directory) throws IOException {
        Path script =
                Files.writeString(directory.resolve("script.sql"), "SELECT 1;\n\nSELECT 2;\nSELECT );\nSELECT 3;");
        Outcome outcome = run("", "local", "--queries-file", script.toString());
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.output()).isEqualTo("1\n2\n");
        assertThat(outcome.errors()).contains("SYNTAX_ERROR", "ends on line 3").hasLineCount(1);
    }

    @Test
    void failuresAreOneLineWithStatusOne(@TempDir Path directory) throws IOException {
        String file = Files.createFile(directory.resolve("file")).toString();
        assertFailure(run("1,a\nx,b\n", "local", "-q", CREATE, "-q", "INSERT INTO t FORMAT CSV"), "Line 2, column 1");
        assertFailure(run("", "local", "--format", "Sideways", "-q", "SELECT 1"), "UNKNOWN_FORMAT");
        assertFailure(
                run("", "local", "--queries-file", directory.resolve("missing").toString()), "There is no file");
        assertFailure(run("", "local", "--path", file, "-q", "SELECT 1"), file);
        assertFailure(run("", "server"), "--config FILE or --path DIR");
    }

    @Test
    void badUsageHasStatusTwo() {
        assertThat(run("", "local", "--no-such-option").status()).isEqualTo(2);
        assertThat(run("").status()).isEqualTo(2);
    }

    @Test
    void theShellGoesOnAfterAnErrorAndKeepsItsHistory(@TempDir Path directory) {
        Path history = directory.resolve("history");
        Outcome outcome = run(
                /* isTerminal= */ true,
                "SELECT nothing;\nSELECT\n 40 + 1 AS n;\nSELECT 1 != 2 AS n\\G\nexit\nSELECT 43;\n",
                "local",
                "--history-file",
                history.toString());

        assertThat(outcome.status()).isZero();
        assertThat(outcome.errors()).contains("UNKNOWN_IDENTIFIER");
        assertThat(outcome.output()).contains("│ 41 │", "n: 1").doesNotContain("43");
        assertThat(history).content(UTF_8).contains("SELECT 1 != 2");
    }

    @Test
    void optionsChooseTheDatabaseAndSettings() {
        assertThat(run(
                        "",
                        "local",
                        "-d",
                        "system",
                        "--set",
                        "param_s=it's",
                        "-q",
                        "SELECT currentDatabase(), {s:String} FORMAT CSV"))
                .isEqualTo(new Outcome(0, "\"system\",\"it's\"\n", ""));
    }

    @Test
    void theDemoShowsAReplicaCatchUpInBothSchemes() {
        Outcome outcome = run("", "demo");
        assertThat(outcome.status()).as(outcome.errors()).isZero();
        assertThat(outcome.output())
                .containsSubsequence(
                        "internal_replication = false",
                        "s2r2 has caught up",
                        "internal_replication = true",
                        "same names and checksums");
    }

    private static void assertFailure(Outcome outcome, String cause) {
        assertThat(outcome.errors()).contains(cause).hasLineCount(1);
        assertThat(outcome.status()).isEqualTo(1);
    }

    private static Outcome run(String input, String... arguments) {
        return run(/* isTerminal= */ false, input, arguments);
    }

    private static Outcome run(boolean isTerminal, String input, String... arguments) {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        Console console = new Console(
                new ByteArrayInputStream(input.getBytes(UTF_8)),
                output,
                new PrintStream(errors, true, UTF_8),
                isTerminal);
        return new Outcome(Main.run(console, arguments), output.toString(UTF_8), errors.toString(UTF_8));
    }
}
