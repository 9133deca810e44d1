package dev.pando.internal.jdbc;

import static java.util.Objects.requireNonNull;

import dev.pando.Pando;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.DataType;
import dev.pando.query.internal.analyzer.TypeResolver;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists what a node has, by queries over its system tables. A database is a schema, and there are no catalogs. */
final class JdbcDatabaseMetaData extends Capabilities {
    private static final String NO_TEXT = "CAST(NULL AS Nullable(String))";
    private static final String NO_NUMBER = "CAST(NULL AS Nullable(Int32))";

    private static final List<String> TYPES = List.of(
            "Bool",
            "Int8",
            "UInt8",
            "Int16",
            "UInt16",
            "Int32",
            "UInt32",
            "Int64",
            "UInt64",
            "Float32",
            "Float64",
            "Decimal(38, 0)",
            "String",
            "Date",
            "Date32",
            "DateTime",
            "DateTime64(9)",
            "UUID",
            "IPv4",
            "IPv6");

    private final JdbcConnection connection;

    JdbcDatabaseMetaData(JdbcConnection connection) {
        this.connection = connection;
    }

    @Override
    public Connection getConnection() {
        return connection;
    }

    @Override
    public String getURL() {
        return connection.url();
    }

    @Override
    public ResultSet getSchemas() throws SQLException {
        return getSchemas(null, null);
    }

    @Override
    public ResultSet getSchemas(@Nullable String catalog, @Nullable String schemaPattern) throws SQLException {
        return query(
                "SELECT name AS TABLE_SCHEM, " + NO_TEXT
                        + " AS TABLE_CATALOG FROM system.databases WHERE name LIKE ? ORDER BY name",
                schemas(catalog, schemaPattern));
    }

    @Override
    public ResultSet getTableTypes() throws SQLException {
        return query("SELECT arrayJoin(['SYSTEM TABLE', 'TABLE', 'VIEW']) AS TABLE_TYPE");
    }

    @Override
    public ResultSet getTables(
            @Nullable String catalog,
            @Nullable String schemaPattern,
            @Nullable String tablePattern,
            String @Nullable [] types)
            throws SQLException {
        return query(
                "SELECT " + NO_TEXT
                        + " AS TABLE_CAT, database AS TABLE_SCHEM, name AS TABLE_NAME, multiIf(database = 'system', 'SYSTEM TABLE', engine LIKE '%View', 'VIEW', 'TABLE') AS TABLE_TYPE, comment AS REMARKS, "
                        + nulls("TYPE_CAT TYPE_SCHEM TYPE_NAME SELF_REFERENCING_COL_NAME REF_GENERATION")
                        + " FROM system.tables WHERE database LIKE ? AND name LIKE ? AND has(?, TABLE_TYPE) ORDER BY TABLE_TYPE, database, name",
                schemas(catalog, schemaPattern),
                pattern(tablePattern),
                types == null ? List.of("SYSTEM TABLE", "TABLE", "VIEW") : List.of(types));
    }

    @Override
    public ResultSet getColumns(
            @Nullable String catalog,
            @Nullable String schemaPattern,
            @Nullable String tablePattern,
            @Nullable String columnPattern)
            throws SQLException {
        Pando session = connection.session();
        List<String> used =
                SqlErrors.call(() -> session.query("SELECT DISTINCT type FROM system.columns").toList().stream()
                        .map(row -> String.valueOf(row.get(0)))
                        .toList());
        return query(
                "SELECT " + NO_TEXT
                        + " AS TABLE_CAT, database AS TABLE_SCHEM, table AS TABLE_NAME, name AS COLUMN_NAME, code AS DATA_TYPE, type AS TYPE_NAME, nullIf(digits, 0) AS COLUMN_SIZE, "
                        + NO_NUMBER
                        + " AS BUFFER_LENGTH, scale AS DECIMAL_DIGITS, 10 AS NUM_PREC_RADIX, optional AS NULLABLE, comment AS REMARKS, nullIf(default_expression, '') AS COLUMN_DEF, "
                        + nulls("SQL_DATA_TYPE:Int32 SQL_DATETIME_SUB:Int32 CHAR_OCTET_LENGTH:Int32")
                        + ", toInt32(position) AS ORDINAL_POSITION, if(optional, 'YES', 'NO') AS IS_NULLABLE, "
                        + nulls("SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE SOURCE_DATA_TYPE:Int16")
                        + ", 'NO' AS IS_AUTOINCREMENT, if(default_kind IN ('MATERIALIZED', 'ALIAS'), 'YES', 'NO') AS IS_GENERATEDCOLUMN"
                        + " FROM system.columns JOIN " + typeFacts(used.isEmpty() ? TYPES : used)
                        + " AS facts USING type WHERE database LIKE ? AND table LIKE ? AND name LIKE ? ORDER BY database, table, position",
                schemas(catalog, schemaPattern),
                pattern(tablePattern),
                pattern(columnPattern));
    }

