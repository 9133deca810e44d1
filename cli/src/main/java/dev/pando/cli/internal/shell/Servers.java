package dev.pando.cli.internal.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/** The servers of a client. Inserts go to each in turn, and other statements to the first that can be reached. */
public final class Servers {
    private final List<URI> addresses;
    private final Optional<String> authorization;

    /** Starts anywhere, so that commands which each insert once are spread too. */
    private int nextForInsert;

    /** A call that is connected, and the server that it goes to. */
    record Contact(URI server, HttpCall call) {}

    public Servers(List<String> urls, Optional<String> user, Optional<String> password) {
        this.addresses = urls.stream().map(Servers::addressOf).toList();
        this.authorization = user.or(() -> password.map(unused -> "default"))
                .map(name -> "Basic "
                        + Base64.getEncoder().encodeToString((name + ":" + password.orElse("")).getBytes(UTF_8)));
        this.nextForInsert = ThreadLocalRandom.current().nextInt(addresses.size());
    }

    /** Passes over the servers that cannot be reached, to which nothing has been sent. */
    Contact contact(boolean isInsert, Map<String, String> parameters) {
        List<String> failures = new ArrayList<>();
        for (int attempt = 0; attempt < addresses.size(); attempt++) {
            URI server = addresses.get(isInsert ? nextForInsert : attempt);
            nextForInsert = isInsert ? (nextForInsert + 1) % addresses.size() : nextForInsert;
            try {
                return new Contact(server, new HttpCall(server, authorization, parameters));
            } catch (IOException e) {
                failures.add("%s (%s)"
                        .formatted(server, e instanceof UnknownHostException ? "unknown host" : e.getMessage()));
            }
        }
        throw new PandoException(
                ErrorCode.ALL_CONNECTION_TRIES_FAILED, "Cannot connect to " + String.join(" or ", failures));
    }

    /** Returns the answer to a short statement about another one, or nothing if there is none in time. */
    Optional<String> ask(URI server, String sql) {
        try {
            return Optional.of(answerOf(server, sql));
        } catch (IOException | PandoException theOtherStatementWillTell) {
            return Optional.empty();
        }
    }

    /** A server that refuses a long upload stops reading it, and its answer is lost. Its log still has the reason. */
    PandoException explain(PandoException broken, Contact contact, String queryId) {
        try {
            String logged = answerOf(
                    contact.server(),
                    "SELECT exception FROM system.query_log WHERE query_id = '%s' AND exception_code != 0 LIMIT 1 FORMAT TabSeparatedRaw"
                            .formatted(queryId));
            return logged.isBlank() ? broken : contact.call().errorOf(logged, "an error");
        } catch (PandoException e) {
            return e.code() == ErrorCode.AUTHENTICATION_FAILED || e.code() == ErrorCode.REQUIRED_PASSWORD ? e : broken;
        } catch (IOException e) {
            return broken;
        }
    }

    private String answerOf(URI server, String sql) throws IOException {
        ByteArrayOutputStream answer = new ByteArrayOutputStream();
        new HttpCall(server, authorization, Map.of())
                .within(Duration.ofSeconds(2))
                .exchange(new ByteArrayInputStream(sql.getBytes(UTF_8)), answer);
        return answer.toString(UTF_8);
    }

    private static URI addressOf(String url) {
        try {
            URI address = new URI(url.contains("://") ? url : "http://" + url);
            if (address.getHost() != null
                    && address.getScheme().matches("https?")
                    && address.getPort() <= 0xFFFF
                    && address.getUserInfo() == null
                    && address.getQuery() == null
                    && address.getFragment() == null) {
                return address.getPath().isEmpty() ? address.resolve("/") : address;
            }
            throw badAddress();
        } catch (URISyntaxException e) {
            throw badAddress();
        }
    }

    /** The text is not repeated, since it may hold a password. */
    private static PandoException badAddress() {
        return new PandoException(
                ErrorCode.BAD_ARGUMENTS,
                "A --url is written http://HOST:PORT or https://HOST:PORT, with no user and no parameters");
    }
}
