package dev.pando.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.Address;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.List;

/** Two replicas that speak ClickHouse's HTTP interface. Both engines are measured through this one client. */
record ReplicaPair(Address written, Address other) {
    private static final int TIMEOUT_MILLIS = 20_000;
    private static final String TOO_MANY_PARTS = "Code: 252";

    void create(String table) {
        for (Address replica : List.of(written, other)) {
            run(
                    replica,
                    "CREATE TABLE %1$s (k UInt64, v String) ENGINE = ReplicatedMergeTree('/tables/%1$s', '{replica}') ORDER BY k"
                            .formatted(table));
        }
    }

    /** Ends a table's background work, which would otherwise fall into the next measurement. */
    void detach(String table) {
        run(other, "DETACH TABLE " + table);
        run(written, "DETACH TABLE " + table);
    }

    /** Inserts one row, and returns false if the table has too many parts to take it. */
    boolean insert(String table, long key) {
        try {
            run(written, "INSERT INTO " + table + " VALUES (" + key + ", 'a small value')");
            return true;
        } catch (IllegalStateException refusal) {
            if (String.valueOf(refusal.getMessage()).contains(TOO_MANY_PARTS)) {
                return false;
            }
            throw refusal;
        }
    }

    static long count(Address replica, String table) {
        return Long.parseLong(run(replica, "SELECT count() FROM " + table));
    }

    static String run(Address replica, String sql) {
        try {
            HttpURLConnection connection =
                    (HttpURLConnection) URI.create("http://" + replica).toURL().openConnection();
            connection.setReadTimeout(TIMEOUT_MILLIS);
            connection.setRequestProperty("Content-Type", "text/plain");
            connection.setDoOutput(true);
            connection.getOutputStream().write(sql.getBytes(UTF_8));
            boolean isSuccess = connection.getResponseCode() == HttpURLConnection.HTTP_OK;
            try (InputStream body = isSuccess ? connection.getInputStream() : connection.getErrorStream()) {
                String text = new String(body.readAllBytes(), UTF_8).strip();
                if (!isSuccess) {
                    throw new IllegalStateException("%s on %s: %s".formatted(sql, replica, text));
                }
                return text;
            }
        } catch (IOException e) {
            throw new UncheckedIOException("%s on %s".formatted(sql, replica), e);
        }
    }
}
