package dev.pando.systemtests.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.query.internal.function.hash.CityHash128;
import dev.pando.testkit.Mode;
import dev.pando.testkit.TestCluster;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** ClickHouse's own JDBC driver, with its default settings, against a cluster. */
class ClickHouseDriverTest {
    private static TestCluster cluster;

    /** A type, a literal of it, and what the driver makes of that. */
    private static final String VALUES = """
Bool | true | true
Int8 | -128 | -128
Int16 | -32768 | -32768
Int32 | -2147483648 | -2147483648
Int64 | -9223372036854775808 | -9223372036854775808
UInt8 | 255 | 255
UInt16 | 65535 | 65535
UInt32 | 4294967295 | 4294967295
UInt64 | 18446744073709551615 | 18446744073709551615
Float32 | 1.5 | 1.5
Float64 | -2.25 | -2.25
Decimal(9, 2) | 1234.56 | 1234.56
Decimal(18, 4) | -1.0001 | -1.0001
Decimal(38, 10) | '12345678901234567890.0123456789' | 12345678901234567890.0123456789
String | 'é''\\\\' | é'\\
FixedString(2) | 'ab' | ab
Date | '2026-01-02' | 2026-01-02
Date32 | '1950-01-02' | 1950-01-02
DateTime | '2026-01-02 03:04:05' | 2026-01-02 03:04:05
DateTime64(3, 'Asia/Tokyo') | '2026-01-02 03:04:05.678' | 2026-01-02 03:04:05.678
Enum8('b' = -2, 'a' = 1) | 'b' | b
Enum16('c' = 1000) | 'c' | c
UUID | '01234567-89ab-cdef-0123-456789abcdef' | 01234567-89ab-cdef-0123-456789abcdef
IPv4 | '192.0.2.1' | 192.0.2.1
IPv6 | '2001:db8::1' | 2001:db8:0:0:0:0:0:1
Nullable(Int32) | NULL | null
LowCardinality(Nullable(String)) | 'x' | x
Array(Nullable(UInt8)) | [1, NULL] | [1, NULL]
Tuple(a UInt8, b String) | (1, 'y') | [1, y]
Map(String, UInt8) | map('k', 1) | {k=1}
SimpleAggregateFunction(sum, UInt64) | 3 | 3
""";

    @BeforeAll
    static void start() {
        cluster = TestCluster.builder().mode(Mode.REAL).shards(2).start();
    }

    @AfterAll
    static void stop() {
        cluster.close();
    }

    @Test
    void createsOnClusterInsertsABatchAndReadsItFromAnotherNode() throws SQLException {
        try (Connection writer = connect("s1r1");
                Connection reader = connect("s2r2");
                Statement statement = writer.createStatement()) {
            statement.execute(
                    "CREATE TABLE hits ON CLUSTER test_cluster (id UInt64, url String, at DateTime) ENGINE = ReplicatedMergeTree ORDER BY id");
            statement.execute(
                    "CREATE TABLE all_hits ON CLUSTER test_cluster AS hits ENGINE = Distributed(test_cluster, default, hits, id)");
            try (PreparedStatement insert =
                    writer.prepareStatement("INSERT INTO all_hits (id, url, at) VALUES (?, ?, ?)")) {
                for (int id = 0; id < 5_000; id++) {
                    insert.setLong(1, id);
                    insert.setString(2, "/it's/" + id);
                    insert.setObject(3, LocalDateTime.of(2026, 1, 2, 3, 4, 5));
                    insert.addBatch();
                }
                assertThat(insert.executeBatch()).hasSize(5_000);
            }
            cluster.settle();

            try (PreparedStatement select =
                    reader.prepareStatement("SELECT id, url, at FROM all_hits WHERE id >= ? ORDER BY id")) {
                select.setInt(1, 5);
                assertThat(rows(select.executeQuery(), "id", "url", "at"))
                        .hasSize(4_995)
                        .startsWith("5 /it's/5 2026-01-02 03:04:05")
                        .endsWith("4999 /it's/4999 2026-01-02 03:04:05");
            }
        }
    }

