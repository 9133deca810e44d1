package dev.pando;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.Address;
import dev.pando.core.Cluster;
import dev.pando.core.Shard;
import dev.pando.internal.http.Tls;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsTest {
    private static final String FILE = """
https_port: 0
interserver_http_host: localhost
interserver_http_credentials: {password: shared}
users: {me: {password_sha256_hex: 2BB80D537B1DA3E38BD30361AA855686BDE0EACD7162FEF6A25FE97BF527A25B}}
openSSL:
  server: {certificateFile: '%s', privateKeyFile: '%s'}
  client: {caConfig: '%1$s'}
""";

    @TempDir
    private static Path directory;

    private static Path certificate;
    private static Path key;

    @BeforeAll
    static void makeCertificateForLocalhost() throws Exception {
        Path store = directory.resolve("store.p12");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(), "-keystore", store.toString()));
        command.addAll(
                List.of("-genkeypair -alias node -keyalg EC -dname CN=node -ext san=dns:localhost -storepass unused"
                        .split(" ", -1)));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        KeyStore keys = KeyStore.getInstance(store.toFile(), "unused".toCharArray());
        certificate = pem("CERTIFICATE", keys.getCertificate("node").getEncoded());
        key = pem("PRIVATE KEY", keys.getKey("node", "unused".toCharArray()).getEncoded());
    }

    @Test
    void clientsAndPeersUseTlsAndCheckTheCertificate() throws Exception {
        Path file = Files.writeString(directory.resolve("config.yaml"), FILE.formatted(certificate, key));
        SSLContext trusting = new Tls.PemFiles(certificate, key, Optional.of(certificate)).context();
        try (Pando server = Pando.open(Configuration.load(file))) {
            HttpClientOf https = new HttpClientOf(
                    server, HttpClient.newBuilder().sslContext(trusting).build(), "https");
            assertThat(https.post("?user=me&password=secret", "CREATE TABLE t ORDER BY k AS SELECT 7 AS k")
                            .statusCode())
                    .isEqualTo(200);
            assertThatThrownBy(() -> new HttpClientOf(server).get("ping")).isInstanceOf(UncheckedIOException.class);

            Address named = server.address().orElseThrow();
            assertThat(askAsPeer(named, trusting, "shared")).isEqualTo("[[7]]");
            assertThatThrownBy(() -> askAsPeer(named, trusting, "guessed")).hasMessageContaining("same secret");
            assertThatThrownBy(() -> askAsPeer(named, SSLContext.getDefault(), "shared"))
                    .hasMessageContaining("certification path");
            assertThatThrownBy(() -> askAsPeer(new Address("127.0.0.1", named.port()), trusting, "shared"))
                    .hasMessageContaining("subject alternative names");
        }
    }

    @Test
    void aKeyInAnotherFormIsNamedWithTheWayOut() throws IOException {
        Path file = Files.writeString(directory.resolve("wrong.yaml"), FILE.formatted(certificate, certificate));
        assertThatThrownBy(() -> Configuration.load(file)).hasMessageContainingAll("key openSSL", "openssl pkcs8");
    }

    private static String askAsPeer(Address server, SSLContext context, String secret) {
        try (Pando peer = Pando.open(Configuration.builder(directory.resolve("peer"))
                .tls(context)
                .secret(secret)
                .cluster(Cluster.of("c", Shard.logical(server)))
                .build())) {
            return peer.query("SELECT k FROM cluster(c, default.t)").toList().toString();
        }
    }

    private static Path pem(String kind, byte[] bytes) throws IOException {
        return Files.writeString(
                directory.resolve(kind),
                "-----BEGIN %s-----\n%s\n-----END %1$s-----\n"
                        .formatted(kind, Base64.getMimeEncoder().encodeToString(bytes)));
    }
}
