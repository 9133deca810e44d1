package dev.pando.benchmarks;

import dev.pando.Appender;
import dev.pando.Pando;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/** Appends the same rows through Pando's appender, its JDBC batches and DuckDB's appender in alternation, each until they are on disk. */
public final class Appending {
    private static final int ROWS = 5_000_000;
    private static final int ROUNDS = 5;
    private static final String[] URLS = IntStream.range(0, 1000)
            .mapToObj(page -> "https://example.com/page/" + page)
            .toArray(String[]::new);
    private static final String COLUMNS = "CREATE TABLE t (id BIGINT, counter INTEGER, price DOUBLE, url VARCHAR)";

    private Appending() {}

    private interface Load {
        void into(Connection connection) throws SQLException;
    }

    /** Takes an empty directory. */
    public static void main(String[] arguments) throws SQLException {
        Path directory = Path.of(arguments[0]);
        double[][] millis = new double[3][ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            millis[0][round] = time(
                    "jdbc:pando:" + directory.resolve("appender" + round),
                    COLUMNS + " ORDER BY id",
                    Appending::pandoAppender);
            millis[1][round] = time(
                    "jdbc:pando:" + directory.resolve("batch" + round), COLUMNS + " ORDER BY id", Appending::batch);
            millis[2][round] =
                    time("jdbc:duckdb:" + directory.resolve("duckdb" + round), COLUMNS, Appending::duckDbAppender);
        }
        System.out.printf("%,d rows of 4 columns%n%-20s %10s %10s %10s%n", ROWS, "ms", "median", "first", "to DuckDB");
        List<String> names = List.of("Pando's appender", "Pando's JDBC batch", "DuckDB's appender");
        for (int i = 0; i < names.size(); i++) {
            System.out.printf(
                    Locale.ROOT,
                    "%-20s %10.0f %10.0f %10.2f%n",
                    names.get(i),
                    median(millis[i]),
                    millis[i][0],
                    median(millis[i]) / median(millis[2]));
        }
    }

    private static double time(String url, String create, Load load) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute(create);
            long start = System.nanoTime();
            load.into(connection);
            double millis = Samples.millisecondsSince(start);
            try (ResultSet sum = statement.executeQuery("SELECT sum(id) FROM t")) {
                if (!sum.next() || sum.getLong(1) != (long) ROWS * (ROWS - 1) / 2) {
                    throw new IllegalStateException(url + " has the wrong rows");
                }
            }
            return millis;
        }
    }

    private static void pandoAppender(Connection connection) throws SQLException {
        try (Appender rows = connection.unwrap(Pando.class).appender("t")) {
            for (int row = 0; row < ROWS; row++) {
                rows.append(row)
                        .append(counter(row))
                        .append(counter(row) / 100.0)
                        .append(URLS[counter(row) % URLS.length])
                        .endRow();
            }
        }
    }

    private static void batch(Connection connection) throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?, ?, ?)")) {
            for (int row = 0; row < ROWS; row++) {
                insert.setLong(1, row);
                insert.setInt(2, counter(row));
                insert.setDouble(3, counter(row) / 100.0);
                insert.setString(4, URLS[counter(row) % URLS.length]);
                insert.addBatch();
            }
            insert.executeBatch();
        }
    }

    private static void duckDbAppender(Connection connection) throws SQLException {
        try (DuckDBAppender rows = connection.unwrap(DuckDBConnection.class).createAppender("t")) {
            for (int row = 0; row < ROWS; row++) {
                rows.beginRow()
                        .append((long) row)
                        .append(counter(row))
                        .append(counter(row) / 100.0)
                        .append(URLS[counter(row) % URLS.length])
                        .endRow();
            }
        }
    }

    private static int counter(int row) {
        return (row * 0x9E3779B1) >>> 15;
    }

    private static double median(double[] values) {
        return Samples.of(DoubleStream.of(values)).median();
    }
}
