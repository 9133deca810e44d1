package dev.pando;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.ErrorCode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;

/** Sends requests to one node. Bodies go in chunks, with no length. */
record HttpClientOf(Pando node, HttpClient client, String scheme) {
    HttpClientOf(Pando node) {
        this(node, HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build(), "http");
    }

    static String query(String sql) {
        return "?query=" + URLEncoder.encode(sql, UTF_8);
    }

    static void assertError(HttpResponse<String> response, int status, ErrorCode code) {
        assertThat(response.body()).contains(code.name());
        assertThat(response.statusCode()).isEqualTo(status);
        assertThat(response.headers().firstValue("X-ClickHouse-Exception-Code"))
                .hasValue(Integer.toString(code.number()));
    }

    HttpResponse<String> get(String target, String... headers) {
        return send(request(target, headers), BodyHandlers.ofString(UTF_8));
    }

    HttpResponse<String> post(String target, String body, String... headers) {
        return post(target, body.getBytes(UTF_8), headers);
    }

    HttpResponse<String> post(String target, byte[] body, String... headers) {
        return send(
                request(target, headers).POST(BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body))),
                BodyHandlers.ofString(UTF_8));
    }

    /** Returns once the headers have come. The statement runs until the body is read or closed. */
    HttpResponse<InputStream> open(String target, String... headers) {
        return send(request(target, headers), BodyHandlers.ofInputStream());
    }

    private HttpRequest.Builder request(String target, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(
                URI.create(scheme + "://" + node.address().orElseThrow() + "/" + target));
        return headers.length == 0 ? request : request.headers(headers);
    }

    private <T> HttpResponse<T> send(HttpRequest.Builder request, HttpResponse.BodyHandler<T> handler) {
        try {
            return client.send(request.build(), handler);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AssertionError(e);
        }
    }
}
