package dev.pando.benchmarks;

import dev.pando.benchmarks.Contender.Answer;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Properties;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** DuckDB in this JVM, on a database file and on as many threads as Pando. It has no result cache. */
final class DuckDb implements AutoCloseable {
    private static final DateTimeFormatter SECONDS = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

    private final Path file;
    private @Nullable Connection connection;

    DuckDb(Path file) {
        this.file = file;
    }

    /** Fills a new file with the rows, sorted as the other engines' are once they are merged. */
    Answer load(Workload workload) throws IOException {
        close();
        Files.deleteIfExists(file);
        run(workload.duckDbSchema());
        String columns = run("SELECT column_name, column_type FROM (DESCRIBE visits)")
                .rows()
                .lines()
                .map(line -> "'" + line.replace("\t", "': '") + "'")
                .collect(Collectors.joining(", "));
        return write("""
    INSERT INTO visits SELECT * FROM read_csv('%s', header = true, auto_detect = false, quote = '"', escape = '"',
        nullstr = '\\N', columns = {%s})
    ORDER BY date_trunc('month', EventDate), CounterID, EventDate
    """.formatted(workload.csv().toAbsolutePath().toString().replace("'", "''"), columns));
    }

    /** Runs a statement, and then moves its changes from the log into the file. */
    Answer write(String sql) throws IOException {
        return new Answer("", run(sql).milliseconds() + run("CHECKPOINT").milliseconds());
    }

    /** Gives the rows as ClickHouse would write the same values, so that answers can be compared as text. */
    Answer run(String sql) throws IOException {
        try (Statement statement = connection().createStatement()) {
            long start = System.nanoTime();
            StringBuilder text = new StringBuilder();
            if (statement.execute(sql)) {
                try (ResultSet rows = statement.getResultSet()) {
                    int columns = rows.getMetaData().getColumnCount();
                    while (rows.next()) {
                        for (int column = 1; column <= columns; column++) {
                            text.append(toText(rows.getObject(column))).append(column < columns ? '\t' : '\n');
                        }
                    }
                }
            }
            return Answer.after(System.nanoTime() - start, text.toString());
        } catch (SQLException e) {
            throw new IOException("DuckDB refuses " + sql, e);
        }
    }

    long bytesOnDisk() throws IOException {
        return Files.size(file);
    }

    @Override
    public void close() throws IOException {
        try {
            if (connection != null) {
                connection.close();
                connection = null;
            }
        } catch (SQLException e) {
            throw new IOException("DuckDB cannot close " + file, e);
        }
    }

    private Connection connection() throws SQLException {
        if (connection == null) {
            Properties settings = new Properties();
            settings.setProperty(
                    "threads", Integer.toString(Runtime.getRuntime().availableProcessors()));
            settings.setProperty("autoinstall_known_extensions", "false");
            connection = DriverManager.getConnection("jdbc:duckdb:" + file, settings);
        }
        return connection;
    }

    private static String toText(@Nullable Object value) {
        if (value == null) {
            return "\\N";
        }
        if (value instanceof Number) {
            return new BigDecimal(value.toString()).stripTrailingZeros().toPlainString();
        }
        if (value instanceof Timestamp time) {
            return SECONDS.format(time.toLocalDateTime());
        }
        return value.toString()
                .replace("\\", "\\\\")
                .replace("'", "\\'")
                .replace("\t", "\\t")
                .replace("\n", "\\n");
    }
}
