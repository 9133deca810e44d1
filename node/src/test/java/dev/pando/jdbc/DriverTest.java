package dev.pando.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.pando.Pando;
import dev.pando.core.internal.text.Quoting;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.JDBCType;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.core.DataClassRowMapper;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcTemplate;

class DriverTest {
    @TempDir
    Path directory;

    record Order(long id, String item, BigDecimal price, LocalDate day) {}

    @Test
    void worksUnderHikariAndSpring() {
        try (HikariDataSource pool = new HikariDataSource()) {
            pool.setJdbcUrl("jdbc:pando:" + directory);
            JdbcTemplate jdbc = new JdbcTemplate(pool);
            jdbc.execute(
                    "CREATE TABLE orders (id UInt64, item Nullable(String), price Decimal(9, 2), day Date) ENGINE = MergeTree ORDER BY id");
            LocalDate day = LocalDate.of(2025, 1, 2);

            assertThat(jdbc.update("INSERT INTO orders VALUES (?, ?, ?, ?)", 1, "it's?", new BigDecimal("1.50"), day))
                    .isOne();
            assertThat(jdbc.batchUpdate(
                            "INSERT INTO orders VALUES (?, ?, ?, ?)",
                            List.of(
                                    new Object[] {2, null, 2.25, java.sql.Date.valueOf(day)},
                                    new Object[] {3, "c", 3, "2025-01-03"})))
                    .containsExactly(1, 1);

            assertThat(new NamedParameterJdbcTemplate(jdbc)
                            .query(
                                    "SELECT * FROM orders WHERE id IN (:ids) AND day = :day ORDER BY id",
                                    Map.of("ids", List.of(1, 2, 3), "day", day),
                                    new DataClassRowMapper<>(Order.class)))
                    .containsExactly(
                            new Order(1, "it's?", new BigDecimal("1.50"), day),
                            new Order(2, null, new BigDecimal("2.25"), day));
            assertThat(jdbc.queryForObject("SELECT count() FROM system.parts WHERE level = 0", Integer.class))
                    .isEqualTo(2);
            assertThatThrownBy(() -> jdbc.queryForList("SELECT * FROM missing"))
                    .isInstanceOf(BadSqlGrammarException.class);
        }
        Pando.open(directory).close();
    }

    @Test
    void connectionsShareANodeAndNotASession() throws SQLException {
        try (Connection first = DriverManager.getConnection("jdbc:pando:" + directory)) {
            first.createStatement().execute("CREATE DATABASE shop");
            try (Connection second = DriverManager.getConnection(
                    "jdbc:pando:" + directory + "/.?database=shop&max_threads=1", "someone", "secret")) {
                assertThat(List.of(first.getSchema(), second.getSchema())).containsExactly("default", "shop");
                assertThat(second.unwrap(Pando.class)
                                .query("SELECT getSetting('max_threads')")
                                .toList())
                        .hasToString("[[1]]");
            }
            assertThatThrownBy(() -> DriverManager.getConnection("jdbc:pando:" + directory + "?max_thread=1"))
                    .hasMessageContaining("Did you mean");
            assertThatThrownBy(() -> Pando.open(directory)).hasMessageContaining("in use");
            assertThatThrownBy(() -> first.setAutoCommit(false)).isInstanceOf(SQLFeatureNotSupportedException.class);
        }
        Pando.open(directory).close();
    }

    @Test
    void aTemporaryDatabaseGoesWithItsConnection() throws SQLException {
        Path table;
        try (Connection connection = DriverManager.getConnection("jdbc:pando:");
                Statement statement = connection.createStatement()) {
            assertThatThrownBy(() -> statement.executeQuery("CREATE TABLE t (k UInt8) ORDER BY k"))
                    .hasMessageContaining("returns no rows");
            statement.execute("CREATE TABLE t (k UInt8) ORDER BY k");
            table = Path.of(column(
                            statement.executeQuery(
                                    "SELECT data_paths[1] AS path FROM system.tables WHERE database != 'system'"),
                            "PATH")
                    .get(0));
            assertThat(table).exists();
        }
        assertThat(table.getParent().getParent()).doesNotExist();
    }

