package dev.pando.internal.jdbc;

import static java.util.Objects.requireNonNull;

import dev.pando.Pando;
import dev.pando.Query;
import dev.pando.Rows;
import java.sql.BatchUpdateException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs SQL text. It has at most one result set open. */
class JdbcStatement extends PlainStatement {
    private final JdbcConnection connection;
    private final List<Command> batch = new ArrayList<>();
    private volatile @Nullable Query running;
    private @Nullable JdbcResultSet result;
    private long updateCount = -1;
    private long maxRows;
    private int timeoutSeconds;
    private boolean closesOnCompletion;
    private volatile boolean isClosed;

    /** SQL, and a value for each question mark. */
    record Command(String sql, List<@Nullable Object> parameters) {}

    JdbcStatement(JdbcConnection connection) {
        this.connection = connection;
    }

    @Override
    public boolean execute(String sql) throws SQLException {
        return run(text(sql));
    }

    @Override
    public ResultSet executeQuery(String sql) throws SQLException {
        Command command = text(sql);
        return query(SqlErrors.call(() -> StatementShape.of(sql)), command);
    }

    @Override
    public long executeLargeUpdate(String sql) throws SQLException {
        return update(text(sql));
    }

    @Override
    public void addBatch(String sql) throws SQLException {
        addBatch(text(sql));
    }

    @Override
    public void clearBatch() throws SQLException {
        checkOpen();
        batch.clear();
    }

    @Override
    public long[] executeLargeBatch() throws SQLException {
        checkOpen();
        long[] counts = new long[batch.size()];
        int done = 0;
        try {
            for (; done < counts.length; done++) {
                counts[done] = update(batch.get(done));
            }
            return counts;
        } catch (SQLException e) {
            throw failedBatch(e, Arrays.copyOf(counts, done));
        } finally {
            batch.clear();
        }
    }

    @Override
    public @Nullable ResultSet getResultSet() throws SQLException {
        checkOpen();
        return result;
    }

    @Override
    public long getLargeUpdateCount() throws SQLException {
        checkOpen();
        return updateCount;
    }

    @Override
    public boolean getMoreResults() throws SQLException {
        checkOpen();
        dropResult();
        return false;
    }

    @Override
    public long getLargeMaxRows() throws SQLException {
        checkOpen();
        return maxRows;
    }

    @Override
    public void setLargeMaxRows(long rows) throws SQLException {
        maxRows = checkedLimit(rows);
    }

    @Override
    public int getQueryTimeout() throws SQLException {
        checkOpen();
        return timeoutSeconds;
    }

    @Override
    public void setQueryTimeout(int seconds) throws SQLException {
        timeoutSeconds = (int) checkedLimit(seconds);
    }

    @Override
    public void cancel() throws SQLException {
        checkOpen();
        cancelRunning();
    }

    @Override
    public JdbcConnection getConnection() throws SQLException {
        checkOpen();
        return connection;
    }

    @Override
    public void closeOnCompletion() throws SQLException {
        checkOpen();
        closesOnCompletion = true;
    }

    @Override
    public boolean isCloseOnCompletion() throws SQLException {
        checkOpen();
        return closesOnCompletion;
    }

    @Override
    public boolean isClosed() {
        return isClosed;
    }

    @Override
    public void close() throws SQLException {
        isClosed = true;
        connection.forget(this);
        dropResult();
    }

    /** Returns SQL that was given as text. */
    Command text(String sql) throws SQLException {
        SqlErrors.checkPresent(sql, "SQL");
        return new Command(sql, List.of());
    }

    final void cancelRunning() {
        Query query = running;
        if (query != null) {
            query.cancel();
        }
    }

    final boolean run(Command command) throws SQLException {
        Pando session = getConnection().session();
        dropResult();
        Query query = session.prepare(command.sql, command.parameters.toArray());
        running = query;
        Rows rows = SqlErrors.call(
                () -> (timeoutSeconds == 0 ? query : query.timeout(Duration.ofSeconds(timeoutSeconds))).rows());
        if (rows.columns().isEmpty()) {
            updateCount = query.written().writtenRows();
            return false;
        }
        result = new JdbcResultSet(this, rows, maxRows);
        return true;
    }

    final ResultSet query(StatementShape shape, Command command) throws SQLException {
        if (shape.isWrite() || !run(command)) {
            throw SqlErrors.misuse("The statement returns no rows; use execute or executeUpdate");
        }
        return requireNonNull(result);
    }

    /** Some writes return rows, such as a status for each host. They are read, since a failure may be among them. */
    final long update(Command command) throws SQLException {
        if (run(command)) {
            // Only a statement that has returned rows is parsed again, and so no long INSERT.
            if (SqlErrors.call(() -> StatementShape.of(command.sql)).isRead()) {
                dropResult();
                throw SqlErrors.misuse("The statement only returns rows; use executeQuery or execute");
            }
            requireNonNull(result).skipRest();
            dropResult();
            updateCount = 0;
        }
        return updateCount;
    }

    final void addBatch(Command command) throws SQLException {
        checkOpen();
        batch.add(command);
    }

    final void onResultClosed() throws SQLException {
        if (closesOnCompletion && result != null && result.isClosed()) {
            close();
        }
    }

    static BatchUpdateException failedBatch(SQLException cause, long[] countsBefore) {
        BatchUpdateException failure = new BatchUpdateException(
                cause.getMessage(), cause.getSQLState(), cause.getErrorCode(), countsBefore, cause);
        failure.setNextException(cause);
        return failure;
    }

    private void dropResult() throws SQLException {
        JdbcResultSet open = result;
        result = null;
        updateCount = -1;
        if (open != null) {
            open.close();
        }
    }
}
