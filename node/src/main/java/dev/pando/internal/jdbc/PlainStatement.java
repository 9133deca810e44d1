package dev.pando.internal.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The parts of a statement that have one answer, or that forward. Asking for generated keys is allowed, and gives none. */
abstract class PlainStatement implements Statement, Unwrappable {

    @Override
    public void clearWarnings() throws SQLException {
        checkOpen();
    }

    @Override
    public boolean execute(String sql, int generatedKeys) throws SQLException {
        return execute(sql);
    }

    @Override
    public boolean execute(String sql, int[] keyColumns) throws SQLException {
        return execute(sql);
    }

    @Override
    public boolean execute(String sql, String[] keyNames) throws SQLException {
        return execute(sql);
    }

    @Override
    public int[] executeBatch() throws SQLException {
        return LongStream.of(executeLargeBatch())
                .mapToInt(PlainStatement::narrowed)
                .toArray();
    }

    @Override
    public long executeLargeUpdate(String sql, int generatedKeys) throws SQLException {
        return executeLargeUpdate(sql);
    }

    @Override
    public long executeLargeUpdate(String sql, int[] keyColumns) throws SQLException {
        return executeLargeUpdate(sql);
    }

    @Override
    public long executeLargeUpdate(String sql, String[] keyNames) throws SQLException {
        return executeLargeUpdate(sql);
    }

    @Override
    public int executeUpdate(String sql) throws SQLException {
        return narrowed(executeLargeUpdate(sql));
    }

    @Override
    public int executeUpdate(String sql, int generatedKeys) throws SQLException {
        return narrowed(executeLargeUpdate(sql));
    }

    @Override
    public int executeUpdate(String sql, int[] keyColumns) throws SQLException {
        return narrowed(executeLargeUpdate(sql));
    }

    @Override
    public int executeUpdate(String sql, String[] keyNames) throws SQLException {
        return narrowed(executeLargeUpdate(sql));
    }

    @Override
    public int getFetchDirection() throws SQLException {
        checkOpen();
        return ResultSet.FETCH_FORWARD;
    }

    @Override
    public int getFetchSize() throws SQLException {
        checkOpen();
        return 0;
    }

    @Override
    public ResultSet getGeneratedKeys() throws SQLException {
        throw SqlErrors.unsupported("generated keys");
    }

    @Override
    public int getMaxFieldSize() throws SQLException {
        checkOpen();
        return 0;
    }

    @Override
    public int getMaxRows() throws SQLException {
        return narrowed(getLargeMaxRows());
    }

    @Override
    public boolean getMoreResults(int current) throws SQLException {
        if (current == KEEP_CURRENT_RESULT || current == CLOSE_ALL_RESULTS) {
            throw SqlErrors.unsupported("several open results of one statement");
        }
        if (current != CLOSE_CURRENT_RESULT) {
            throw SqlErrors.misuse("getMoreResults has no mode " + current);
        }
        return getMoreResults();
    }

    @Override
    public int getResultSetConcurrency() throws SQLException {
        checkOpen();
        return ResultSet.CONCUR_READ_ONLY;
    }

    @Override
    public int getResultSetHoldability() throws SQLException {
        checkOpen();
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public int getResultSetType() throws SQLException {
        checkOpen();
        return ResultSet.TYPE_FORWARD_ONLY;
    }

    @Override
    public int getUpdateCount() throws SQLException {
        return narrowed(getLargeUpdateCount());
    }

    @Override
    public @Nullable SQLWarning getWarnings() throws SQLException {
        checkOpen();
        return null;
    }

    @Override
    public boolean isPoolable() throws SQLException {
        checkOpen();
        return false;
    }

    @Override
    public void setCursorName(String name) throws SQLException {
        throw SqlErrors.unsupported("named cursors");
    }

    @Override
    public void setEscapeProcessing(boolean enable) throws SQLException {
        checkOpen();
    }

    @Override
    public void setFetchDirection(int direction) throws SQLException {
        checkOpen();
        if (direction != ResultSet.FETCH_FORWARD) {
            throw SqlErrors.unsupported("scrolling");
        }
    }

    @Override
    public void setFetchSize(int rows) throws SQLException { // Rows come in blocks, whatever the hint.
        checkedLimit(rows);
    }

    @Override
    public void setMaxFieldSize(int bytes) throws SQLException {
        checkOpen();
        if (bytes != 0) {
            throw SqlErrors.unsupported("cutting values short");
        }
    }

    @Override
    public void setMaxRows(int rows) throws SQLException {
        setLargeMaxRows(rows);
    }

    @Override
    public void setPoolable(boolean poolable) throws SQLException {
        checkOpen();
    }

    static int narrowed(long count) {
        return (int) Math.min(Integer.MAX_VALUE, count);
    }

    final long checkedLimit(long limit) throws SQLException {
        checkOpen();
        SqlErrors.checkLimit(limit);
        return limit;
    }

    final void checkOpen() throws SQLException {
        if (isClosed()) {
            throw SqlErrors.misuse("The statement is closed");
        }
    }
}