    @Test
    void readsEveryType() throws SQLException {
        List<String[]> columns =
                VALUES.lines().map(line -> line.split(" \\| ", -1)).toList();
        try (Connection connection = connect("s1r1");
                Statement statement = connection.createStatement()) {
            statement.execute(IntStream.range(0, columns.size())
                    .mapToObj(i -> "c" + i + " " + columns.get(i)[0])
                    .collect(
                            Collectors.joining(", ", "CREATE TABLE types (", ") ENGINE = MergeTree ORDER BY tuple()")));
            assertThat(statement.executeUpdate(columns.stream()
                            .map(column -> column[1])
                            .collect(Collectors.joining(", ", "INSERT INTO types VALUES (", ")"))))
                    .isOne();
            try (ResultSet row = statement.executeQuery("SELECT * FROM types")) {
                assertThat(row.next()).isTrue();
                List<String> found = new ArrayList<>();
                for (int i = 1; i <= columns.size(); i++) {
                    found.add(row.getMetaData().getColumnTypeName(i) + " "
                            + (row.getObject(i) instanceof Object[] tuple ? Arrays.toString(tuple) : row.getString(i)));
                }
                assertThat(found)
                        .containsExactlyElementsOf(columns.stream()
                                .map(column -> column[0] + " " + column[2])
                                .toList());
            }
        }
    }

    @Test
    void describesTheDatabase() throws SQLException {
        try (Connection connection = connect("s1r1");
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE shop");
            statement.execute(
                    "CREATE TABLE shop.orders (id UInt64, price Nullable(Decimal(9, 2)) COMMENT 'net') ENGINE = MergeTree ORDER BY id");
            statement.execute("CREATE VIEW shop.ids AS SELECT id FROM shop.orders");
            DatabaseMetaData database = connection.getMetaData();

            assertThat(connection.isValid(5)).isTrue();
            assertThat(database.getDatabaseMajorVersion()).isPositive();
            assertThat(database.getUserName()).isEqualTo("default");
            assertThat(rows(database.getSchemas(), "TABLE_SCHEM")).contains("default", "shop", "system");
            assertThat(rows(database.getTables(null, "shop", "%", null), "TABLE_NAME", "TABLE_TYPE"))
                    .containsExactlyInAnyOrder("orders TABLE", "ids VIEW");
            assertThat(rows(
                            database.getColumns(null, "shop", "orders", "%"),
                            "COLUMN_NAME",
                            "TYPE_NAME",
                            "IS_NULLABLE",
                            "ORDINAL_POSITION"))
                    .containsExactly("id UInt64 NO 1", "price Nullable(Decimal(9, 2)) YES 2");
            assertThat(rows(database.getPrimaryKeys(null, "shop", "orders"), "COLUMN_NAME"))
                    .containsExactly("id");
            assertThat(rows(database.getTypeInfo(), "TYPE_NAME")).contains("UInt64", "String");
            assertThat(rows(database.getFunctions(null, null, "cityHash%"), "FUNCTION_NAME"))
                    .containsExactly("cityHash64");
            assertThat(rows(database.getTableTypes(), "TABLE_TYPE")).contains("TABLE", "VIEW");
        }
    }

    @Test
    void reportsErrorsBeforeRowsAndAfterThem() throws SQLException {
        try (Connection connection = connect("s1r1");
                Statement statement = connection.createStatement()) {
            assertThatThrownBy(() -> statement.executeQuery("SELECT * FROM missing"))
                    .isInstanceOfSatisfying(
                            SQLException.class,
                            e -> assertThat(e.getErrorCode()).isEqualTo(60))
                    .hasMessageContaining("default.missing");
            assertThatThrownBy(() -> rows(
                            statement.executeQuery(
                                    "SELECT intHash64(number) AS n, intDiv(1, number - 200000) FROM numbers(300000) SETTINGS max_threads = 1"),
                            "n"))
                    .isInstanceOf(SQLException.class);
            assertThat(rows(statement.executeQuery("SELECT 1 AS n"), "n")).containsExactly("1");
        }
    }

    @Test
    @SuppressWarnings("deprecation") // The driver still checks its frames with this class.
    void framesOfEveryLengthHaveTheDriversChecksum() {
        byte[] bytes = new byte[600];
        new Random(1).nextBytes(bytes);
        for (int length = 0; length < bytes.length - 3; length++) {
            CityHash128 hash = CityHash128.of(bytes, 3, length);
            assertThat(new long[] {hash.low(), hash.high()})
                    .as("%d bytes", length)
                    .isEqualTo(com.clickhouse.data.ClickHouseCityHash.cityHash128(bytes, 3, length));
        }
    }

    private static Connection connect(String node) throws SQLException {
        return DriverManager.getConnection(
                "jdbc:clickhouse://" + cluster.node(node).address(), "default", "");
    }

    private static List<String> rows(ResultSet result, String... columns) throws SQLException {
        try (result) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                StringJoiner row = new StringJoiner(" ");
                for (String column : columns) {
                    row.add(result.getString(column));
                }
                rows.add(row.toString());
            }
            return rows;
        }
    }
}
