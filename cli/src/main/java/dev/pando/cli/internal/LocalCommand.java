package dev.pando.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.Pando;
import dev.pando.core.PandoException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "local",
        description = "Runs SQL on one embedded node. With no query, reads statements from standard input.")
final class LocalCommand implements Callable<Integer> {
    private final Console console;

    @Option(names = "--path", paramLabel = "DIR", description = "The data directory; a temporary one if left out.")
    private @Nullable Path path;

    @Option(
            names = {"-q", "--query"},
            paramLabel = "SQL",
            description = "Statements to run. INSERT ... FORMAT X reads standard input.")
    private List<String> queries = List.of();

    @Option(names = "--queries-file", paramLabel = "F", description = "A file of statements, run before any --query.")
    private @Nullable Path queriesFile;

    @Option(
            names = "--format",
            paramLabel = "F",
            description = "The format of results: a table on a terminal, and TabSeparated when piped.")
    private @Nullable String format;

    @Option(names = "--time", description = "Prints each statement's seconds on standard error.")
    private boolean showsTime;

    LocalCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        List<byte[]> scripts = new ArrayList<>();
        if (queriesFile != null) {
            scripts.add(Files.readAllBytes(queriesFile));
        }
        queries.forEach(query -> scripts.add(query.getBytes(UTF_8)));
        if (path != null) {
            return run(path, scripts);
        }
        try (ScratchDirectory scratch = ScratchDirectory.create()) {
            return run(scratch.path(), scripts);
        }
    }

    private int run(Path directory, List<byte[]> scripts) throws IOException {
        try (Pando db = Pando.open(directory)) {
            for (byte[] script : scripts) {
                runScript(db, script, console.input());
            }
            if (scripts.isEmpty() && console.isTerminal()) {
                runShell(db);
            } else if (scripts.isEmpty()) {
                runScript(db, console.input().readAllBytes(), InputStream.nullInputStream());
            }
            return 0;
        }
    }

    private void runShell(Pando db) throws IOException {
        console.print("End a statement with a semicolon. Ctrl-D or \"exit\" leaves.\npando> ");
        BufferedReader lines = new BufferedReader(new InputStreamReader(console.input(), UTF_8));
        StringBuilder statement = new StringBuilder();
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            if (statement.isEmpty() && line.strip().matches("(?i)(exit|quit);?")) {
                return;
            }
            statement.append(statement.isEmpty() && line.isBlank() ? "" : line + "\n");
            if (line.stripTrailing().endsWith(";")) {
                runTyped(db, statement.toString());
                statement.setLength(0);
            }
            console.print(statement.isEmpty() ? "pando> " : "  ...> ");
        }
        console.print("\n");
        runTyped(db, statement.toString());
    }

    private void runTyped(Pando db, String statements) throws IOException {
        try {
            runScript(db, statements.getBytes(UTF_8), InputStream.nullInputStream());
        } catch (PandoException e) {
            console.report(e);
        }
    }

    private void runScript(Pando db, byte[] script, InputStream data) throws IOException {
        String defaultFormat =
                Objects.requireNonNullElse(format, console.isTerminal() ? "PrettyCompact" : "TabSeparated");
        db.runScript(script, data, console.output(), defaultFormat, elapsed -> {
            if (showsTime) {
                console.errors().printf(Locale.ROOT, "%.3f%n", (double) elapsed.toNanos() / 1e9);
            }
        });
    }
}
