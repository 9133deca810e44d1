package dev.pando.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.internal.configuration.User;
import dev.pando.internal.http.Exchange;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;

/** Finds out which user a request comes from. */
final class Authentication {
    private static final String DEFAULT_NAME = "default";
    private static final String BASIC = "Basic ";

    /** Stands for everybody on a node without users, and is compared with where a name is unknown. */
    private static final User ANYBODY = User.withPassword(DEFAULT_NAME, "", /* isReadOnly= */ false);

    private Authentication() {}

    private record Credentials(String name, String password) {}

    /** A node without users takes any credentials, so that an application's own can be pointed at a test cluster. */
    static User userOf(Exchange exchange, Map<String, User> users) {
        if (users.isEmpty()) {
            return ANYBODY;
        }
        Optional<Credentials> given = credentials(
                        exchange.header("X-ClickHouse-User"), exchange.header("X-ClickHouse-Key"))
                .or(() -> exchange.header("Authorization").map(Authentication::basic))
                .or(() -> credentials(
                        Optional.ofNullable(exchange.parameters().get("user")),
                        Optional.ofNullable(exchange.parameters().get("password"))));
        Credentials credentials = given.orElse(new Credentials(DEFAULT_NAME, ""));
        User user = users.getOrDefault(credentials.name(), ANYBODY);
        if (user.hasPassword(credentials.password()) && users.containsKey(credentials.name())) {
            return user;
        }
        if (given.isEmpty()) {
            exchange.setHeader("WWW-Authenticate", "Basic realm=\"Pando\", charset=\"UTF-8\"");
            throw new PandoException(ErrorCode.REQUIRED_PASSWORD, "This node needs a user and a password");
        }
        throw refusal();
    }

    private static Optional<Credentials> credentials(Optional<String> name, Optional<String> password) {
        return name.or(() -> password)
                .map(any -> new Credentials(
                        name.filter(text -> !text.isEmpty()).orElse(DEFAULT_NAME), password.orElse("")));
    }

    private static Credentials basic(String header) {
        if (!header.regionMatches(/* ignoreCase= */ true, 0, BASIC, 0, BASIC.length())) {
            throw new PandoException(ErrorCode.AUTHENTICATION_FAILED, "The only scheme of Authorization is Basic");
        }
        try {
            String[] pair = new String(
                            Base64.getDecoder()
                                    .decode(header.substring(BASIC.length()).strip()),
                            UTF_8)
                    .split(":", 2);
            return new Credentials(pair[0], pair.length == 2 ? pair[1] : "");
        } catch (IllegalArgumentException malformed) {
            throw refusal();
        }
    }

    /** It repeats nothing that was sent: a password may have been typed for a name. */
    private static PandoException refusal() {
        return new PandoException(
                ErrorCode.AUTHENTICATION_FAILED,
                "Authentication failed: the password is incorrect, or there is no such user");
    }
}
