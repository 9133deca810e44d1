package dev.pando.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.Pando;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.List;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the Javadoc of {@code java.sql} demands of every driver. */
class JdbcRulesTest {
    private Connection connection;
    private Statement statement;

    @BeforeEach
    void connect() throws SQLException {
        connection = DriverManager.getConnection("jdbc:pando:");
        statement = connection.createStatement();
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
    }

    @Test
    void closedObjectsRefuseEveryCall() throws Exception {
        ResultSet rows = statement.executeQuery("SELECT 1");
        PreparedStatement prepared = connection.prepareStatement("SELECT ?");
        connection.close();

        assertThat(answering(ResultSet.class, rows)).isEmpty();
        assertThat(answering(Statement.class, statement)).isEmpty();
        assertThat(answering(PreparedStatement.class, prepared)).isEmpty();
        assertThat(answering(Connection.class, connection)).isEmpty();
        assertThat(connection.isValid(0)).isFalse();
    }

    @Test
    void badArgumentsAreSqlExceptions() throws SQLException {
        ResultSet rows = statement.executeQuery("SELECT [1, 2]");
        rows.next();

        assertThatThrownBy(() -> rows.getArray(1).getArray(0, 1)).isInstanceOf(SQLException.class);
        assertThatThrownBy(() -> rows.getObject(1, (Class<?>) null)).isInstanceOf(SQLException.class);
        assertThatThrownBy(() -> rows.setFetchSize(-1)).isInstanceOf(SQLException.class);
        assertThatThrownBy(() -> connection.isValid(-1)).isInstanceOf(SQLException.class);
        assertThatThrownBy(() -> statement.executeQuery(null)).isInstanceOf(SQLException.class);
        assertThatThrownBy(() -> statement.getMoreResults(0)).isInstanceOf(SQLException.class);
        assertThatThrownBy(() -> statement.getMoreResults(Statement.KEEP_CURRENT_RESULT))
                .isInstanceOf(SQLFeatureNotSupportedException.class);
        assertThat(rows.isClosed()).isFalse();
    }

    @Test
    void aQueryIsNoUpdate() throws SQLException {
        statement.execute("CREATE TABLE t (k UInt8) ORDER BY k");
        assertThat(statement.executeLargeUpdate("INSERT INTO t VALUES (1)", Statement.NO_GENERATED_KEYS))
                .isOne();
        assertThatThrownBy(() -> statement.executeUpdate("SELECT 1")).hasMessageContaining("use executeQuery");

        statement.addBatch("INSERT INTO t VALUES (2)");
        statement.addBatch("SHOW TABLES");
        assertThatThrownBy(statement::executeBatch)
                .isInstanceOfSatisfying(
                        BatchUpdateException.class,
                        e -> assertThat(e.getUpdateCounts()).containsExactly(1));
    }

    @Test
    void aBatchStoresWhatASingleExecutionDoes() throws SQLException {
        statement.execute("SET session_timezone = 'Asia/Tokyo'");
        statement.execute(
                "CREATE TABLE t (f Float64, n Decimal(9, 2), d Date, a String, b String, c String, e String) ORDER BY f");
        Instant midnight = Instant.parse("2025-01-01T15:00:00Z");
        List<Object> values = List.of(
                true,
                true,
                midnight,
                midnight,
                midnight.plusMillis(5),
                midnight.plusNanos(50),
                LocalDateTime.of(2025, 1, 2, 3, 4));
        PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?, ?, ?, ?, ?, ?)");
        for (int at = 0; at < values.size(); at++) {
            insert.setObject(at + 1, values.get(at));
        }
        insert.execute();
        insert.addBatch();
        insert.executeBatch();

