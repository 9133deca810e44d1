package dev.pando.cli.internal.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.query.internal.format.scan.TextEncoding;
import dev.pando.query.internal.parser.LocatedStatement;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs the statements of scripts on a connection, one at a time. Any thread may cancel. */
public final class ScriptRunner {
    private final Connection connection;
    private final OutputStream output;
    private final PrintStream errors;
    private final Display display;
    private ShellSession session = ShellSession.NEW;
    private volatile Connection.@Nullable Execution running;
    private volatile boolean isCancelled;

    /**
     * How results are shown.
     *
     * @param showsSeconds whether each statement's time is printed as a bare number
     */
    public record Display(String format, boolean showsProgress, boolean showsSeconds) {}

    public ScriptRunner(Connection connection, OutputStream output, PrintStream errors, Display display) {
        this.connection = connection;
        this.output = output;
        this.errors = errors;
        this.display = display;
    }

    /** Runs statements until one fails. An INSERT that has no rows in the script takes {@code rows}. */
    public void run(byte[] script, Optional<InputStream> rows) throws IOException {
        byte[] text = TextEncoding.asUtf8(new ByteArrayInputStream(script)).readAllBytes();
        int from = 0;
        try {
            for (Optional<LocatedStatement> next = statementAfter(text, from);
                    next.isPresent();
                    next = statementAfter(text, from)) {
                show(ScriptStatement.at(text, from, next.get(), rows), display.format(), false);
                from = next.get().end();
            }
        } catch (PandoException e) {
            // The error's own position counts from the end of the statement before.
            long line =
                    1 + IntStream.range(0, from).filter(at -> text[at] == '\n').count();
            throw line == 1
                    ? e
                    : e.withContext("After the statement that ends on line %d of the script".formatted(line));
        }
    }

    /** Runs a statement that Pando has put together itself, and returns its rows as lines. */
    public List<String> ask(String sql) throws IOException {
        ByteArrayOutputStream answer = new ByteArrayOutputStream();
        ScriptStatement statement = ScriptStatement.of(sql);
        connection.prepare(statement, session).run(answer, "TabSeparatedRaw");
        session = session.after(statement.parsed().statement());
        return answer.toString(UTF_8).lines().toList();
    }

    /** Stops the running statement, and the rest of its script. */
    public void cancel() {
        isCancelled = true;
        Optional.ofNullable(running).ifPresent(Connection.Execution::cancel);
    }

    /** Runs what a person has typed, and says how each statement went. */
    void runTyped(TypedText typed) throws IOException {
        isCancelled = false;
        byte[] text = typed.statements().getBytes(UTF_8);
        int from = 0;
        for (Optional<LocatedStatement> next = statementAfter(text, from);
                next.isPresent();
                next = statementAfter(text, from)) {
            show(
                    ScriptStatement.at(text, from, next.get(), Optional.empty()),
                    typed.asksForVertical() ? "Vertical" : display.format(),
                    true);
            from = next.get().end();
        }
    }

    ShellSession session() {
        return session;
    }

    private Optional<LocatedStatement> statementAfter(byte[] text, int from) {
        return session.parser().nextStatement(text, from, text.length);
    }

    private void show(ScriptStatement statement, String format, boolean isTyped) throws IOException {
        Connection.Execution execution = connection.prepare(statement, session);
        running = execution;
        long start = System.nanoTime();
        ProgressBar bar = new ProgressBar(output, errors);
        try (bar) {
            if (isCancelled) {
                throw new PandoException(ErrorCode.QUERY_WAS_CANCELLED, "The query was cancelled");
            }
            if (display.showsProgress()) {
                // Until rows come, a person may be typing them.
                bar.follow(execution, statement.rows().isPresent() ? 1 : 0);
            }
            execution.run(bar, format);
        } finally {
            running = null;
            if (isTyped && bar.isInsideLine()) {
                bar.write('\n');
            }
            output.flush();
        }
        Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
        session = session.after(statement.parsed().statement());
        if (isTyped) {
            errors.println(ProgressText.finished(elapsed, execution.progress()));
        } else if (display.showsSeconds()) {
            errors.printf(Locale.ROOT, "%.3f%n", ProgressText.seconds(elapsed));
        }
    }
}
