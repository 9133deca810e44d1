package dev.pando.internal.http;

import dev.pando.core.Address;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.seam.Registration;
import dev.pando.core.internal.seam.Transport;
import java.io.InputStream;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Transport} over the HTTP port that clients use too.
 *
 * <p>Beyond the seam's codes, AUTHENTICATION_FAILED and UNKNOWN_FORMAT_VERSION tell of a peer with another secret or
 * another version of the protocol. An interrupt or {@link #close} ends a call as a broken connection would.
 */
public final class HttpTransport implements Transport, AutoCloseable {
    static final String CLOSED = "The node is closed";

    private final @Nullable HttpListener listener;
    private final PeerProtocol protocol;
    private final Optional<Tls> tls;
    private final Set<Registration> routes = ConcurrentHashMap.newKeySet();
    private @Nullable PeerClient client;
    private boolean closed;

    /** Makes a transport without TLS that calls peers but cannot be called. The secret may be empty. */
    public HttpTransport(String secret) {
        this(null, secret, Optional.empty());
    }

    /** Makes a transport that also serves routes if there is a listener, which stays the caller's to close. */
    public HttpTransport(@Nullable HttpListener listener, String secret, Optional<Tls> tls) {
        this.listener = listener;
        this.protocol = new PeerProtocol(secret);
        this.tls = tls;
    }

    @Override
    public Optional<Address> localAddress() {
        return listener == null ? Optional.empty() : Optional.of(listener.address());
    }

    @Override
    public InputStream call(Address peer, String route, byte[] request, Duration timeout) {
        if (request.length > PeerProtocol.MAX_REQUEST_BYTES) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "A request of %d bytes to %s is over the limit of 1 GiB".formatted(request.length, peer));
        }
        String path = PeerProtocol.path(route);
        return client().call(peer, path, request, timeout);
    }

    private synchronized PeerClient client() {
        if (closed) {
            throw new PandoException(ErrorCode.ALL_CONNECTION_TRIES_FAILED, CLOSED);
        }
        if (client == null) {
            client = new PeerClient(protocol, tls);
        }
        return client;
    }

    @Override
    public Registration serve(String route, Handler handler) {
        String path = PeerProtocol.path(route);
        if (listener == null) {
            return () -> {};
        }
        Registration mounted = listener.mount(path, new PeerRoute(protocol, path, handler));
        routes.add(mounted);
        return () -> {
            mounted.close();
            routes.remove(mounted);
        };
    }

    /** Stops serving, aborts the calls in flight, and waits for the client's threads. */
    @Override
    public synchronized void close() {
        closed = true;
        routes.forEach(Registration::close);
        if (client != null) {
            client.close();
        }
    }
}
