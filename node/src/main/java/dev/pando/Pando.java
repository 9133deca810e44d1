package dev.pando;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.Address;
import dev.pando.core.ErrorCode;
import dev.pando.core.Metric;
import dev.pando.core.PandoException;
import dev.pando.core.column.Column;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.table.Table;
import dev.pando.core.table.TableName;
import dev.pando.core.table.WriteResult;
import dev.pando.internal.configuration.LiveConfiguration;
import dev.pando.internal.node.Node;
import dev.pando.internal.node.RunningNode;
import dev.pando.internal.statement.BlockInsert;
import dev.pando.internal.statement.Parameters;
import dev.pando.internal.statement.Request;
import dev.pando.internal.statement.Result;
import dev.pando.internal.statement.Session;
import dev.pando.query.internal.parser.LocatedStatement;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An embedded node: a data directory, its tables and their background work.
 *
 * <pre>{@code
 * try (Pando db = Pando.open(Path.of("data"))) {
 *     db.execute("CREATE TABLE hits (at DateTime, counter UInt32) ENGINE = MergeTree ORDER BY (counter, at)");
 *     db.execute("INSERT INTO hits VALUES (?, ?)", Instant.now(), 7);
 *     try (Rows rows = db.query("SELECT counter, count() FROM hits GROUP BY counter")) {
 *         while (rows.next()) {
 *             long counter = rows.getLong("counter");
 *         }
 *     }
 * }
 * }</pre>
 *
 * <p>Any number of threads may use one node. They share one session, so USE and SET apply to all of them, unless each takes a
 * {@linkplain #newSession session of its own}. A write is on
 * disk when its call returns. Any number of nodes may share a JVM, but no two a directory.
 *
 * <p>A statement that is refused or fails throws {@link PandoException}, and the node stays usable. Bad input changes nothing.
 * Interrupting a thread cancels its statement. Once the node is closed, whatever needs it fails with ABORTED.
 */
public final class Pando implements AutoCloseable {

    private final Supplier<Node> node;
    private final Optional<Address> embeddedZooKeeper;
    private final Runnable closing;
    private final Session session = Session.embedded();
    private final AtomicBoolean isClosed = new AtomicBoolean();

    /** The test kit calls this by reflection, for a node on seams of its own. */
    Pando(Node node, Runnable closing) {
        this(() -> node, Optional.empty(), closing);
    }

    private Pando(Supplier<Node> node, Optional<Address> embeddedZooKeeper, Runnable closing) {
        this.node = node;
        this.embeddedZooKeeper = embeddedZooKeeper;
        this.closing = closing;
    }

    /** Opens a node that has no port and no ZooKeeper, creating the directory if need be. */
    public static Pando open(Path dataDirectory) {
        return open(Configuration.builder(dataDirectory).build());
    }

    /**
     * Opens a node, creating its directory if need be, and recovers from any crash. ZooKeeper may be out of reach: replicated
     * tables then serve reads, and take writes once it is back.
     *
     * @throws PandoException CANNOT_OPEN_FILE if another node has the directory, NETWORK_ERROR if a port is taken, and
     *     UNKNOWN_FORMAT_VERSION if a later release wrote the catalog
     */
    public static Pando open(Configuration configuration) {
        RunningNode running = new RunningNode(new LiveConfiguration(configuration.settings(), configuration.source()));
        Node node = running.node();
        return new Pando(() -> node, running.embeddedZooKeeper(), running::close);
    }

    /**
     * Runs one statement to its end, and discards any rows.
     *
     * @param parameters a value for each {@code ?}, of the classes that {@link Column#get} lists, or one map with an entry for each
     *     <code>{name:Type}</code>
     * @return what it inserted, which is nothing for most statements
     */
    public WriteResult execute(String sql, @Nullable Object @Nullable ... parameters) {
        return prepare(sql, parameters).execute();
    }

    /** Runs one statement, as {@link #execute} does, and returns its rows. They are computed as they are read. */
    public Rows query(String sql, @Nullable Object @Nullable ... parameters) {
        return prepare(sql, parameters).rows();
    }

    /** Returns a statement that has yet to run, and can be given settings, watched and cancelled. */
    public Query prepare(String sql, @Nullable Object @Nullable ... parameters) {
        return new Query(this::node, session, sql, parameters);
    }

    /** Starts to append to the named columns, or to all if none is named, of a table of the current database. */
    public Appender appender(String table, String... columns) {
        return appender(new TableName(session.database(), table), columns);
    }

    /** Names are taken as they are, not as SQL. The appender keeps the settings that the session has now. */
    public Appender appender(TableName table, String... columns) {
        return new Appender(
                new BlockInsert(node().services(), table, List.of(columns), session.settings()), this::node);
    }

    /** Runs an {@code INSERT INTO ... FORMAT name} whose rows are in {@code data}. The stream is not closed. */
    public WriteResult load(String insert, InputStream data) {
        return prepare(insert).data(data).execute();
    }

    /** Runs statements that are separated by semicolons, until one fails, and discards any rows. Those before it stay done. */
    public void runScript(String script) {
        try {
            runScript(script, OutputStream.nullOutputStream(), "Null");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * As {@link #runScript(String)}, and writes the rows to a stream, which is flushed after each statement and not closed.
     *
     * @param defaultFormat for statements that name none, such as {@code TabSeparated}
     * @throws IOException if {@code output} cannot be written
     */
    public void runScript(String script, OutputStream output, String defaultFormat) throws IOException {
        byte[] text = script.getBytes(UTF_8);
        int from = 0;
        try {
            while (true) {
                // A SET may have changed the parameters.
                Parameters named = new Parameters(session.settings());
                Optional<LocatedStatement> next = named.parser().nextStatement(text, from, text.length);
                if (next.isEmpty()) {
                    return;
                }
                Request request = Request.of(text, from, next.get(), InputStream.nullInputStream(), named);
                try (Result result = node().runner().run(request, session, defaultFormat)) {
                    result.writeTo(output);
                } finally {
                    output.flush();
                }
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

    /** Creates a table in the current database. */
    public Table createTable(String name, TableSchema schema) {
        execute("CREATE TABLE " + Quoting.backquoted(name) + " " + schema.toSql());
        return table(name);
    }

    /** Returns a table of the current database. The name is taken as it is, not as SQL. */
    public Table table(String name) {
        return table(session.database(), name);
    }

    /** Returns a table of any database, or fails with UNKNOWN_DATABASE or UNKNOWN_TABLE. */
    public Table table(String database, String name) {
        return node().services().catalog().table(new TableName(database, name));
    }

    /**
     * Replaces the node's clusters, macros and users by those of another configuration. Its other differences take a restart,
     * and are named in the log and in {@code system.warnings}.
     */
    public void reconfigure(Configuration configuration) {
        node().services().liveConfiguration().replace(configuration.settings(), configuration.source());
    }

    /**
     * Returns another handle on this node, with the default database and settings. Closing it leaves the node open, and closing
     * this closes it too.
     */
    public Pando newSession() {
        return new Pando(this::node, embeddedZooKeeper, () -> {});
    }

    /** Returns the figures of {@code system.metrics} and {@code system.events}. */
    public List<Metric> metrics() {
        return node().services().systemTables().metrics();
    }

    /** Returns where the node listens for clients and peers, if it was given a port. */
    public Optional<Address> address() {
        return node().services().seams().transport().localAddress();
    }

    /** Returns where other nodes reach this node's {@linkplain Configuration.Builder#embeddedZooKeeper ZooKeeper}, if it runs one. */
    public Optional<Address> embeddedZooKeeperAddress() {
        return embeddedZooKeeper;
    }

    /** Cancels the running statements, stops background work, and frees the directory and the port. Closing twice is harmless. */
    @Override
    public void close() {
        if (!isClosed.getAndSet(true)) {
            closing.run();
        }
    }

    private Node node() {
        if (isClosed.get()) {
            throw new PandoException(ErrorCode.ABORTED, "The node is closed");
        }
        return node.get();
    }
}