        List<?> rows = connection.unwrap(Pando.class).query("SELECT * FROM t").toList();
        assertThat(rows.get(1)).isEqualTo(rows.get(0));
        insert.setObject(3, midnight.plusSeconds(1));
        assertThatThrownBy(insert::addBatch).as("a batch cuts no value short").isInstanceOf(SQLDataException.class);
    }

    @Test
    void aBatchSpellsASkippedTimeAndOneBefore1970AsASingleExecutionDoes() throws SQLException {
        statement.execute("SET session_timezone = 'Europe/Berlin'");
        statement.execute("CREATE TABLE t (skipped String, early String) ORDER BY tuple()");
        PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?)");
        insert.setObject(1, LocalDateTime.of(2025, 3, 30, 2, 30));
        insert.setObject(2, Instant.parse("1969-12-31T22:59:59Z"));
        insert.execute();
        insert.addBatch();
        insert.executeBatch();

        assertThat(connection.unwrap(Pando.class).query("SELECT * FROM t").toList())
                .hasSize(2)
                .containsOnly(List.of("2025-03-30 02:30:00", "1969-12-31 23:59:59.000000"));
    }

    @Test
    void aDateStartsAtMidnightOfTheCalendar() throws SQLException {
        ResultSet rows = statement.executeQuery("SELECT toDate('2025-01-02')");
        rows.next();

        assertThat(rows.getTimestamp(1, Calendar.getInstance(TimeZone.getTimeZone("Asia/Tokyo")))
                        .toInstant())
                .isEqualTo("2025-01-01T15:00:00Z");
    }

    @Test
    void metadataHasNoCatalogAndTypesItsNumbers() throws SQLException {
        statement.execute("CREATE TABLE t (k UInt8) ORDER BY k");
        DatabaseMetaData facts = connection.getMetaData();

        assertThat(facts.getTables("", null, "t", null).next()).isTrue();
        assertThat(facts.getTables("other", null, "t", null).next()).isFalse();
        assertThat(facts.getColumns("other", null, "t", null).next()).isFalse();
        assertThat(facts.getSchemas("other", null).next()).isFalse();
        ResultSet columns = facts.getColumns(null, null, "t", null);
        assertThat(columns.getMetaData().getColumnType(columns.findColumn("CHAR_OCTET_LENGTH")))
                .isEqualTo(Types.INTEGER);
    }

    @Test
    void emptyMetadataResultsHaveAllTheirColumns() throws Exception {
        DatabaseMetaData facts = connection.getMetaData();
        List<ResultSet> results = List.of(
                facts.getAttributes(null, null, null, null),
                facts.getBestRowIdentifier(null, null, "t", 0, true),
                facts.getColumnPrivileges(null, null, "t", null),
                facts.getFunctionColumns(null, null, null, null),
                facts.getFunctions(null, null, null),
                facts.getImportedKeys(null, null, "t"),
                facts.getIndexInfo(null, null, "t", false, true),
                facts.getProcedureColumns(null, null, null, null),
                facts.getProcedures(null, null, null),
                facts.getPseudoColumns(null, null, null, null),
                facts.getSuperTypes(null, null, null),
                facts.getTablePrivileges(null, null, null),
                facts.getUDTs(null, null, null, null),
                facts.getVersionColumns(null, null, "t"));

        assertThat(results)
                .extracting(result -> result.getMetaData().getColumnCount())
                .containsExactly(21, 8, 8, 17, 6, 14, 13, 20, 9, 12, 6, 7, 7, 8);
    }

    /** Returns the methods that do not throw SQLException, leaving out those that need not. */
    private static List<String> answering(Class<?> type, Object closed) throws IllegalAccessException {
        List<String> answering = new ArrayList<>();
        for (Method method : type.getDeclaredMethods()) {
            if (!Modifier.isAbstract(method.getModifiers())
                    || method.getName().matches("close|abort|isClosed|isValid")) {
                continue;
            }
            Object[] zeroes = Stream.of(method.getParameterTypes())
                    .map(parameter -> java.lang.reflect.Array.get(java.lang.reflect.Array.newInstance(parameter, 1), 0))
                    .toArray();
            try {
                method.invoke(closed, zeroes);
                answering.add(method.toString());
            } catch (InvocationTargetException failure) {
                if (!(failure.getCause() instanceof SQLException)) {
                    answering.add(method + ": " + failure.getCause());
                }
            }
        }
        return answering;
    }
}
