package dev.pando.cli.internal.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.Progress;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.jdk.JdkDisk;
import dev.pando.internal.file.DataSource;
import dev.pando.internal.file.FormatDetection;
import dev.pando.internal.file.Glob;
import dev.pando.internal.file.Outfile;
import dev.pando.internal.file.UserFiles;
import dev.pando.query.internal.format.Formats;
import dev.pando.query.internal.syntax.FileClause;
import dev.pando.query.internal.syntax.ParsedStatement;
import dev.pando.query.internal.syntax.SqlPrinter;
import dev.pando.query.internal.syntax.Statement;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Servers that are reached over HTTP. The files of FROM INFILE and INTO OUTFILE are those of this machine. */
public record RemoteConnection(Servers servers) implements Connection {
    private static final Duration BETWEEN_KILLS = Duration.ofMillis(200);
    private static final int MOST_KILLS = 15;

    @Override
    public Execution prepare(ScriptStatement statement, ShellSession session) {
        return new RemoteExecution(statement, session);
    }

    private final class RemoteExecution implements Execution {
        private final ScriptStatement statement;
        private final ShellSession session;
        private final String id = UUID.randomUUID().toString();
        private final CountDownLatch ended = new CountDownLatch(1);
        private final AtomicBoolean isCancelled = new AtomicBoolean();
        private volatile Servers.@Nullable Contact contact;
        private volatile Optional<Progress> summary = Optional.empty();

        RemoteExecution(ScriptStatement statement, ShellSession session) {
            this.statement = statement;
            this.session = session;
        }

        @Override
        public void run(OutputStream output, String defaultFormat) throws IOException {
            ParsedStatement parsed = statement.parsed();
            try {
                if (parsed.statement() instanceof Statement.InsertFile insert) {
                    sendFiles(insert);
                } else if (parsed.outfile() != null) {
                    save(parsed.outfile(), defaultFormat);
                } else {
                    send(statement.sql(), statement.rows(), output, defaultFormat);
                }
            } finally {
                ended.countDown();
            }
        }

        @Override
        public Optional<Progress> progress() {
            Servers.Contact running = contact;
            if (running == null || ended.getCount() == 0) {
                return summary;
            }
            return servers.ask(
                            running.server(),
                            "SELECT read_rows, read_bytes, total_rows_approx, toUInt64(elapsed * 1e9) FROM system.processes WHERE query_id = '%s' LIMIT 1 FORMAT CSV"
                                    .formatted(id))
                    .map(String::strip)
                    .filter(row -> row.matches("\\d{1,18}(,\\d{1,18}){3}"))
                    .map(row -> Arrays.stream(row.split(",", -1))
                            .mapToLong(Long::parseLong)
                            .toArray())
                    .map(figures -> new Progress(figures[0], figures[1], figures[2], Duration.ofNanos(figures[3])));
        }

        /** The first call asks the server to stop. A second, or a server that does not stop, breaks the connection. */
        @Override
        public void cancel() {
            int kills = isCancelled.getAndSet(true) ? 0 : MOST_KILLS;
            Thread killer = new Thread(() -> kill(kills), "pando-cancel");
            killer.setDaemon(true);
            killer.start();
        }

        /** The first KILL may reach the server before the statement does. */
        private void kill(int attempts) {
            try {
                for (int left = attempts; left > 0 && ended.getCount() > 0; left--) {
                    Optional.ofNullable(contact)
                            .ifPresent(running ->
                                    servers.ask(running.server(), "KILL QUERY WHERE query_id = '%s'".formatted(id)));
                    if (ended.await(BETWEEN_KILLS.toMillis(), TimeUnit.MILLISECONDS)) {
                        return;
                    }
                }
                Optional.ofNullable(contact)
                        .filter(running -> ended.getCount() > 0)
                        .ifPresent(running -> running.call().abort());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }

        private void requireNotCancelled() {
            if (isCancelled.get()) {
                throw new PandoException(ErrorCode.QUERY_WAS_CANCELLED, "The query was cancelled");
            }
        }

        /** Each file is an insert of its own. */
        private void sendFiles(Statement.InsertFile insert) {
            List<DataSource> files = Glob.find(
                    insert.file().path(),
                    insert.file().compression(),
                    UserFiles::anywhere,
                    new JdkDisk(),
                    this::requireNotCancelled);
            String format = FormatDetection.forInsert(insert, files, new Formats());
            String sql = SqlPrinter.print(new ParsedStatement(
                    new Statement.InsertData(insert.table(), insert.columns(), format),
                    null,
                    statement.parsed().settings(),
                    null,
                    null));
            for (int sent = 0; sent < files.size(); sent++) {
                try (InputStream rows = files.get(sent).open()) {
                    send(sql, Optional.of(rows), OutputStream.nullOutputStream(), "Null");
                } catch (IOException | PandoException e) {
                    PandoException failure = files.get(sent).failure(e);
                    throw sent == 0
                            ? failure
                            : failure.withContext(
                                    "The first %d of %d files are inserted".formatted(sent, files.size()));
                }
            }
            summary = files.size() == 1 ? summary : Optional.empty();
        }

        private void save(FileClause outfile, String defaultFormat) {
            ParsedStatement parsed = statement.parsed();
            String sql = SqlPrinter.print(new ParsedStatement(
                    parsed.statement(), parsed.cluster(), parsed.settings(), parsed.format(), null));
            String format = FormatDetection.forOutput(outfile.path(), new Formats(), defaultFormat);
            new Outfile(new JdkDisk(), UserFiles.anywhere(outfile.path()), outfile)
                    .write(
                            target -> send(sql, Optional.empty(), target, format),
                            ThreadLocalRandom.current().nextLong());
        }

        private void send(String sql, Optional<InputStream> rows, OutputStream output, String defaultFormat)
                throws IOException {
            requireNotCancelled();
            Map<String, String> parameters =
                    new LinkedHashMap<>(session.settings().values());
            session.database().ifPresent(name -> parameters.put("database", name));
            parameters.put("default_format", defaultFormat);
            parameters.put("query_id", id);
            Servers.Contact connected =
                    servers.contact(statement.parsed().statement().isInsert(), parameters);
            contact = connected;
            InputStream text = new ByteArrayInputStream((sql + "\n").getBytes(UTF_8));
            try {
                connected
                        .call()
                        .exchange(
                                rows.map(data -> stoppable(new SequenceInputStream(text, data)))
                                        .orElse(text),
                                output);
            } catch (PandoException e) {
                throw e.code() == ErrorCode.NETWORK_ERROR && rows.isPresent() ? servers.explain(e, connected, id) : e;
            }
            summary = connected.call().summary();
        }

        private InputStream stoppable(InputStream body) {
            return new FilterInputStream(body) {
                @Override
                public int read(byte[] into, int offset, int length) throws IOException {
                    int count = super.read(into, offset, length);
                    requireNotCancelled();
                    return count;
                }
            };
        }
    }
}
