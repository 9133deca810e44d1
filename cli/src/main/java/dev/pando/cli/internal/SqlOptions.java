package dev.pando.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.cli.internal.shell.Connection;
import dev.pando.cli.internal.shell.ScriptRunner;
import dev.pando.cli.internal.shell.Shell;
import dev.pando.query.internal.syntax.SqlPrinter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that {@code local} and {@code client} share, and what both do with them. */
final class SqlOptions {
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(2);

    @Option(
            names = {"-q", "--query"},
            paramLabel = "SQL",
            description = "Statements to run. INSERT ... FORMAT X reads standard input.")
    private List<String> queries = List.of();

    @Option(names = "--queries-file", paramLabel = "F", description = "A file of statements, run before any --query.")
    private @Nullable Path queriesFile;

    @Option(
            names = {"-f", "--format"},
            paramLabel = "F",
            description = "The format of results: a table on a terminal, and TabSeparated when piped.")
    private @Nullable String format;

    @Option(
            names = {"-d", "--database"},
            paramLabel = "NAME",
            description = "The database to start in.")
    private @Nullable String database;

    @Option(
            names = "--set",
            paramLabel = "NAME=VALUE",
            description = "A setting. The value of {id:UInt32} in a statement is the setting param_id.")
    private Map<String, String> settings = new LinkedHashMap<>();

    @Option(names = "--time", description = "Prints each statement's seconds on standard error.")
    private boolean showsTime;

    @Option(
            names = "--progress",
            negatable = true,
            description = "Shows a progress bar on standard error; on by default on a terminal.")
    private @Nullable Boolean showsProgress;

    @Option(
            names = "--history-file",
            paramLabel = "F",
            defaultValue = "${sys:user.home}/.pando_history",
            description = "Where the shell keeps statements; ~/.pando_history by default.")
    private Path historyFile = Path.of("");

    /** Opens a connection, hands it to the session, and closes it. */
    interface Work {
        void run(Session session) throws IOException;
    }

    /** Runs the statements, or the shell, on a connection. */
    interface Session {
        void runOn(Connection connection) throws IOException;
    }

    void run(Console console, Work work) throws IOException {
        List<byte[]> scripts = new ArrayList<>();
        if (queriesFile != null) {
            scripts.add(Files.readAllBytes(queriesFile));
        }
        queries.forEach(query -> scripts.add(query.getBytes(UTF_8)));
        try (StopOnSignal stop = new StopOnSignal(TIME_TO_STOP)) {
            work.run(connection -> {
                ScriptRunner runner = new ScriptRunner(
                        connection,
                        console.output(),
                        console.errors(),
                        new ScriptRunner.Display(
                                Objects.requireNonNullElse(
                                        format, console.isTerminal() ? "PrettyCompact" : "TabSeparated"),
                                Objects.requireNonNullElse(showsProgress, console.isTerminal()),
                                showsTime));
                stop.by(runner::cancel);
                run(console, runner, scripts);
            });
        }
    }

    private void run(Console console, ScriptRunner runner, List<byte[]> scripts) throws IOException {
        if (database != null) {
            runner.ask("USE " + SqlPrinter.quoteName(database));
        }
        for (Map.Entry<String, String> setting : settings.entrySet()) {
            runner.ask("SET " + SqlPrinter.quoteName(setting.getKey()) + " = "
                    + SqlPrinter.quoteString(setting.getValue()));
        }
        for (byte[] script : scripts) {
            runner.run(script, Optional.of(console.input()));
        }
        if (scripts.isEmpty() && console.isTerminal()) {
            // A wrong address or password should not wait for the first statement to show.
            runner.ask("SELECT 1");
            Shell.run(runner, console.input(), console.output(), historyFile, console::report);
        } else if (scripts.isEmpty()) {
            runner.run(console.input().readAllBytes(), Optional.empty());
        }
    }
}
