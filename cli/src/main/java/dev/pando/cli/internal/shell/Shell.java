package dev.pando.cli.internal.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.PandoException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.function.Consumer;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.terminal.impl.DumbTerminal;

/** Reads statements from a person and runs them, until the person leaves. */
public final class Shell {
    private static final String HELP = """
            End a statement with ; or, for a line for each value, with \\G. End rows after FORMAT with an empty line.
              Tab          completes keywords, tables, columns, functions, settings and formats
              Up, Ctrl-R   recall and search earlier statements
              Ctrl-C       cancels the running statement, or clears the line
              Ctrl-D, exit leave
            Try SHOW TABLES; or SELECT * FROM file('rows.csv') LIMIT 10;
            """;

    private final ScriptRunner runner;
    private final Terminal terminal;
    private final Consumer<Exception> report;

    private Shell(ScriptRunner runner, Terminal terminal, Consumer<Exception> report) {
        this.runner = runner;
        this.terminal = terminal;
        this.report = report;
    }

    /** Streams other than the process's own get no line editing. */
    @SuppressWarnings("ReferenceEquality") // It asks for that very stream.
    public static void run(
            ScriptRunner runner, InputStream input, OutputStream output, Path history, Consumer<Exception> report)
            throws IOException {
        try (Terminal terminal = input == System.in
                ? TerminalBuilder.builder()
                        .system(true)
                        .dumb(true)
                        .encoding(UTF_8)
                        .build()
                : new DumbTerminal("pando", Terminal.TYPE_DUMB, input, output, UTF_8)) {
            new Shell(runner, terminal, report).converse(history);
        }
    }

    private void converse(Path history) throws IOException {
        LineReader reader = LineReaderBuilder.builder()
                .terminal(terminal)
                .appName("pando")
                .parser(new SqlLines())
                .completer(new SqlCompleter(runner))
                .variable(LineReader.HISTORY_FILE, privateFile(history).orElse(null))
                .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P > ")
                // Otherwise ! and backslashes in SQL would be rewritten.
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .option(LineReader.Option.CASE_INSENSITIVE, true)
                .option(LineReader.Option.HISTORY_REDUCE_BLANKS, false)
                .build();
        terminal.handle(Terminal.Signal.INT, signal -> runner.cancel());
        say("End a statement with a semicolon. \"help\" lists the keys, and Ctrl-D leaves.\n");
        for (TypedText typed = read(reader); !typed.asksToLeave(); typed = read(reader)) {
            try {
                if (typed.asksForHelp()) {
                    say(HELP);
                } else {
                    runner.runTyped(typed);
                }
            } catch (PandoException e) {
                report.accept(e);
            }
        }
    }

    private TypedText read(LineReader reader) {
        try {
            // The prompt takes a percent sign for the start of a pattern.
            return new TypedText(
                    reader.readLine(runner.session().database().orElse("pando").replace("%", "%%") + "> "));
        } catch (UserInterruptException e) {
            return new TypedText("");
        } catch (EndOfFileException e) {
            return new TypedText("exit");
        }
    }

    private void say(String text) {
        terminal.writer().print(text);
        terminal.flush();
    }

    /** Statements may hold secrets, so only its owner may read a new history. Without one the shell still works. */
    private Optional<Path> privateFile(Path history) {
        try {
            if (Files.notExists(history)
                    && history.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.createFile(
                        history, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            }
            return Optional.of(history).filter(file -> Files.notExists(file) || Files.isRegularFile(file));
        } catch (IOException e) {
            say("No history is kept, because " + history + " cannot be created.\n");
            return Optional.empty();
        }
    }

    /** Tells the editor where words end, and whether Enter ends the text or starts another line. */
    private final class SqlLines extends DefaultParser {
        SqlLines() {
            setQuoteChars(new char[0]);
            setEscapeChars(null);
        }

        @Override
        public boolean isDelimiterChar(CharSequence buffer, int position) {
            return !Character.isLetterOrDigit(buffer.charAt(position)) && buffer.charAt(position) != '_';
        }

        @Override
        public ParsedLine parse(String line, int cursor, ParseContext context) {
            if (context == ParseContext.ACCEPT_LINE
                    && !new TypedText(line).isComplete(runner.session().parser())) {
                throw new EOFError(-1, -1, "The statement goes on");
            }
            return super.parse(line, cursor, context);
        }
    }
}
