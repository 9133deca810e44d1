package dev.pando.internal.jdbc;

import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Calendar;
import org.jspecify.annotations.Nullable;

/** The setters of a prepared statement. The column or the expression that takes a value decides its type. */
abstract class ParameterSetters extends JdbcStatement implements PreparedStatement {
    ParameterSetters(JdbcConnection connection) {
        super(connection);
    }

    abstract ParameterValues values() throws SQLException;

    @Override
    public void clearParameters() throws SQLException {
        values().clear();
    }

    @Override
    public void setArray(int index, @Nullable Array value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setAsciiStream(int index, InputStream value) throws SQLException {
        throw SqlErrors.unsupported("setAsciiStream; use setString or setBytes");
    }

    @Override
    public void setAsciiStream(int index, InputStream value, int length) throws SQLException {
        throw SqlErrors.unsupported("setAsciiStream; use setString or setBytes");
    }

    @Override
    public void setAsciiStream(int index, InputStream value, long length) throws SQLException {
        throw SqlErrors.unsupported("setAsciiStream; use setString or setBytes");
    }

    @Override
    public void setBigDecimal(int index, @Nullable BigDecimal value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setBinaryStream(int index, InputStream value) throws SQLException {
        throw SqlErrors.unsupported("setBinaryStream; use setString or setBytes");
    }

    @Override
    public void setBinaryStream(int index, InputStream value, int length) throws SQLException {
        throw SqlErrors.unsupported("setBinaryStream; use setString or setBytes");
    }

    @Override
    public void setBinaryStream(int index, InputStream value, long length) throws SQLException {
        throw SqlErrors.unsupported("setBinaryStream; use setString or setBytes");
    }

    @Override
    public void setBlob(int index, Blob value) throws SQLException {
        throw SqlErrors.unsupported("setBlob; use setString or setBytes");
    }

    @Override
    public void setBlob(int index, InputStream value) throws SQLException {
        throw SqlErrors.unsupported("setBlob; use setString or setBytes");
    }

    @Override
    public void setBlob(int index, InputStream value, long length) throws SQLException {
        throw SqlErrors.unsupported("setBlob; use setString or setBytes");
    }

    @Override
    public void setBoolean(int index, boolean value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setByte(int index, byte value) throws SQLException {
        values().setLong(index, value);
    }

    @Override
    public void setBytes(int index, byte @Nullable [] value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setCharacterStream(int index, Reader value) throws SQLException {
        throw SqlErrors.unsupported("setCharacterStream; use setString or setBytes");
    }

    @Override
    public void setCharacterStream(int index, Reader value, int length) throws SQLException {
        throw SqlErrors.unsupported("setCharacterStream; use setString or setBytes");
    }

    @Override
    public void setCharacterStream(int index, Reader value, long length) throws SQLException {
        throw SqlErrors.unsupported("setCharacterStream; use setString or setBytes");
    }

    @Override
    public void setClob(int index, Clob value) throws SQLException {
        throw SqlErrors.unsupported("setClob; use setString or setBytes");
    }

    @Override
    public void setClob(int index, Reader value) throws SQLException {
        throw SqlErrors.unsupported("setClob; use setString or setBytes");
    }

    @Override
    public void setClob(int index, Reader value, long length) throws SQLException {
        throw SqlErrors.unsupported("setClob; use setString or setBytes");
    }

    @Override
    public void setDate(int index, @Nullable Date value) throws SQLException {
        setObject(index, value);
    }

    @SuppressWarnings("JavaUtilDate") // The signature has one.
    @Override
    public void setDate(int index, @Nullable Date value, @Nullable Calendar calendar) throws SQLException {
        setObject(
                index,
                value == null || calendar == null
                        ? value
                        : LocalDate.ofInstant(
                                Instant.ofEpochMilli(value.getTime()),
                                calendar.getTimeZone().toZoneId()));
    }

    @Override
    public void setDouble(int index, double value) throws SQLException {
        values().setDouble(index, value);
    }

    @Override
    public void setFloat(int index, float value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setInt(int index, int value) throws SQLException {
        values().setLong(index, value);
    }

    @Override
    public void setLong(int index, long value) throws SQLException {
        values().setLong(index, value);
    }

    @Override
    public void setNCharacterStream(int index, Reader value) throws SQLException {
        throw SqlErrors.unsupported("setNCharacterStream; use setString or setBytes");
    }

    @Override
    public void setNCharacterStream(int index, Reader value, long length) throws SQLException {
        throw SqlErrors.unsupported("setNCharacterStream; use setString or setBytes");
    }

    @Override
    public void setNClob(int index, Reader value) throws SQLException {
        throw SqlErrors.unsupported("setNClob; use setString or setBytes");
    }

    @Override
    public void setNClob(int index, NClob value) throws SQLException {
        throw SqlErrors.unsupported("setNClob; use setString or setBytes");
    }

    @Override
    public void setNClob(int index, Reader value, long length) throws SQLException {
        throw SqlErrors.unsupported("setNClob; use setString or setBytes");
    }

    @Override
    public void setNString(int index, @Nullable String value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setNull(int index, int sqlType) throws SQLException {
        setObject(index, null);
    }

    @Override
    public void setNull(int index, int sqlType, String typeName) throws SQLException {
        setObject(index, null);
    }

    @Override
    public void setObject(int index, @Nullable Object value) throws SQLException {
        values().setObject(index, value);
    }

    @Override
    public void setObject(int index, @Nullable Object value, int sqlType) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setObject(int index, @Nullable Object value, int sqlType, int scale) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setObject(int index, @Nullable Object value, SQLType sqlType) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setObject(int index, @Nullable Object value, SQLType sqlType, int scale) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setRef(int index, Ref value) throws SQLException {
        throw SqlErrors.unsupported("setRef; use setString or setBytes");
    }

    @Override
    public void setRowId(int index, RowId value) throws SQLException {
        throw SqlErrors.unsupported("setRowId; use setString or setBytes");
    }

    @Override
    public void setSQLXML(int index, SQLXML value) throws SQLException {
        throw SqlErrors.unsupported("setSQLXML; use setString or setBytes");
    }

    @Override
    public void setShort(int index, short value) throws SQLException {
        values().setLong(index, value);
    }

    @Override
    public void setString(int index, @Nullable String value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setTime(int index, @Nullable Time value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setTime(int index, @Nullable Time value, @Nullable Calendar calendar) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setTimestamp(int index, @Nullable Timestamp value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setTimestamp(int index, @Nullable Timestamp value, @Nullable Calendar calendar) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setURL(int index, URL value) throws SQLException {
        throw SqlErrors.unsupported("setURL; use setString or setBytes");
    }

    @Deprecated
    @Override
    public void setUnicodeStream(int index, InputStream value, int length) throws SQLException {
        throw SqlErrors.unsupported("setUnicodeStream; use setString or setBytes");
    }
}