    @Test
    void valuesAreNeverTruncated() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:pando:");
                PreparedStatement query = connection.prepareStatement(
                        "SELECT toUInt64(-1), 300, ?, CAST(NULL AS Nullable(Int8)), [1, 2], unhex('FF00'), 1.5, 1 ? 'a' : ?, 1e300")) {
            Timestamp time = Timestamp.from(Instant.parse("2025-01-02T03:04:05.678Z"));
            query.setTimestamp(1, time);
            assertThatThrownBy(query::execute).hasMessageContaining("Parameter 2 has no value");
            query.setString(2, "b");
            ResultSet row = query.executeQuery();
            assertThat(row.next()).isTrue();

            assertThat(row.getObject(1)).hasToString("18446744073709551615");
            assertThatThrownBy(() -> row.getLong(1)).isInstanceOf(SQLDataException.class);
            assertThatThrownBy(() -> row.getByte(2)).isInstanceOf(SQLDataException.class);
            assertThatThrownBy(() -> row.getInt(7)).isInstanceOf(SQLDataException.class);
            assertThatThrownBy(() -> row.getFloat(9)).isInstanceOf(SQLDataException.class);
            assertThat(row.getFloat(7)).isEqualTo(1.5f);
            assertThat(row.getObject(3)).isEqualTo(time);
            assertThat(row.getObject(3, Instant.class)).isEqualTo(time.toInstant());
            assertThat(row.getInt(4)).isZero();
            assertThat(row.wasNull()).isTrue();
            assertThat((Integer[]) row.getArray(5).getArray()).containsExactly(1, 2);
            assertThat(row.getBytes(6)).containsExactly(-1, 0);
            assertThat(row.getMetaData().getColumnType(1)).isEqualTo(JDBCType.NUMERIC.getVendorTypeNumber());
            assertThat(row.next()).isFalse();
        }
    }

    @Test
    void aBatchIsAllThereOrAbsent() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:pando:");
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE t (k UInt8, CONSTRAINT small CHECK k < 10) ORDER BY k");
            PreparedStatement insert = connection.prepareStatement("INSERT INTO t (k) VALUES (?)");
            add(insert, 1, 10);
            assertThatThrownBy(insert::executeBatch)
                    .isInstanceOfSatisfying(
                            BatchUpdateException.class,
                            e -> assertThat(e.getUpdateCounts()).isEmpty());
            add(insert, 2);
            insert.clearBatch();
            add(insert, 3, 4);
            assertThat(insert.executeBatch()).containsExactly(1, 1);
            add(insert, 5);
            insert.close();
            PreparedStatement computed = connection.prepareStatement("INSERT INTO t VALUES (? + 1), (length('?'))");
            add(computed, 6);
            assertThat(computed.executeBatch()).containsExactly(2);

            assertThat(column(statement.executeQuery("SELECT k FROM t ORDER BY k"), "k"))
                    .containsExactly("1", "3", "4", "7");
        }
    }

    @Test
    void aBatchThatLostItsRowsIsNeverReportedAsWritten() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:pando:?max_insert_block_size=1000");
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE t (k UInt8, CONSTRAINT small CHECK k < 10) ORDER BY k");
            PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?)");
            add(insert, 10);
            assertThatThrownBy(() -> add(insert, new int[100_000])).hasMessageContaining("The whole batch is dropped");
            assertThatThrownBy(() -> add(insert, 1)).hasMessageContaining("small");
            assertThatThrownBy(insert::executeBatch)
                    .isInstanceOfSatisfying(
                            BatchUpdateException.class,
                            e -> assertThat(e.getUpdateCounts()).isEmpty());

            add(insert, 2);
            assertThatThrownBy(() -> add(insert, 256)).hasMessageContaining("The row is dropped");
            add(insert, 3);
            assertThat(insert.executeBatch()).containsExactly(1, 1);
            assertThat(column(statement.executeQuery("SELECT k FROM t ORDER BY k"), "k"))
                    .containsExactly("2", "3");
        }
    }

    @Test
    void aRefusedInsertWritesNothing() throws SQLException, IOException {
        Path file = Files.writeString(directory.resolve("rows.csv"), "1\n");
        try (Connection connection = DriverManager.getConnection("jdbc:pando:");
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE t (k UInt8) ORDER BY k");
            assertThatThrownBy(() -> statement.executeQuery(
                            "INSERT INTO t FROM INFILE " + Quoting.string(file.toString()) + " FORMAT CSV"))
                    .hasMessageContaining("returns no rows");
            statement.execute("SET readonly = 1");
            PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?)");
            assertThatThrownBy(() -> add(insert, 2)).hasMessageContaining("READONLY");
            assertThat(insert.executeBatch()).isEmpty();
            assertThat(column(statement.executeQuery("SELECT k FROM t"), "k")).isEmpty();
        }
    }

    @Test
    void aBatchKeepsTheValuesThatWereSet() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:pando:");
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE t (a Array(Int32), m Map(String, DateTime('UTC')), k UInt8) ORDER BY a");
            PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?, 0)");
            int[] numbers = new int[1];
            Map<String, Timestamp> times = new HashMap<>();
            for (int row = 1; row <= 2; row++) {
                numbers[0] = row;
                times.put("at", Timestamp.from(Instant.ofEpochSecond(row)));
                insert.setObject(1, numbers);
                insert.setObject(2, times);
                insert.addBatch();
            }
            insert.executeBatch();
            assertThat(column(statement.executeQuery("SELECT (a, m['at']) AS pair FROM t ORDER BY a"), "pair"))
                    .containsExactly("([1],'1970-01-01 00:00:01')", "([2],'1970-01-01 00:00:02')");
        }
    }

    @Test
    void aStatementIsLimitedAndCancelled() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:pando:");
                Statement statement = connection.createStatement()) {
            statement.setMaxRows(2);
            assertThat(column(statement.executeQuery("SELECT number FROM system.numbers"), "number"))
                    .containsExactly("0", "1");
            ResultSet cancelled = statement.executeQuery("SELECT count() FROM system.numbers");
            statement.cancel();
            assertThatThrownBy(cancelled::next).hasMessageContaining("QUERY_WAS_CANCELLED");
            statement.setQueryTimeout(1);
            assertThatThrownBy(() -> statement
                            .executeQuery("SELECT count() FROM system.numbers")
                            .next())
                    .isInstanceOf(SQLTimeoutException.class);
        }
    }

    @Test
    void metadataListsTablesAndColumns() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:pando:");
                Statement statement = connection.createStatement()) {
            statement.execute(
                    "CREATE TABLE t (k UInt32, price Nullable(Decimal(9, 2)), e Enum8('it''s' = 1)) ORDER BY k");
            statement.execute("CREATE VIEW v AS SELECT k FROM t");
            DatabaseMetaData facts = connection.getMetaData();

            assertThat(column(facts.getSchemas(), "TABLE_SCHEM")).containsExactly("default", "system");
            assertThat(column(facts.getTables(null, "def%", null, null), "TABLE_NAME"))
                    .containsExactly("t", "v");
            assertThat(column(facts.getTables(null, null, "%", new String[] {"VIEW"}), "TABLE_NAME"))
                    .containsExactly("v");
            assertThat(column(facts.getColumns(null, null, "t", null), "DATA_TYPE"))
                    .containsExactly("-5", "3", "12");
            assertThat(column(facts.getColumns(null, null, "t", null), "IS_NULLABLE"))
                    .containsExactly("NO", "YES", "NO");
            assertThat(column(facts.getTypeInfo(), "TYPE_NAME")).contains("UInt64", "Decimal");
            assertThat(column(facts.getImportedKeys(null, null, "t"), "FKTABLE_NAME"))
                    .isEmpty();
        }
    }

    private static void add(PreparedStatement insert, int... keys) throws SQLException {
        for (int key : keys) {
            insert.setInt(1, key);
            insert.addBatch();
        }
    }

    private static List<String> column(ResultSet rows, String label) throws SQLException {
        List<String> values = new ArrayList<>();
        while (rows.next()) {
            values.add(rows.getString(label));
        }
        return values;
    }
}
