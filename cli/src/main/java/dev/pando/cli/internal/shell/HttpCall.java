package dev.pando.cli.internal.shell;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.Progress;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One statement sent to one server. It is sent once: a lost answer is reported, and never retried. */
final class HttpCall {
    private static final int CONNECT_MILLISECONDS = 5000;
    private static final int CHUNK_BYTES = 1 << 16;

    /** Enough to hold an error that the server sends after rows. */
    private static final int TAIL_BYTES = 1 << 15;

    private static final Pattern ERROR =
            Pattern.compile("(?s)Code: (\\d{1,6})\\. DB::\\w+: (.*?)(?: \\([A-Z_0-9]+\\))?");

    private final URI server;
    private final HttpURLConnection connection;

    /** Connects, and sends nothing yet. */
    HttpCall(URI server, Optional<String> authorization, Map<String, String> parameters) throws IOException {
        String query = parameters.entrySet().stream()
                .map(parameter -> URLEncoder.encode(parameter.getKey(), UTF_8) + "="
                        + URLEncoder.encode(parameter.getValue(), UTF_8))
                .collect(Collectors.joining("&"));
        this.server = server;
        this.connection =
                (HttpURLConnection) URI.create(server + "?" + query).toURL().openConnection();
        connection.setConnectTimeout(CONNECT_MILLISECONDS);
        connection.setInstanceFollowRedirects(false);
        connection.setDoOutput(true);
        // Besides streaming the body, this keeps the JDK from sending a POST again.
        connection.setChunkedStreamingMode(CHUNK_BYTES);
        connection.setRequestProperty("Content-Type", "application/octet-stream");
        authorization.ifPresent(value -> connection.setRequestProperty("Authorization", value));
        connection.connect();
    }

    /** Gives up on an answer that takes longer. */
    HttpCall within(Duration limit) {
        connection.setReadTimeout((int) limit.toMillis());
        return this;
    }

    /** Sends a body and copies the answer. An IOException is one of {@code body} or {@code output}. */
    void exchange(InputStream body, OutputStream output) throws IOException {
        try {
            send(body);
            receive(output);
        } catch (IOException | RuntimeException e) {
            // The body must not be ended, or the server would take a part of it for the whole.
            abort();
            throw e;
        }
    }

    /** Breaks the connection. Any thread may call it. */
    void abort() {
        connection.disconnect();
    }

    /** Returns what the statement read in all. An answer that is streamed tells only what it had read at the start. */
    Optional<Progress> summary() {
        String summary = connection.getHeaderField("X-ClickHouse-Summary");
        return summary == null || connection.getContentLengthLong() < 0
                ? Optional.empty()
                : Optional.of(new Progress(
                        figure(summary, "read_rows"),
                        figure(summary, "read_bytes"),
                        figure(summary, "total_rows_to_read"),
                        Duration.ofNanos(figure(summary, "elapsed_ns"))));
    }

    private static long figure(String summary, String name) {
        Matcher figure = Pattern.compile("\"" + name + "\":\"(\\d{1,18})\"").matcher(summary);
        return figure.find() ? Long.parseLong(figure.group(1)) : 0;
    }

    private interface Step<T> {
        T run() throws IOException;
    }

    private void send(InputStream body) throws IOException {
        OutputStream request = overNetwork(connection::getOutputStream);
        byte[] chunk = new byte[CHUNK_BYTES];
        for (int count = body.read(chunk); count >= 0; count = body.read(chunk)) {
            int length = count;
            overNetwork(() -> {
                request.write(chunk, 0, length);
                return length;
            });
        }
    }

    private void receive(OutputStream output) throws IOException {
        int status = overNetwork(connection::getResponseCode);
        // The JDK drops the body of this answer when the request was streamed.
        if (status == HttpURLConnection.HTTP_UNAUTHORIZED) {
            throw new PandoException(ErrorCode.REQUIRED_PASSWORD, server + " needs --user and --password");
        }
        if (status != HttpURLConnection.HTTP_OK) {
            InputStream error = connection.getErrorStream();
            throw errorOf(
                    error == null ? "" : new String(overNetwork(() -> error.readNBytes(CHUNK_BYTES)), UTF_8),
                    "status " + status);
        }
        String marker = "\r\n__exception__\r\n" + connection.getHeaderField("X-ClickHouse-Exception-Tag") + "\r\n";
        byte[] held = new byte[4 * TAIL_BYTES];
        int size = 0;
        InputStream answer = overNetwork(connection::getInputStream);
        for (int count = 0; count >= 0; ) {
            size += count;
            if (size == held.length) {
                output.write(held, 0, size - TAIL_BYTES);
                System.arraycopy(held, size - TAIL_BYTES, held, 0, TAIL_BYTES);
                size = TAIL_BYTES;
            }
            try {
                count = answer.read(held, size, held.length - size);
            } catch (IOException broken) {
                int start = new String(held, 0, size, ISO_8859_1).indexOf(marker);
                output.write(held, 0, start < 0 ? size : start);
                if (start < 0) {
                    throw lost(broken);
                }
                String trailer = new String(held, start + marker.length(), size - start - marker.length(), UTF_8);
                throw errorOf(trailer.replaceFirst("\n\\d+ \\w+\r\n__exception__\r\n$", ""), "an error");
            }
        }
        answer.close();
        output.write(held, 0, size);
    }

    private <T> T overNetwork(Step<T> step) {
        try {
            return step.run();
        } catch (IOException e) {
            throw lost(e);
        }
    }

    private PandoException lost(IOException cause) {
        return new PandoException(
                ErrorCode.NETWORK_ERROR,
                "The connection to %s broke (%s). A change that was sent may or may not have been made"
                        .formatted(server, cause.getMessage()),
                cause);
    }

    /** Turns the text of a server's error back into one. */
    PandoException errorOf(String text, String kind) {
        Matcher error = ERROR.matcher(text.strip());
        Optional<ErrorCode> code =
                error.matches() ? ErrorCode.ofNumber(Integer.parseInt(error.group(1))) : Optional.empty();
        return code.map(known -> new PandoException(known, error.group(2)))
                .orElseGet(() -> new PandoException(
                        ErrorCode.NETWORK_ERROR, "%s answered with %s: %s".formatted(server, kind, text.strip())));
    }
}
