package dev.pando.internal.seam;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.seam.Registration;
import dev.pando.core.internal.seam.Transport;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** What every binding of {@link Transport} must do. */
public abstract class TransportContract {
    protected static final Duration PATIENT = Duration.ofMinutes(1);
    protected static final byte[] NOTHING = new byte[0];

    protected abstract Transport caller();

    /** Returns a transport that listens, the same one throughout a test. */
    protected abstract Transport callee();

    /** Takes the callee off the network, in the middle of whatever it is doing. */
    protected abstract void stopCallee();

    /** Blocks a handler until the callee is stopped. */
    protected abstract void hang();

    protected InputStream call(String route, byte[] request, Duration timeout) {
        return caller().call(callee().localAddress().orElseThrow(), route, request, timeout);
    }

    protected byte[] fetch(String route, byte[] request) throws IOException {
        try (InputStream reply = call(route, request, PATIENT)) {
            return reply.readAllBytes();
        }
    }

    @Test
    void bytesOfAnySizeGoThereAndBack() throws IOException {
        callee().serve("test/echo", (request, reply) -> reply.write(request));

        for (int size : new int[] {0, 1, 65_535, 65_536, 65_537, 5_000_000}) {
            byte[] request = new byte[size];
            new Random(size).nextBytes(request);
            assertThat(Arrays.mismatch(fetch("test/echo", request), request)).isEqualTo(-1);
        }
    }

    @Test
    void handlerErrorKeepsItsCodeEvenMidStream() {
        callee().serve("fail", (request, reply) -> {
            reply.write(request);
            throw new PandoException(ErrorCode.NO_SUCH_DATA_PART, "No part é");
        });

        for (int size : new int[] {0, 1_000_000}) {
            assertThatThrownBy(() -> fetch("fail", new byte[size]))
                    .hasMessageContainingAll("NO_SUCH_DATA_PART", "No part é");
        }
    }

    @Test
    void unhandledRequestIsKnownToBeSo() {
        Transport.Handler handler = (request, reply) -> {};
        Registration route = callee().serve("gone", handler);
        assertThatThrownBy(() -> callee().serve("gone", handler)).isInstanceOf(PandoException.class);
        route.close();

        assertThatThrownBy(() -> fetch("gone", new byte[5_000_000]))
                .hasMessageContaining("ALL_CONNECTION_TRIES_FAILED");
    }

    @Test
    void absentPeerIsKnownNotToHaveHandledTheRequest() {
        stopCallee();

        assertThatThrownBy(() -> fetch("any", NOTHING)).hasMessageContaining("ALL_CONNECTION_TRIES_FAILED");
    }

    @Test
    void silenceTimesOut() throws IOException {
        callee().serve("empty", (request, reply) -> {});
        callee().serve("silent", (request, reply) -> hang());
        assertThat(fetch("empty", NOTHING)).isEmpty();

        assertThatThrownBy(() -> call("silent", NOTHING, Duration.ofMillis(500)))
                .hasMessageContaining("SOCKET_TIMEOUT");
    }

    @Test
    void cutReplyNeverEndsLikeAWholeOne() throws IOException {
        callee().serve("half", (request, reply) -> {
            reply.write(7);
            reply.flush();
            hang();
        });

        try (InputStream reply = call("half", NOTHING, PATIENT)) {
            assertThat(reply.read()).isEqualTo(7);
            stopCallee();
            assertThatThrownBy(reply::read).hasMessageContaining("NETWORK_ERROR");
            assertThatThrownBy(reply::read).hasMessageContaining("NETWORK_ERROR");
        }
    }
}
