package dev.pando.systemtests.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.Address;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A client of one node's HTTP interface. */
public record HttpNode(Address address) {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /** Posts a statement, and returns the reply whatever its status. */
    public HttpResponse<String> post(String sql, Map<String, String> parameters)
            throws IOException, InterruptedException {
        String query = parameters.entrySet().stream()
                .map(entry -> entry.getKey() + "=" + URLEncoder.encode(entry.getValue(), UTF_8))
                .collect(Collectors.joining("&"));
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://" + address + "/?" + query))
                .POST(HttpRequest.BodyPublishers.ofString(sql))
                .build();
        return CLIENT.send(request, HttpResponse.BodyHandlers.ofString());
    }

    /** Runs a statement that must succeed, and returns its lines. */
    public List<String> run(String sql) throws IOException, InterruptedException {
        HttpResponse<String> reply = post(sql, Map.of());
        assertThat(reply.statusCode())
                .as("%s on %s: %s", sql, address, reply.body())
                .isEqualTo(200);
        return reply.body().lines().toList();
    }

    public boolean isReady() throws InterruptedException {
        try {
            return CLIENT.send(
                            HttpRequest.newBuilder(URI.create("http://" + address + "/ping"))
                                    .build(),
                            HttpResponse.BodyHandlers.ofString())
                    .body()
                    .equals("Ok.\n");
        } catch (IOException e) {
            return false;
        }
    }
}
