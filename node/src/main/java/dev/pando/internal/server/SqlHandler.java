package dev.pando.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.setting.Settings;
import dev.pando.internal.definition.Unsupported;
import dev.pando.internal.http.Exchange;
import dev.pando.internal.statement.Request;
import dev.pando.internal.statement.Result;
import dev.pando.internal.statement.Services;
import dev.pando.internal.statement.Session;
import dev.pando.internal.statement.StatementRunner;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers {@code /}: the {@code query} parameter and the body together are one statement and its rows. */
public final class SqlHandler implements Exchange.Handler {
    private static final Logger LOG = LoggerFactory.getLogger(SqlHandler.class);
    /** The parameters that are no settings. */
    private static final Set<String> RESERVED = Set.of("query", "database", "session_id", "default_format", "query_id");
    /** How much of a refused request is still read, so that a client that is sending gets to see the error. */
    private static final long MOST_BYTES_TO_DRAIN = 64L << 20;

    private final Services services;
    private final StatementRunner runner;
    private final HttpSessions sessions;

    public SqlHandler(Services services, StatementRunner runner) {
        this.services = services;
        this.runner = runner;
        this.sessions = new HttpSessions(services.seams().scheduler().newMonitor());
    }

    /** Answers {@code /ping}. */
    public static void ping(Exchange exchange) throws IOException {
        exchange.respond(200, "Ok.\n");
    }

    @Override
    public void handle(Exchange exchange) throws IOException {
        boolean isPost = exchange.method().equals("POST");
        if (!isPost && !exchange.method().matches("GET|HEAD")) {
            exchange.respond(405, "Use GET or POST.\n");
        } else if (!isPost && !exchange.parameters().containsKey("query")) {
            ping(exchange);
        } else {
            try {
                run(exchange, isPost);
            } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
                fail(exchange, PandoException.from(e));
            }
        }
    }

    private void run(Exchange exchange, boolean mayWrite) throws IOException {
        String encoding = exchange.header("Content-Encoding").orElse("identity");
        Unsupported.refuseIf(!encoding.equalsIgnoreCase("identity"), "Content-Encoding " + encoding);
        Map<String, String> parameters = new LinkedHashMap<>(exchange.parameters());
        exchange.header("X-ClickHouse-Database").ifPresent(name -> parameters.putIfAbsent("database", name));
        exchange.header("X-ClickHouse-Format").ifPresent(name -> parameters.putIfAbsent("default_format", name));
        String query = parameters.containsKey("query") ? parameters.get("query") + "\n" : "";
        Session session = Optional.ofNullable(parameters.get("session_id"))
                .map(sessions::named)
                .orElseGet(Session::new);
        QueryContext context = context(parameters, session);
        Request request = Request.read(
                        new SequenceInputStream(
                                new ByteArrayInputStream(query.getBytes(UTF_8)), exchange.requestBody()),
                        context.settings())
                .withId(parameters.getOrDefault("query_id", ""));
        if (!mayWrite && !request.isReadOnly()) {
            throw new PandoException(ErrorCode.READONLY, "A GET request can only read; use POST");
        }
        try (Result result =
                runner.run(request, session, context, parameters.getOrDefault("default_format", "TabSeparated"))) {
            exchange.setHeader("Content-Type", result.format().contentType());
            exchange.setHeader("X-ClickHouse-Format", result.format().names().get(0));
            exchange.setHeader("X-ClickHouse-Summary", result.query().summary());
            result.writeTo(exchange.responseBody());
        }
    }

    private QueryContext context(Map<String, String> parameters, Session session) {
        Settings settings = session.settings();
        for (Map.Entry<String, String> parameter : parameters.entrySet()) {
            if (!RESERVED.contains(parameter.getKey())) {
                settings = services.settings().apply(settings, parameter.getKey(), parameter.getValue());
            }
        }
        Optional.ofNullable(parameters.get("database")).ifPresent(services.catalog()::requireDatabase);
        return services.newContext(settings, parameters.getOrDefault("database", session.database()));
    }

    private static void fail(Exchange exchange, PandoException error) throws IOException {
        if (error.code() == ErrorCode.LOGICAL_ERROR) {
            LOG.error("A statement failed on a bug", error);
        }
        String message = error.getMessage() + "\n";
        if (exchange.isCommitted()) {
            exchange.responseBody().write(("\n" + message).getBytes(UTF_8));
            exchange.responseBody().flush();
            exchange.abort();
            return;
        }
        drain(exchange.requestBody());
        exchange.setHeader(
                "X-ClickHouse-Exception-Code", Integer.toString(error.code().number()));
        exchange.respond(statusOf(error.code()), message);
    }

    private static void drain(InputStream body) {
        try {
            byte[] buffer = new byte[16 * 1024];
            long drained = 0;
            for (int count = 0; count >= 0 && drained < MOST_BYTES_TO_DRAIN; count = body.read(buffer)) {
                drained += count;
            }
        } catch (IOException e) {
            LOG.debug("The rest of a refused request cannot be read", e);
        }
    }

    private static int statusOf(ErrorCode code) {
        return switch (code) {
            case UNKNOWN_DATABASE,
                    UNKNOWN_TABLE,
                    UNKNOWN_IDENTIFIER,
                    UNKNOWN_FUNCTION,
                    UNKNOWN_TYPE,
                    UNKNOWN_STORAGE,
                    UNKNOWN_FORMAT,
                    UNKNOWN_SETTING -> 404;
            case SYNTAX_ERROR,
                    BAD_ARGUMENTS,
                    INCORRECT_DATA,
                    TYPE_MISMATCH,
                    DUPLICATE_COLUMN,
                    ILLEGAL_COLUMN,
                    TOO_BIG_AST -> 400;
            case NOT_IMPLEMENTED -> 501;
            default -> code.name().startsWith("CANNOT_PARSE_") ? 400 : 500;
        };
    }
}
