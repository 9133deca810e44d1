package dev.pando;

import static java.util.Objects.requireNonNull;

import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.execution.CoreSettings;
import dev.pando.core.internal.execution.QueryControl;
import dev.pando.core.internal.setting.Settings;
import dev.pando.core.table.WriteResult;
import dev.pando.internal.node.Node;
import dev.pando.internal.process.RunningQuery;
import dev.pando.internal.process.Usage;
import dev.pando.internal.statement.Parameters;
import dev.pando.internal.statement.Request;
import dev.pando.internal.statement.Result;
import dev.pando.internal.statement.Session;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One statement, with what {@link Pando#execute} and {@link Pando#query} leave out: settings of its own, an id, progress and
 * cancellation. One thread sets it up and runs it, once. Any thread may call {@link #progress} and {@link #cancel}. Nothing is
 * parsed before it runs, and running it again throws {@link IllegalStateException}.
 *
 * <pre>{@code
 * Query report = db.prepare("SELECT url, count() FROM hits GROUP BY url").timeout(Duration.ofSeconds(30));
 * stopButton.onClick(report::cancel);
 * try (Rows rows = report.rows()) { ... }
 * }</pre>
 */
public final class Query {
    private final Supplier<Node> node;
    private final Session session;
    private final String sql;
    private final @Nullable Object @Nullable [] parameters;
    private final QueryControl control = new QueryControl();
    private Settings settings;
    private String id = "";
    private Optional<InputStream> data = Optional.empty();
    private volatile @Nullable RunningQuery started;

    Query(Supplier<Node> node, Session session, String sql, @Nullable Object @Nullable [] parameters) {
        this.node = node;
        this.session = session;
        this.sql = sql;
        this.parameters = parameters;
        this.settings = session.settings();
    }

    /** Changes a setting for this statement. An unknown name or a bad value is refused at once. */
    public Query setting(String name, Object value) {
        settings = node.get().services().settings().apply(settings, name, value.toString());
        return this;
    }

    /** Sets {@code max_execution_time}, after which the statement fails with TIMEOUT_EXCEEDED. */
    public Query timeout(Duration limit) {
        return setting(
                CoreSettings.MAX_EXECUTION_TIME.name(),
                BigDecimal.valueOf(limit.plusNanos(999_999).toMillis(), 3).toPlainString());
    }

    /** Sets the {@code query_id} that the system tables show, and KILL QUERY takes. */
    public Query id(String queryId) {
        id = queryId;
        return this;
    }

    /** Gives the rows of an {@code INSERT INTO ... FORMAT name}. The stream is not closed. */
    public Query data(InputStream rows) {
        data = Optional.of(rows);
        return this;
    }

    /** Runs the statement to its end, and discards any rows. */
    public WriteResult execute() {
        try (Rows rows = rows()) {
            rows.skipRest();
        }
        return written();
    }

    /** Starts the statement. Its rows are computed as they are read. One that returns none has ended, and has no columns. */
    public Rows rows() {
        Result result = start("Null");
        return new Rows(
                result.rows().orElseGet(() -> BlockStream.of(List.of(), List.of())),
                result.query().context().zone(),
                () -> requireNonNull(node.get()));
    }

    /**
     * Runs the statement to its end, and writes its rows to a stream, which is not closed.
     *
     * @param defaultFormat such as {@code CSVWithNames}; a FORMAT clause takes its place
     */
    public void writeTo(OutputStream output, String defaultFormat) throws IOException {
        try (Result result = start(defaultFormat)) {
            result.writeTo(output);
        }
    }

    /** Returns what the statement has committed, also after it has failed. Call it on the thread that ran it. */
    public WriteResult written() {
        RunningQuery query = started;
        return query == null ? new WriteResult(0, 0) : query.inserted().result();
    }

    /** Returns how far the statement has come: nowhere before it starts, and all the way after it ends. */
    public Progress progress() {
        RunningQuery query = started;
        if (query == null) {
            return new Progress(0, 0, 0, Duration.ZERO);
        }
        Usage usage = query.usage();
        return new Progress(usage.readRows(), usage.readBytes(), usage.expectedRows(), usage.elapsed());
    }

    /**
     * Makes the statement fail with QUERY_WAS_CANCELLED at its next block, as interrupting its thread does. A commit that has
     * begun is not undone.
     */
    public void cancel() {
        control.cancel();
    }

    private Result start(String defaultFormat) {
        if (started != null) {
            throw new IllegalStateException("A Query runs once; prepare another");
        }
        control.check();
        Node open = node.get();
        Parameters values = new Parameters(settings, parameters);
        Request request = data.map(rows -> Request.load(sql, values, rows))
                .orElseGet(() -> Request.parse(sql, values))
                .withId(id);
        RunningQuery query = open.runner()
                .start(
                        request,
                        open.services().newContext(settings, session.database()).withControl(control));
        started = query;
        return open.runner().run(request, session, query, defaultFormat);
    }
}
