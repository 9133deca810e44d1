package dev.pando.internal.jdbc;

import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.net.URL;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.SQLXML;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Refuses scrolling, and the kinds of value that Pando lacks. */
abstract class ForwardResultSet extends ReadOnlyResultSet {

    @Override
    public boolean absolute(int row) throws SQLException {
        throw SqlErrors.unsupported("absolute, as rows are computed while they are read forwards");
    }

    @Override
    public void afterLast() throws SQLException {
        throw SqlErrors.unsupported("afterLast, as rows are computed while they are read forwards");
    }

    @Override
    public void beforeFirst() throws SQLException {
        throw SqlErrors.unsupported("beforeFirst, as rows are computed while they are read forwards");
    }

    @Override
    public void clearWarnings() throws SQLException {
        checkOpen();
    }

    @Override
    public boolean first() throws SQLException {
        throw SqlErrors.unsupported("first, as rows are computed while they are read forwards");
    }

    @Override
    public InputStream getAsciiStream(int column) throws SQLException {
        throw SqlErrors.unsupported("getAsciiStream");
    }

    @Deprecated
    @Override
    public BigDecimal getBigDecimal(int column, int scale) throws SQLException {
        throw SqlErrors.unsupported("getBigDecimal with these arguments");
    }

    @Override
    public Blob getBlob(int column) throws SQLException {
        throw SqlErrors.unsupported("getBlob");
    }

    @Override
    public Clob getClob(int column) throws SQLException {
        throw SqlErrors.unsupported("getClob");
    }

    @Override
    public int getConcurrency() throws SQLException {
        checkOpen();
        return CONCUR_READ_ONLY;
    }

    @Override
    public String getCursorName() throws SQLException {
        throw SqlErrors.unsupported("getCursorName");
    }

    @Override
    public int getFetchDirection() throws SQLException {
        checkOpen();
        return FETCH_FORWARD;
    }

    @Override
    public int getFetchSize() throws SQLException {
        checkOpen();
        return 0;
    }

    @Override
    public int getHoldability() throws SQLException {
        checkOpen();
        return HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public Reader getNCharacterStream(int column) throws SQLException {
        throw SqlErrors.unsupported("getNCharacterStream");
    }

    @Override
    public NClob getNClob(int column) throws SQLException {
        throw SqlErrors.unsupported("getNClob");
    }

    @Override
    public Object getObject(int column, Map<String, Class<?>> type) throws SQLException {
        throw SqlErrors.unsupported("getObject with these arguments");
    }

    @Override
    public Ref getRef(int column) throws SQLException {
        throw SqlErrors.unsupported("getRef");
    }

    @Override
    public RowId getRowId(int column) throws SQLException {
        throw SqlErrors.unsupported("getRowId");
    }

    @Override
    public SQLXML getSQLXML(int column) throws SQLException {
        throw SqlErrors.unsupported("getSQLXML");
    }

    @Override
    public int getType() throws SQLException {
        checkOpen();
        return TYPE_FORWARD_ONLY;
    }

    @Override
    public URL getURL(int column) throws SQLException {
        throw SqlErrors.unsupported("getURL");
    }

    @Deprecated
    @Override
    public InputStream getUnicodeStream(int column) throws SQLException {
        throw SqlErrors.unsupported("getUnicodeStream");
    }

    @Override
    public @Nullable SQLWarning getWarnings() throws SQLException {
        checkOpen();
        return null;
    }

    @Override
    public boolean isBeforeFirst() throws SQLException {
        throw SqlErrors.unsupported("isBeforeFirst, as rows are computed while they are read forwards");
    }

    @Override
    public boolean isLast() throws SQLException {
        throw SqlErrors.unsupported("isLast, as rows are computed while they are read forwards");
    }

    @Override
    public boolean last() throws SQLException {
        throw SqlErrors.unsupported("last, as rows are computed while they are read forwards");
    }

    @Override
    public boolean previous() throws SQLException {
        throw SqlErrors.unsupported("previous, as rows are computed while they are read forwards");
    }

    @Override
    public boolean relative(int row) throws SQLException {
        throw SqlErrors.unsupported("relative, as rows are computed while they are read forwards");
    }

    @Override
    public boolean rowDeleted() throws SQLException {
        checkOpen();
        return false;
    }

    @Override
    public boolean rowInserted() throws SQLException {
        checkOpen();
        return false;
    }

    @Override
    public boolean rowUpdated() throws SQLException {
        checkOpen();
        return false;
    }

    @Override
    public void setFetchDirection(int direction) throws SQLException {
        checkOpen();
        if (direction != FETCH_FORWARD) {
            throw SqlErrors.unsupported("scrolling");
        }
    }

    /** Rows come in blocks, whatever the hint. */
    @Override
    public void setFetchSize(int rows) throws SQLException {
        checkOpen();
        SqlErrors.checkLimit(rows);
    }

    final void checkOpen() throws SQLException {
        if (isClosed()) {
            throw SqlErrors.misuse("The result set is closed");
        }
    }
}
