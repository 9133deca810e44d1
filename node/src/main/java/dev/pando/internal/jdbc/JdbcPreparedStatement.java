package dev.pando.internal.jdbc;

import dev.pando.Appender;
import dev.pando.Pando;
import dev.pando.core.PandoException;
import dev.pando.core.table.TableName;
import dev.pando.core.table.WriteResult;
import dev.pando.query.internal.syntax.Statement.InsertData;
import java.sql.ParameterMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Runs one statement with parameters. The batch of a plain INSERT goes through an {@link Appender}, and is one insert. */
final class JdbcPreparedStatement extends ParameterSetters {
    private final StatementShape shape;
    private final ParameterValues values;
    private @Nullable Appender appender;
    private int appendedRows;

    /** Why the rows of the batch were dropped. Until the batch is run or cleared, it takes no more. */
    private @Nullable SQLException batchFailure;

    JdbcPreparedStatement(JdbcConnection connection, StatementShape shape) {
        super(connection);
        this.shape = shape;
        this.values = new ParameterValues(shape.parameterCount());
    }

    @Override
    ParameterValues values() throws SQLException {
        checkOpen();
        return values;
    }

    @Override
    Command text(String sql) throws SQLException {
        throw SqlErrors.misuse("A prepared statement runs only its own SQL");
    }

    @Override
    public boolean execute() throws SQLException {
        return run(command());
    }

    @Override
    public ResultSet executeQuery() throws SQLException {
        return query(shape, command());
    }

    @Override
    public long executeLargeUpdate() throws SQLException {
        return update(command());
    }

    @Override
    public int executeUpdate() throws SQLException {
        return narrowed(executeLargeUpdate());
    }

    @Override
    public void addBatch() throws SQLException {
        if (shape.plainInsert().isEmpty()) {
            addBatch(command());
            return;
        }
        values().checkComplete();
        if (batchFailure != null) {
            throw failedBatch(batchFailure, new long[0]);
        }
        try {
            if (appender == null) {
                appender = newAppender(shape.plainInsert().get());
            }
            values.appendTo(appender);
        } catch (PandoException e) {
            throw SqlErrors.of(e);
        }
        try {
            appender.endRow();
        } catch (PandoException e) {
            // A refused value costs only its row, but a block that cannot be staged takes all the rows before it.
            batchFailure = SqlErrors.of(e.withContext("The whole batch is dropped"));
            throw batchFailure;
        }
        appendedRows++;
    }

    @Override
    public long[] executeLargeBatch() throws SQLException {
        Appender rows = appender;
        if (rows == null) {
            return super.executeLargeBatch();
        }
        checkOpen();
        try {
            if (batchFailure != null) {
                throw failedBatch(batchFailure, new long[0]);
            }
            WriteResult result = rows.flush();
            long[] counts = new long[appendedRows];
            Arrays.fill(counts, result.deduplicatedRows() == 0 ? 1 : result.writtenRows() == 0 ? 0 : SUCCESS_NO_INFO);
            return counts;
        } catch (PandoException e) {
            long[] counts = new long
                    [narrowed(rows.committed().writtenRows() + rows.committed().deduplicatedRows())];
            Arrays.fill(counts, SUCCESS_NO_INFO);
            throw failedBatch(SqlErrors.of(e), counts);
        } finally {
            dropAppended();
        }
    }

    @Override
    public void clearBatch() throws SQLException {
        super.clearBatch();
        dropAppended();
    }

    /** Returns null before the statement has run, since the types of its columns may depend on its parameters. */
    @Override
    public @Nullable ResultSetMetaData getMetaData() throws SQLException {
        ResultSet result = getResultSet();
        return result == null || result.isClosed() ? null : result.getMetaData();
    }

    @Override
    public ParameterMetaData getParameterMetaData() throws SQLException {
        checkOpen();
        return new JdbcParameterMetaData(shape.parameterCount());
    }

    @Override
    public void close() throws SQLException {
        try {
            dropAppended();
        } finally {
            super.close();
        }
    }

    private Command command() throws SQLException {
        return new Command(shape.sql(), values().toList());
    }

    private Appender newAppender(InsertData insert) throws SQLException {
        String[] columns = insert.columns().toArray(String[]::new);
        String database = insert.table().database();
        Pando session = getConnection().session();
        return database == null
                ? session.appender(insert.table().name(), columns)
                : session.appender(new TableName(database, insert.table().name()), columns);
    }

    private void dropAppended() throws SQLException {
        Appender rows = appender;
        appender = null;
        appendedRows = 0;
        batchFailure = null;
        if (rows != null) {
            SqlErrors.run(rows::discard);
        }
    }
}
