package dev.pando.internal.http;

import dev.pando.core.Address;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.seam.Registration;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.server.ConnectionFactory;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.SslConnectionFactory;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A listening HTTP port, on which handlers are mounted by path. */
public final class HttpListener implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(HttpListener.class);

    /** A query may come in the URL, which ClickHouse allows 1 MiB. */
    private static final int MAX_HEADER_BYTES = (1024 + 64) * 1024;

    private final Map<String, Exchange.Handler> handlers = new ConcurrentHashMap<>();
    private final JettyThreads threads = new JettyThreads("pando-http");
    private final Server server = new Server(threads.pool(), threads.newScheduler(), null);
    private final BooleanSupplier hasPasswords;
    private final String ownName;
    private final Address address;
    private volatile boolean ready;

    /**
     * Binds the port, or any free one for port 0, and starts to answer.
     *
     * @param hasPasswords tells whether the handlers ask who is calling; if not, requests must name this machine
     */
    public HttpListener(String host, int port, PortSettings settings, BooleanSupplier hasPasswords) {
        this.hasPasswords = hasPasswords;
        try {
            ServerConnector connector = newConnector(settings);
            connector.setHost(host);
            connector.setPort(port);
            server.addConnector(connector);
            server.setHandler(new Dispatcher());
            ownName = settings.advertisedHost().isPresent()
                    ? settings.advertisedHost().get()
                    : nameOf(host);
            server.start();
            address = new Address(ownName, connector.getLocalPort());
        } catch (Exception failure) {
            threads.stop(server);
            Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
            throw new PandoException(
                    ErrorCode.NETWORK_ERROR, "Cannot listen on %s:%d: %s".formatted(host, port, cause), failure);
        }
    }

    /** Returns where peers reach the port. */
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

    private ServerConnector newConnector(PortSettings settings) {
        HttpConfiguration http = new HttpConfiguration();
        http.setSendServerVersion(false);
        http.setRequestHeaderSize(MAX_HEADER_BYTES);
        HttpConnectionFactory protocol = new HttpConnectionFactory(http);
        protocol.setInputBufferSize(64 * 1024);
        List<ConnectionFactory> layers = new ArrayList<>(List.of(protocol));
        settings.tls().ifPresent(tls -> {
            SslContextFactory.Server contexts = new SslContextFactory.Server();
            contexts.setSslContext(tls.context());
            // There is one certificate, and whether it fits the name is for the client to say.
            http.addCustomizer(new SecureRequestCustomizer(/* sniHostCheck= */ false));
            layers.add(0, new SslConnectionFactory(contexts, protocol.getProtocol()));
        });
        ServerConnector connector = new ServerConnector(
                server, /* acceptors= */ 0, /* selectors= */ 1, layers.toArray(ConnectionFactory[]::new));
        connector.setAcceptQueueSize(JettyThreads.MAX_THREADS);
        connector.setIdleTimeout(settings.idleTimeout().toMillis());
        // Jetty's own limit stops accepting, which leaves clients waiting with no word.
        connector.addEventListener(new Connection.Listener() {
            @Override
            public void onOpened(Connection connection) {
                if (connector.getConnectedEndPoints().size() > settings.maxConnections()) {
                    connection.getEndPoint().close();
                }
            }
        });
        return connector;
    }

    private static String nameOf(String host) throws UnknownHostException {
        return host.matches("0\\.0\\.0\\.0|\\[?::]?")
                ? InetAddress.getLocalHost().getHostName()
                : host;
    }

    /**
     * A web page must not reach the node through the browser of someone who can: neither by a request across origins, nor
     * by a name of its own that it has pointed at loopback.
     */
    private Optional<String> objectionTo(Request request, Exchange exchange) {
        String ownOrigin = (request.isSecure() ? "https://" : "http://")
                + exchange.header("Host").orElse("");
        if (!exchange.header("Origin").orElse(ownOrigin).equalsIgnoreCase(ownOrigin)
                || !exchange.header("Sec-Fetch-Site").orElse("none").matches("none|same-origin")) {
            return Optional.of("Requests from the pages of another origin are refused\n");
        }
        String name = Request.getServerName(request);
        boolean isOwnName = Loopback.isLoopback(name) || name.equalsIgnoreCase(ownName);
        return isOwnName || hasPasswords.getAsBoolean()
                ? Optional.empty()
                : Optional.of("The Host header must be localhost or a loopback address\n");
    }

    private void dispatch(Request request, Exchange exchange) throws IOException {
        Optional<String> objection = objectionTo(request, exchange);
        if (objection.isPresent()) {
            exchange.respond(403, objection.get());
            return;
        }
        // Read first: a handler that was mounted before ready() is then certain to be found.
        boolean wasReady = ready;
        Exchange.Handler handler = handlers.get(Request.getPathInContext(request));
        if (handler != null) {
            handler.handle(exchange);
            return;
        }
        exchange.drainRequest();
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
