package dev.pando.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.Address;
import dev.pando.core.internal.jdk.JdkScheduler;
import dev.pando.core.internal.seam.Scheduler;
import dev.pando.core.internal.seam.Transport;
import dev.pando.internal.seam.NewThreads;
import dev.pando.internal.seam.TransportContract;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpTransportTest extends TransportContract {
    private static final String SECRET = "sésame\r\n";

    private final NewThreads threads = new NewThreads();
    private final HttpListener listener = new HttpListener("127.0.0.1", 0, PortSettings.DEFAULT, () -> false);
    private final HttpTransport callee = new HttpTransport(listener, SECRET, Optional.empty());
    private final HttpTransport caller = new HttpTransport(SECRET);
    private final AtomicInteger handled = new AtomicInteger();

    @Override
    protected Transport caller() {
        return caller;
    }

    @Override
    protected Transport callee() {
        return callee;
    }

    @Override
    protected void stopCallee() {
        listener.close();
    }

    @Override
    protected void hang() {
        try {
            new Semaphore(0).acquire();
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    @AfterEach
    void close() {
        caller.close();
        callee.close();
        listener.close();
    }

    @Test
    void otherSecretIsRefused() {
        callee.serve("count", (request, reply) -> handled.incrementAndGet());

        try (HttpTransport stranger = new HttpTransport("")) {
            assertThatThrownBy(() -> stranger.call(listener.address(), "count", new byte[5_000_000], PATIENT))
                    .hasMessageContainingAll("AUTHENTICATION_FAILED", "same secret");
        }
        assertThat(handled).hasValue(0);
    }

    @ParameterizedTest
    @CsvSource({
        "POST, 1, 2, ok, 200",
        "PUT, 1, 2, ok, 405",
        "POST, 2, 2, ok, 412",
        "POST, 1, 2, OK, 400",
        "POST, 1, 1073741825, ok, 413"
    })
    void onlyASoundRequestIsHandled(String method, String version, long length, String body, int status)
            throws IOException {
        callee.serve("count", (request, reply) -> handled.incrementAndGet());
        String checksum = PeerProtocol.checksum("ok".getBytes(UTF_8));

        assertThat(RawHttp.send(
                        listener.address(),
                        body,
                        method + " /peer/count HTTP/1.1",
                        "Host: localhost",
                        "Content-Length: " + length,
                        "X-Pando-Version: " + version,
                        "X-Pando-Checksum: " + checksum,
                        "X-Pando-Signature: " + new PeerProtocol(SECRET).signature("/peer/count", checksum)))
                .startsWith("HTTP/1.1 " + status);
        assertThat(handled).hasValue(status == 200 ? 1 : 0);
    }

    @Test
    void requestIsNeverSentAgain() throws IOException {
        callee.serve("empty", (request, reply) -> {});
        listener.mount("/peer/dropped", exchange -> {
            handled.incrementAndGet();
            exchange.abort();
        });
        listener.mount("/peer/moved", exchange -> {
            exchange.setHeader("Location", "/peer/dropped");
            exchange.respond(307, "Moved");
        });
        assertThat(fetch("empty", NOTHING)).isEmpty();

        assertThatThrownBy(() -> fetch("dropped", NOTHING)).hasMessageContaining("NETWORK_ERROR");
        assertThatThrownBy(() -> fetch("moved", NOTHING)).hasMessageContaining("307");
        assertThat(handled).hasValue(1);
    }

    @Test
    void closeAbortsCallsAndLeavesNoThread() throws InterruptedException {
        Semaphore arrived = new Semaphore(0);
        callee.serve("silent", (request, reply) -> {
            arrived.release();
            hang();
        });
        try (JdkScheduler scheduler = new JdkScheduler("calling")) {
            Scheduler.Task<InputStream> call =
                    scheduler.start("call", () -> call("silent", NOTHING, Duration.ofDays(1)));
            arrived.acquire();
            assertThat(threads.alive()).allMatch(Thread::isDaemon);

            close();

            assertThatThrownBy(call::join).hasMessageContainingAll("NETWORK_ERROR", "closed");
        }
        assertThat(threads.alive()).isEmpty();
        assertThatThrownBy(() -> fetch("silent", NOTHING)).hasMessageContaining("ALL_CONNECTION_TRIES_FAILED");
    }

    @Test
    void hostAndRouteStayText() {
        assertThatThrownBy(() -> fetch("../ping?x", NOTHING)).hasMessageContaining("BAD_ARGUMENTS");
        assertThatThrownBy(() -> caller.call(new Address(listener.address() + "/#", 1), "any", NOTHING, PATIENT))
                .hasMessageContaining("is not a host name");
    }
}
