package dev.pando.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.Address;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.eclipse.jetty.client.ByteBufferRequestContent;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.client.Request;
import org.eclipse.jetty.client.Response;
import org.eclipse.jetty.http.HttpCookieStore;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.util.ssl.SslContextFactory;

/** The calling end of {@link PeerProtocol}: a pool of connections that are kept alive. */
final class PeerClient implements AutoCloseable {
    private static final Pattern HOST = Pattern.compile("[\\w.:\\[\\]-]+");

    /** Well below the listener's, so that a peer does not close a connection just as it is taken from the pool. */
    private static final Duration IDLE_TIMEOUT = Duration.ofMinutes(1);

    /** Each piece that is sent counts as a sign of life, and passes through a native buffer of its own size. */
    private static final int PIECE_BYTES = 256 * 1024;

    private static final int MAX_REFUSAL_BYTES = 1024;

    private final PeerProtocol protocol;
    private final String scheme;
    private final JettyThreads threads = new JettyThreads("pando-peer");
    private final HttpClient client = new HttpClient();
    private final Set<PeerCall> inFlight = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    PeerClient(PeerProtocol protocol, Optional<Tls> tls) {
        this.scheme = tls.isPresent() ? "https" : "http";
        tls.ifPresent(source -> {
            SslContextFactory.Client contexts = new SslContextFactory.Client();
            contexts.setSslContext(source.context());
            client.setSslContextFactory(contexts);
        });
        this.protocol = protocol;
        client.setExecutor(threads.pool());
        client.setScheduler(threads.newScheduler());
        client.setIdleTimeout(IDLE_TIMEOUT.toMillis());
        client.setMaxConnectionsPerDestination(JettyThreads.MAX_THREADS);
        client.setResponseBufferSize(PeerProtocol.MAX_PAYLOAD_BYTES);
        client.setHttpCookieStore(new HttpCookieStore.Empty());
        client.setUserAgentField(null);
        try {
            client.start();
        } catch (Exception failure) {
            threads.stop(client);
            throw new PandoException(
                    ErrorCode.ALL_CONNECTION_TRIES_FAILED, "Cannot start the HTTP client: " + failure, failure);
        }
        // Starting installs the handlers of redirects and challenges, which would send a request again.
        client.getProtocolHandlers().clear();
        client.getContentDecoderFactories().clear();
    }

    InputStream call(Address peer, String path, byte[] body, Duration timeout) {
        String description = "The call to " + peer + path;
        PeerCall call = new PeerCall(request(peer, path, body), description, timeout);
        inFlight.add(call);
        try {
            if (closed) {
                throw new PandoException(ErrorCode.ALL_CONNECTION_TRIES_FAILED, HttpTransport.CLOSED);
            }
            call.send(() -> inFlight.remove(call));
            Response response = call.awaitResponse();
            if (response.getStatus() != 200) {
                throw refusal(response.getStatus(), description, call);
            }
            if (!PeerProtocol.VERSION.equals(response.getHeaders().get(PeerProtocol.VERSION_HEADER))) {
                throw new PandoException(ErrorCode.NETWORK_ERROR, description + " was not answered by a Pando node");
            }
            FrameReader reply = new FrameReader(call, peer);
            reply.advance();
            return reply;
        } catch (RuntimeException failure) {
            inFlight.remove(call);
            call.close();
            throw failure;
        }
    }

    private Request request(Address peer, String path, byte[] body) {
        List<ByteBuffer> pieces = new ArrayList<>();
        for (int offset = 0; offset < body.length; offset += PIECE_BYTES) {
            pieces.add(ByteBuffer.wrap(body, offset, Math.min(PIECE_BYTES, body.length - offset)));
        }
        String checksum = PeerProtocol.checksum(body);
        return requestTo(peer)
                .method(HttpMethod.POST)
                .path(path)
                .headers(headers -> headers.put(PeerProtocol.VERSION_HEADER, PeerProtocol.VERSION)
                        .put(PeerProtocol.CHECKSUM_HEADER, checksum)
                        .put(PeerProtocol.SIGNATURE_HEADER, protocol.signature(path, checksum)))
                .body(new ByteBufferRequestContent(pieces.toArray(ByteBuffer[]::new)));
    }

    private Request requestTo(Address peer) {
        String refusal = "'" + peer.host() + "' is not a host name";
        if (!HOST.matcher(peer.host()).matches()) {
            throw new PandoException(ErrorCode.ALL_CONNECTION_TRIES_FAILED, refusal);
        }
        try {
            return client.newRequest(peer.host(), peer.port()).scheme(scheme);
        } catch (IllegalArgumentException malformed) {
            throw new PandoException(ErrorCode.ALL_CONNECTION_TRIES_FAILED, refusal, malformed);
        }
    }

    private static PandoException refusal(int status, String description, PeerCall call) {
        ErrorCode code = switch (status) {
            case 404, 503 -> ErrorCode.ALL_CONNECTION_TRIES_FAILED;
            case PeerProtocol.WRONG_SECRET_STATUS -> ErrorCode.AUTHENTICATION_FAILED;
            case PeerProtocol.WRONG_VERSION_STATUS -> ErrorCode.UNKNOWN_FORMAT_VERSION;
            default -> ErrorCode.NETWORK_ERROR;
        };
        String reason;
        try {
            reason = new String(call.readNBytes(MAX_REFUSAL_BYTES), UTF_8).strip();
        } catch (IOException | PandoException unreadable) {
            reason = "the reason was cut short";
        }
        return new PandoException(code, "%s was refused with status %d: %s".formatted(description, status, reason));
    }

    @Override
    public void close() {
        closed = true;
        inFlight.forEach(call -> call.abort(new PandoException(ErrorCode.NETWORK_ERROR, HttpTransport.CLOSED)));
        threads.stop(client);
    }
}
