package dev.pando.core.internal.seam;

import dev.pando.core.Address;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Optional;

/** The seam to other nodes: a request of bytes, answered by a stream of bytes. */
public interface Transport {
    /** Returns where peers reach this node, or nothing if it does not listen. */
    Optional<Address> localAddress();

    /**
     * Sends a request once, and returns the reply's stream, which the caller closes.
     *
     * <p>ALL_CONNECTION_TRIES_FAILED means that the request was certainly not handled: nothing listens there, or the
     * peer does not serve the route. NETWORK_ERROR and SOCKET_TIMEOUT leave that unknown. What the handler throws is
     * thrown here, or from the stream, with its own code. A reply that was cut short never ends like a whole one.
     *
     * @param route a short constant name, such as {@code parts/fetch}
     * @param timeout the longest silence from the peer, before the reply and within it
     */
    InputStream call(Address peer, String route, byte[] request, Duration timeout);

    /** Answers the requests to a route, on many threads at once. A route has one handler. */
    Registration serve(String route, Handler handler);

    /** Answers one request. It does not close {@code reply}. */
    interface Handler {
        void handle(byte[] request, OutputStream reply) throws IOException;
    }
}
