package dev.pando.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.SocketException;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpListenerTest {
    private final HttpListener listener = new HttpListener("127.0.0.1", 0, PortSettings.DEFAULT, () -> false);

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
        "127.0.0.1:1, Sec-Fetch-Site: cross-site, 403",
        "rebound.invalid, Origin: http://rebound.invalid, 403",
        "127.0.0.1.invalid, Accept: */*, 403"
    })
    void browsersCannotBeTurnedAgainstTheNode(String host, String header, int status) throws IOException {
        listener.mount("/", exchange -> {});

        assertThat(RawHttp.send(listener.address(), "", "GET / HTTP/1.1", "Host: " + host, header))
                .startsWith("HTTP/1.1 " + status);
    }

    @Test
    void withPasswordsAnyHostWillDoButNoOtherOrigin() throws IOException {
        try (HttpListener guarded = new HttpListener("127.0.0.1", 0, PortSettings.DEFAULT, () -> true)) {
            guarded.mount("/", exchange -> {});
            assertThat(RawHttp.send(guarded.address(), "", "GET / HTTP/1.1", "Host: proxy.invalid"))
                    .startsWith("HTTP/1.1 200");
            assertThat(RawHttp.send(
                            guarded.address(),
                            "",
                            "GET / HTTP/1.1",
                            "Host: proxy.invalid",
                            "Origin: http://other.invalid"))
                    .startsWith("HTTP/1.1 403");
        }
    }

    @Test
    void oneConnectionTooManyIsClosedAndTheOthersGoOn() throws IOException {
        try (HttpListener small = new HttpListener("127.0.0.1", 0, PortSettings.DEFAULT.withLimits(1, 1), () -> false);
                Socket first = connect(small)) {
            assertThat(statusLine(first)).isEqualTo("HTTP/1.1 503");
            try (Socket second = connect(small)) {
                assertThat(second.getInputStream().read()).isEqualTo(-1);
            }
            assertThat(statusLine(first)).isEqualTo("HTTP/1.1 503");
        }
    }

    @Test
    void anIdleConnectionIsClosed() throws IOException {
        PortSettings impatient = new PortSettings(Optional.empty(), Optional.empty(), 10, 10, Duration.ofMillis(50));
        try (HttpListener hasty = new HttpListener("127.0.0.1", 0, impatient, () -> false);
                Socket idle = connect(hasty)) {
            assertThat(idle.getInputStream().read()).isEqualTo(-1);
        }
    }

    @Test
    void anOverlongTargetIsRefused() throws IOException {
        try (Socket socket = connect(listener)) {
            socket.getOutputStream().write(("GET /?" + "a".repeat((1024 + 64) * 1024)).getBytes(UTF_8));
            assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8))
                    .isEqualTo("HTTP/1.1 414");
        }
    }

    @Test
    void takenPortIsRefused() {
        assertThatThrownBy(() ->
                        new HttpListener("127.0.0.1", listener.address().port(), PortSettings.DEFAULT, () -> false))
                .hasMessageContainingAll("NETWORK_ERROR", listener.address().toString());
    }

    private String get(String target) throws IOException {
        return RawHttp.send(listener.address(), "", "GET " + target + " HTTP/1.1", "Host: localhost");
    }

    private static Socket connect(HttpListener to) throws IOException {
        Socket socket = new Socket(to.address().host(), to.address().port());
        socket.setSoTimeout(60_000);
        return socket;
    }

    /** Makes a request, and leaves the connection open. */
    private static String statusLine(Socket socket) throws IOException {
        socket.getOutputStream().write("HEAD / HTTP/1.1\r\nHost: localhost\r\n\r\n".getBytes(UTF_8));
        return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8))
                .lines()
                .takeWhile(line -> !line.isEmpty())
                .toList()
                .get(0)
                .substring(0, 12);
    }
}
