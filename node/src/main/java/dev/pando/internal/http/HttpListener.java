package dev.pando.internal.http;

import dev.pando.core.Address;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.seam.Registration;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A listening HTTP port, on which handlers are mounted by path. */
public final class HttpListener implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(HttpListener.class);

    /** A query may come in the URL, which ClickHouse allows 1 MiB. */
    private static final int MAX_HEADER_BYTES = (1024 + 64) * 1024;

    /** How long a client may leave a connection unused, or a read or write stalled. */
    private static final Duration IDLE_TIMEOUT = Duration.ofMinutes(5);

    private final Map<String, Exchange.Handler> handlers = new ConcurrentHashMap<>();
    private final JettyThreads threads = new JettyThreads("pando-http");
    private final Server server = new Server(threads.pool(), threads.newScheduler(), null);
    private final boolean onLoopback;
    private final Address address;
    private volatile boolean ready;

    /** Binds the port, or any free one for port 0, and starts to answer. */
    public HttpListener(String host, int port) {
        onLoopback = Loopback.isLoopback(host);
        HttpConfiguration http = new HttpConfiguration();
        http.setSendServerVersion(false);
        http.setRequestHeaderSize(MAX_HEADER_BYTES);
        HttpConnectionFactory protocol = new HttpConnectionFactory(http);
        protocol.setInputBufferSize(64 * 1024);
        ServerConnector connector = new ServerConnector(server, /* acceptors= */ 0, /* selectors= */ 1, protocol);
        connector.setHost(host);
        connector.setPort(port);
        connector.setAcceptQueueSize(JettyThreads.MAX_THREADS);
        connector.setIdleTimeout(IDLE_TIMEOUT.toMillis());
        server.addConnector(connector);
        server.setHandler(new Dispatcher());
        try {
            server.start();
        } catch (Exception failure) {
            threads.stop(server);
            Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
            throw new PandoException(
                    ErrorCode.NETWORK_ERROR, "Cannot listen on %s:%d: %s".formatted(host, port, cause), failure);
        }
        address = new Address(host, connector.getLocalPort());
    }

    public Address address() {
        return address;
    }

    /** Sends the requests for exactly this path, such as {@code /ping}, to a handler. A path has one handler. */
    public Registration mount(String path, Exchange.Handler handler) {
        // An object of its own, so that closing twice cannot remove a successor.
        Exchange.Handler entry = exchange -> handler.handle(exchange);
        if (handlers.putIfAbsent(path, entry) != null) {
            throw new PandoException(ErrorCode.LOGICAL_ERROR, "The path %s already has a handler".formatted(path));
        }
        return () -> handlers.remove(path, entry);
    }

    /** Declares the node started: from now on a path without a handler gives 404, and no longer 503. */
    public void ready() {
        ready = true;
    }

    /** Frees the port and breaks its connections, then interrupts running handlers and waits for them. */
    @Override
    public void close() {
        threads.stop(server);
    }

    private void dispatch(Request request, Exchange exchange) throws IOException {
        // A web page must not reach the node through the browser of someone on its machine: neither by a request across
        // origins, nor by a name of its own that it has pointed at loopback.
        String ownOrigin = "http://" + exchange.header("Host").orElse("");
        if (!exchange.header("Origin").orElse(ownOrigin).equalsIgnoreCase(ownOrigin)) {
            exchange.respond(403, "Requests from the pages of another origin are refused\n");
            return;
        }
        if (onLoopback && !Loopback.isLoopback(Request.getServerName(request))) {
            exchange.respond(403, "The Host header must be localhost or a loopback address\n");
            return;
        }
        // Read first: a handler that was mounted before ready() is then certain to be found.
        boolean wasReady = ready;
        Exchange.Handler handler = handlers.get(Request.getPathInContext(request));
        if (handler != null) {
            handler.handle(exchange);
            return;
        }
        // A client that is still sending would see a broken connection instead of the answer.
        exchange.requestBody().transferTo(OutputStream.nullOutputStream());
        exchange.respond(wasReady ? 404 : 503, wasReady ? "There is nothing at this path\n" : "The node is starting\n");
    }

    private final class Dispatcher extends Handler.Abstract {
        @Override
        public boolean handle(Request request, Response response, Callback callback) {
            // A handler may compute for as long as it likes.
            request.addIdleTimeoutListener(timeout -> false);
            JettyExchange exchange = new JettyExchange(request, response);
            try {
                answer(request, exchange);
                exchange.finish();
                callback.succeeded();
            } catch (IOException broken) {
                LOG.debug(
                        "The response to {} was cut short", request.getHttpURI().getPath(), broken);
                exchange.abort();
                callback.failed(new Request.Handler.AbortException(broken));
            }
            return true;
        }

        private void answer(Request request, Exchange exchange) throws IOException {
            try {
                dispatch(request, exchange);
            } catch (IOException | RuntimeException | Error failure) {
                if (!(failure instanceof IOException || failure instanceof PandoException)) {
                    LOG.warn("The handler of {} failed", request.getHttpURI().getPath(), failure);
                }
                if (exchange.isCommitted()) {
                    throw new IOException(failure);
                }
                exchange.respond(500, PeerProtocol.asError(failure).getMessage() + "\n");
            }
        }
    }
}
