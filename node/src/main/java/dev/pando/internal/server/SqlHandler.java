package dev.pando.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.execution.CoreSettings;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.failure.Failures;
import dev.pando.core.internal.failure.Unsupported;
import dev.pando.core.internal.setting.Settings;
import dev.pando.core.internal.text.Quoting;
import dev.pando.internal.compression.Coding;
import dev.pando.internal.compression.DecodedBody;
import dev.pando.internal.configuration.User;
import dev.pando.internal.http.Exchange;
import dev.pando.internal.process.RunningQuery;
import dev.pando.internal.statement.ReadOnly;
import dev.pando.internal.statement.Request;
import dev.pando.internal.statement.Result;
import dev.pando.internal.statement.Services;
import dev.pando.internal.statement.Session;
import dev.pando.internal.statement.StatementRunner;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers {@code /}: the {@code query} parameter and the body together are one statement and its rows. */
public final class SqlHandler implements Exchange.Handler {
    private static final int MAX_QUERY_ID_LENGTH = 1024;
    private static final Logger LOG = LoggerFactory.getLogger(SqlHandler.class);

    private final Services services;
    private final StatementRunner runner;
    private final HttpSessions sessions;
    private final AtomicInteger running = new AtomicInteger();

    public SqlHandler(Services services, StatementRunner runner) {
        this.services = services;
        this.runner = runner;
        this.sessions = new HttpSessions(
                services.seams().clock(), services.seams().scheduler().newMonitor());
    }

    /** Answers {@code /ping}. */
    public static void ping(Exchange exchange) throws IOException {
        exchange.respond(200, "Ok.\n");
    }

    @Override
    public void handle(Exchange exchange) throws IOException {
        boolean isPost = exchange.method().equals("POST");
        if (!isPost && !exchange.method().matches("GET|HEAD")) {
            exchange.setHeader("Allow", "GET, HEAD, POST");
            exchange.respond(405, "Use GET or POST.\n");
        } else if (!isPost && !exchange.parameters().containsKey("query")) {
            ping(exchange);
        } else {
            try (Reply reply = new Reply(exchange, services.seams().scheduler())) {
                answer(exchange, reply);
            }
        }
    }

    private void answer(Exchange exchange, Reply reply) throws IOException {
        try {
            if (HttpSettings.isOn(exchange.parameters(), "compress")) {
                reply.useFrames();
            }
            admit(
                    exchange,
                    Authentication.userOf(exchange, services.configuration().users()),
                    reply);
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
            PandoException error = Failures.asError(e);
            if (error.code() == ErrorCode.LOGICAL_ERROR) {
                LOG.error("A statement failed on a bug", error);
            }
            reply.fail(error);
        }
    }

    private void admit(Exchange exchange, User user, Reply reply) throws IOException {
        int limit = services.configuration().port().maxConcurrentQueries();
        if (running.getAndUpdate(count -> Math.min(count + 1, limit)) == limit) {
            throw new PandoException(
                    ErrorCode.TOO_MANY_SIMULTANEOUS_QUERIES,
                    "The node is running %d statements, which is its max_concurrent_queries".formatted(limit));
        }
        try (HttpSessions.Lease lease = sessions.open(user.name(), exchange.parameters());
                InputStream body = decodedBody(exchange)) {
            run(exchange, body, user, lease.session(), reply);
        } finally {
            running.decrementAndGet();
        }
    }

    private void run(Exchange exchange, InputStream body, User user, Session session, Reply reply) throws IOException {
        Map<String, String> parameters = new LinkedHashMap<>(exchange.parameters());
        exchange.header("X-ClickHouse-Database").ifPresent(name -> parameters.putIfAbsent("database", name));
        exchange.header("X-ClickHouse-Format").ifPresent(name -> parameters.putIfAbsent("default_format", name));
        exchange.header("X-ClickHouse-Query-Id").ifPresent(id -> parameters.putIfAbsent("query_id", id));
        String text = parameters.containsKey("query") ? parameters.get("query") + "\n" : "";
        QueryContext context = context(parameters, session, user);
        Request request = Request.read(
                        new SequenceInputStream(new ByteArrayInputStream(text.getBytes(UTF_8)), body),
                        context.settings())
                .withId(queryId(parameters));
        if (!exchange.method().equals("POST")
                && !request.statement().statement().isRead()) {
            throw new PandoException(ErrorCode.READONLY, "A GET request can only read; use POST");
        }
        if (user.isReadOnly() && request.changesNode()) {
            throw new PandoException(
                    ErrorCode.READONLY, "User %s can only read".formatted(Quoting.string(user.name())));
        }
        RunningQuery query = runner.start(request, context);
        exchange.setHeader("X-ClickHouse-Query-Id", query.id());
        try (Result result =
                runner.run(request, session, query, parameters.getOrDefault("default_format", "TabSeparated"))) {
            reply.send(result);
        }
    }

    /** The id goes back in a header. If Jetty found that too long, the client would see an error after a write that succeeded. */
    private static String queryId(Map<String, String> parameters) {
        String id = parameters.getOrDefault("query_id", "");
        if (id.length() > MAX_QUERY_ID_LENGTH) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "The query_id has %d characters, and the limit is %d".formatted(id.length(), MAX_QUERY_ID_LENGTH));
        }
        return id;
    }

    private QueryContext context(Map<String, String> parameters, Session session, User user) {
        Settings settings = session.settings().with(CoreSettings.USER, user.name());
        for (Map.Entry<String, String> parameter : parameters.entrySet()) {
            if (!HttpSettings.RESERVED.contains(parameter.getKey())) {
                settings = services.settings().apply(settings, parameter.getKey(), parameter.getValue());
            }
        }
        ReadOnly.requireKept(session.settings(), settings);
        Optional<String> database =
                Optional.ofNullable(parameters.get("database")).filter(name -> !name.isEmpty());
        database.ifPresent(services.catalog()::requireDatabase);
        return services.newContext(settings, database.orElse(session.database()));
    }

    private static InputStream decodedBody(Exchange exchange) {
        Unsupported.refuseIf(
                exchange.header("Content-Type")
                        .filter(type -> type.startsWith("multipart/"))
                        .isPresent(),
                "A multipart request");
        List<Coding> codings = new ArrayList<>();
        exchange.header("Content-Encoding").flatMap(Coding::ofContent).ifPresent(codings::add);
        if (HttpSettings.isOn(exchange.parameters(), "decompress")) {
            codings.add(Coding.FRAMES);
        }
        return new DecodedBody(exchange.requestBody(), codings);
    }
}
