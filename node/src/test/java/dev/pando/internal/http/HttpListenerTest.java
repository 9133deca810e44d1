package dev.pando.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.io.IOException;
import java.net.SocketException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpListenerTest {
    private final HttpListener listener = new HttpListener("127.0.0.1", 0);

    @AfterEach
    void close() {
        listener.close();
    }

    @Test
    void handlerSeesTheRequestAndShapesTheResponse() throws IOException {
        listener.mount("/", exchange -> {
            exchange.setStatus(201);
            exchange.setHeader("X-Echo", exchange.parameters().get("q"));
            String seen = exchange.method()
                    + exchange.parameters().keySet()
                    + exchange.header("x-given").orElseThrow();
            exchange.responseBody().write(seen.getBytes(UTF_8));
            exchange.requestBody().transferTo(exchange.responseBody());
        });

        assertThat(RawHttp.send(
                        listener.address(),
                        "body",
                        "POST /?q=old&%C3%A9&Q=1&q=a+b%0D%0AEvil:1 HTTP/1.1",
                        "Host: localhost",
                        "X-Given: yes",
                        "Content-Length: 4"))
                .startsWith("HTTP/1.1 201")
                .contains("X-Echo: a b  Evil:1\r\n")
                .endsWith("POST[q, é, Q]yesbody");
        assertThat(get("/?q=%zz")).startsWith("HTTP/1.1 400");
    }

    @Test
    void unmountedPathIsUnavailableUntilReady() throws IOException {
        listener.mount("/ping", exchange -> exchange.respond(200, "Ok.")).close();

        assertThat(get("/ping")).startsWith("HTTP/1.1 503");
        listener.ready();
        assertThat(get("/ping")).startsWith("HTTP/1.1 404");
    }

    @Test
    void failureReplacesABodyThatIsNotCommitted() throws IOException {
        listener.mount("/", exchange -> {
            exchange.responseBody().write("partial".getBytes(UTF_8));
            throw new PandoException(ErrorCode.UNKNOWN_TABLE, "No table");
        });

        assertThat(get("/"))
                .startsWith("HTTP/1.1 500")
                .contains("UNKNOWN_TABLE")
                .doesNotContain("partial");
    }

    @Test
    void abortedResponseCannotPassForWhole() throws IOException {
        listener.mount("/", exchange -> {
            exchange.responseBody().write("partial".getBytes(UTF_8));
            exchange.responseBody().flush();
            if (exchange.isCommitted() && exchange.parameters().containsKey("abort")) {
                exchange.abort();
            }
        });

        assertThat(get("/")).endsWith("partial\r\n0\r\n\r\n");
        assertThat(get("/?abort")).contains("Transfer-Encoding: chunked").endsWith("partial");
        assertThatThrownBy(() -> RawHttp.send(listener.address(), "", "GET /?abort HTTP/1.0"))
                .isInstanceOf(SocketException.class);
    }

    @ParameterizedTest
    @CsvSource({
        "localhost:1, Accept: */*, 200",
        "[::1]:1, Accept: */*, 200",
        "127.0.0.1:1, Origin: http://127.0.0.1:1, 200",
        "127.0.0.1:1, Origin: http://127.0.0.1:2, 403",
        "127.0.0.1:1, Origin: null, 403",
        "rebound.invalid, Origin: http://rebound.invalid, 403",
        "127.0.0.1.invalid, Accept: */*, 403"
    })
    void browsersCannotBeTurnedAgainstTheNode(String host, String header, int status) throws IOException {
        listener.mount("/", exchange -> {});

        assertThat(RawHttp.send(listener.address(), "", "GET / HTTP/1.1", "Host: " + host, header))
                .startsWith("HTTP/1.1 " + status);
    }

    @Test
    void takenPortIsRefused() {
        assertThatThrownBy(
                        () -> new HttpListener("127.0.0.1", listener.address().port()))
                .hasMessageContainingAll("NETWORK_ERROR", listener.address().toString());
    }

    private String get(String target) throws IOException {
        return RawHttp.send(listener.address(), "", "GET " + target + " HTTP/1.1", "Host: localhost");
    }
}
