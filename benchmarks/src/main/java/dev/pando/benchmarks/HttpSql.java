package dev.pando.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.Address;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;

/** The one client through which both engines' servers are measured. */
final class HttpSql {
    private static final int TIMEOUT_MILLIS = 60_000;

    private HttpSql() {}

    /** Returns a statement's answer, or throws IllegalStateException with the server's refusal. */
    static String run(Address server, String sql) {
        return run(server, sql, new byte[0]);
    }

    /** Runs a statement whose text is followed by {@code data}. */
    static String run(Address server, String sql, byte[] data) {
        byte[] text = sql.getBytes(UTF_8);
        try {
            HttpURLConnection connection =
                    (HttpURLConnection) URI.create("http://" + server).toURL().openConnection();
            connection.setReadTimeout(TIMEOUT_MILLIS);
            connection.setRequestProperty("Content-Type", "text/plain");
            connection.setDoOutput(true);
            if (data.length > 0) {
                connection.setFixedLengthStreamingMode(text.length + data.length);
            }
            connection.getOutputStream().write(text);
            connection.getOutputStream().write(data);
            boolean isSuccess = connection.getResponseCode() == HttpURLConnection.HTTP_OK;
            try (InputStream body = isSuccess ? connection.getInputStream() : connection.getErrorStream()) {
                String answer = new String(body.readAllBytes(), UTF_8).strip();
                if (!isSuccess) {
                    throw new IllegalStateException("%s on %s: %s".formatted(sql, server, answer));
                }
                return answer;
            }
        } catch (IOException e) {
            throw new UncheckedIOException("%s on %s".formatted(sql, server), e);
        }
    }
}
