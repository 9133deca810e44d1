package dev.pando.internal.configuration;

import dev.pando.core.ErrorCode;
import dev.pando.internal.http.PortSettings;
import dev.pando.internal.http.Tls;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Reads the keys that say who may reach a node, and how: its port, TLS, limits and users. */
record AccessReader(SettingsBuilder settings, Consumer<Key> ignore) {
    static final List<String> KEYS = List.of(
            "http_port",
            "https_port",
            "openSSL",
            "listen_host",
            "interserver_http_host",
            "interserver_http_credentials",
            "max_connections",
            "max_concurrent_queries",
            "users");

    void read(Key root) {
        Optional<Key> plain = root.optional("http_port");
        Optional<Key> secure = root.optional("https_port");
        if (plain.isPresent() && secure.isPresent()) {
            throw secure.get().error(ErrorCode.BAD_ARGUMENTS, "A node has one port, so give http_port or https_port");
        }
        plain.or(() -> secure).ifPresent(key -> key.give(key.integer(), settings::httpPort));
        if (secure.isPresent()) {
            tls(root.required("openSSL"));
        } else {
            root.optional("openSSL").ifPresent(ignore);
        }
        listenHosts(root.all("listen_host"));
        root.optional("interserver_http_host").ifPresent(key -> key.give(key.text(), settings::advertisedHost));
        root.optional("max_connections").ifPresent(key -> key.give(key.integer(), settings::maxConnections));
        // ClickHouse's files say 0 for no limit, or 1000.
        root.optional("max_concurrent_queries")
                .ifPresent(key -> key.give(
                        key.integer() == 0
                                ? PortSettings.MOST_CONCURRENT_QUERIES
                                : Math.min(key.integer(), PortSettings.MOST_CONCURRENT_QUERIES),
                        settings::maxConcurrentQueries));
        root.optional("users").ifPresent(users -> users.distinctChildren().forEach(this::user));
    }

    /** Checks every host, and takes one: the first that is not IPv6, if there is such. */
    private void listenHosts(List<Key> hosts) {
        hosts.forEach(host -> host.give(host.text(), settings::listenHost));
        List<Key> preferred = hosts.stream()
                .sorted(Comparator.comparing(host -> host.text().contains(":")))
                .toList();
        preferred.stream().findFirst().ifPresent(host -> settings.listenHost(host.text()));
        preferred.stream().skip(1).forEach(ignore);
    }

    private void tls(Key openSsl) {
        openSsl.allowOnly("server", "client");
        Key server = openSsl.required("server");
        server.optional("verificationMode")
                .filter(mode -> !mode.text().equals("none"))
                .ifPresent(mode -> {
                    throw mode.error(ErrorCode.NOT_IMPLEMENTED, "Certificates of clients are not supported");
                });
        Optional<Key> client = openSsl.optional("client");
        Stream.concat(server.children().stream(), client.stream().flatMap(key -> key.children().stream()))
                .filter(key ->
                        !key.path().matches("openSSL\\.(server\\.(certificateFile|privateKeyFile)|client\\.caConfig)"))
                .forEach(ignore);
        Tls files = new Tls.PemFiles(
                server.required("certificateFile").file(),
                server.required("privateKeyFile").file(),
                client.flatMap(key -> key.optional("caConfig")).map(Key::file));
        openSsl.checked(files::context);
        settings.tls(files);
    }

    /** What would narrow a user's rights is refused, since ignoring it would widen them. */
    private void user(Key user) {
        user.allowOnly("password", "password_sha256_hex", "readonly", "profile");
        Optional<Key> profile = user.optional("profile");
        profile.filter(key -> !key.text().matches("default|readonly")).ifPresent(key -> {
            throw key.error(ErrorCode.NOT_IMPLEMENTED, "The only profiles are default and readonly");
        });
        boolean isReadOnly = user.optional("readonly").map(Key::flag).orElse(false)
                || profile.filter(key -> key.text().equals("readonly")).isPresent();
        Optional<String> password = user.optional("password").map(Key::text);
        Optional<String> hash = user.optional("password_sha256_hex").map(Key::text);
        if (password.isPresent() == hash.isPresent()) {
            throw user.error(ErrorCode.BAD_ARGUMENTS, "It needs either password_sha256_hex or password");
        }
        settings.user(user.checked(() -> hash.map(
                        digits -> new User(user.name(), digits.toLowerCase(Locale.ROOT), isReadOnly))
                .orElseGet(() -> User.withPassword(user.name(), password.orElseThrow(), isReadOnly))));
    }
}
