package dev.pando.systemtests.torture;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a node made of a statement: its rows, or an error, which may be that it did not answer. */
record Reply(boolean isSuccess, String text, boolean wasDeduplicated) {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /** Shorter than many faults, so that a retry overtakes an attempt which is still alive. */
    private static final Duration UNDER_FAULTS = Duration.ofSeconds(2);

    static Reply of(Host node, String sql) {
        return of(node, sql, UNDER_FAULTS);
    }

    /** Runs a statement under faults, and counts how it ended. */
    static Reply counted(Host node, String sql, String kind, Counts counts) {
        Reply reply = of(node, sql);
        counts.add(reply.isSuccess ? kind : kind + " failed: " + reply.errorName());
        assertThat(reply.text).as("%s on %s", sql, node).doesNotContain("LOGICAL_ERROR");
        return reply;
    }

    /** Runs a statement that must succeed, and returns its lines. */
    static List<String> require(Host node, String sql) {
        Reply reply = of(node, sql, Deployment.PATIENCE);
        assertThat(reply.isSuccess).as("%s on %s: %s", sql, node, reply.text).isTrue();
        return reply.lines();
    }

    List<String> lines() {
        return text.lines().toList();
    }

    /** Returns the name of the error's code, or of the exception if there was no answer. */
    String errorName() {
        Matcher name =
                Pattern.compile("\\b[A-Z]{3,}(_[A-Z]+)+\\b|\\bABORTED\\b").matcher(text);
        return name.find() ? name.group() : text;
    }

    private static Reply of(Host node, String sql, Duration timeout) {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://" + node.direct()))
                .timeout(timeout)
                .POST(HttpRequest.BodyPublishers.ofString(sql))
                .build();
        try {
            HttpResponse<String> response = CLIENT.send(request, HttpResponse.BodyHandlers.ofString());
            return new Reply(
                    response.statusCode() == 200,
                    response.body().strip(),
                    response.headers()
                            .firstValue("X-ClickHouse-Summary")
                            .filter(summary -> !summary.contains("\"deduplicated_rows\":\"0\""))
                            .isPresent());
        } catch (IOException silence) {
            return new Reply(false, silence instanceof HttpTimeoutException ? "timeout" : "no connection", false);
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            return new Reply(false, "interrupted", false);
        }
    }
}