    @Override
    public ResultSet getTypeInfo() throws SQLException {
        return query("SELECT splitByChar('(', type)[1] AS TYPE_NAME, code AS DATA_TYPE, digits AS `PRECISION`, "
                + nulls("LITERAL_PREFIX LITERAL_SUFFIX CREATE_PARAMS")
                + ", 1 AS NULLABLE, type = 'String' AS CASE_SENSITIVE, 3 AS SEARCHABLE, type LIKE 'UInt%' AS UNSIGNED_ATTRIBUTE, false AS FIXED_PREC_SCALE, false AS AUTO_INCREMENT, "
                + nulls("LOCAL_TYPE_NAME")
                + ", 0 AS MINIMUM_SCALE, if(type LIKE 'Decimal%', digits, scale) AS MAXIMUM_SCALE, "
                + nulls("SQL_DATA_TYPE:Int32 SQL_DATETIME_SUB:Int32")
                + ", 10 AS NUM_PREC_RADIX FROM " + typeFacts(TYPES) + " ORDER BY code, type");
    }

    /** Lists none, since a MergeTree's primary key is not unique, which is what tools take one to be. */
    @Override
    public ResultSet getPrimaryKeys(@Nullable String catalog, @Nullable String schema, String table)
            throws SQLException {
        return none("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME KEY_SEQ:Int16 PK_NAME");
    }

    @Override
    ResultSet none(String columns) throws SQLException {
        return query("SELECT " + nulls(columns) + " WHERE 0");
    }

    private static String typeFacts(List<String> names) throws SQLException {
        return SqlErrors.call(() -> names.stream()
                .map(name -> {
                    DataType type = TypeResolver.resolve(name);
                    return "(" + Quoting.string(name) + ", "
                            + JdbcTypes.of(type).getVendorTypeNumber() + ", " + JdbcTypes.precision(type) + ", "
                            + JdbcTypes.scale(type) + ", " + (type.isNullable() ? 1 : 0) + ")";
                })
                .collect(Collectors.joining(
                        ", ", "values('type String, code Int32, digits Int32, scale Int32, optional Int32', ", ")")));
    }

    /** Takes names with spaces between them. One that is no String has its type after a colon. */
    private static String nulls(String columns) {
        return Stream.of(columns.split(" ", -1))
                .map(column -> column.split(":", -1))
                .map(parts -> "CAST(NULL AS Nullable(%s)) AS `%s`"
                        .formatted(parts.length > 1 ? parts[1] : "String", parts[0]))
                .collect(Collectors.joining(", "));
    }

    /** No schema is in a catalog, and no schema has the empty name. */
    private static String schemas(@Nullable String catalog, @Nullable String schemaPattern) {
        return catalog == null || catalog.isEmpty() ? pattern(schemaPattern) : "";
    }

    private static String pattern(@Nullable String given) {
        return given == null ? "%" : given;
    }

    private ResultSet query(String sql, Object... parameters) throws SQLException {
        JdbcStatement statement = connection.createStatement();
        statement.closeOnCompletion();
        statement.run(new JdbcStatement.Command(sql, Arrays.asList(parameters)));
        return requireNonNull(statement.getResultSet());
    }
}
