package dev.pando.internal.jdbc;

import dev.pando.core.type.Field;
import java.sql.JDBCType;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;

/** The columns of a result, numbered from 1. */
record JdbcResultSetMetaData(List<Field> columns) implements ResultSetMetaData, Unwrappable {
    private static final int USUAL_DISPLAY_SIZE = 80;

    @Override
    public int getColumnCount() {
        return columns.size();
    }

    @Override
    public String getColumnName(int column) throws SQLException {
        return field(column).name();
    }

    @Override
    public String getColumnLabel(int column) throws SQLException {
        return getColumnName(column);
    }

    @Override
    public int getColumnType(int column) throws SQLException {
        return JdbcTypes.of(field(column).type()).getVendorTypeNumber();
    }

    @Override
    public String getColumnTypeName(int column) throws SQLException {
        return field(column).type().toString();
    }

    @Override
    public String getColumnClassName(int column) throws SQLException {
        return JdbcTypes.classOf(field(column).type()).getName();
    }

    @Override
    public int isNullable(int column) throws SQLException {
        return field(column).type().isNullable() ? columnNullable : columnNoNulls;
    }

    @Override
    public boolean isSigned(int column) throws SQLException {
        return JdbcTypes.isSigned(field(column).type());
    }

    @Override
    public int getPrecision(int column) throws SQLException {
        return JdbcTypes.precision(field(column).type());
    }

    @Override
    public int getScale(int column) throws SQLException {
        return JdbcTypes.scale(field(column).type());
    }

    /** Leaves room for a sign and a point. */
    @Override
    public int getColumnDisplaySize(int column) throws SQLException {
        return getPrecision(column) == 0 ? USUAL_DISPLAY_SIZE : getPrecision(column) + 2;
    }

    @Override
    public boolean isCaseSensitive(int column) throws SQLException {
        return JdbcTypes.of(field(column).type()) == JDBCType.VARCHAR;
    }

    @Override
    public boolean isAutoIncrement(int column) {
        return false;
    }

    @Override
    public boolean isSearchable(int column) {
        return true;
    }

    @Override
    public boolean isCurrency(int column) {
        return false;
    }

    @Override
    public String getSchemaName(int column) {
        return "";
    }

    @Override
    public String getTableName(int column) {
        return "";
    }

    @Override
    public String getCatalogName(int column) {
        return "";
    }

    @Override
    public boolean isReadOnly(int column) {
        return true;
    }

    @Override
    public boolean isWritable(int column) {
        return false;
    }

    @Override
    public boolean isDefinitelyWritable(int column) {
        return false;
    }

    Field field(int column) throws SQLException {
        if (column < 1 || column > columns.size()) {
            throw new SQLException(
                    "The result has %d columns, and so none numbered %d".formatted(columns.size(), column), "07009");
        }
        return columns.get(column - 1);
    }
}
