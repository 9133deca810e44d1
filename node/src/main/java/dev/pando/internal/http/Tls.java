package dev.pando.internal.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** Where a node's key, its certificate and the authorities that it trusts come from. */
public sealed interface Tls {
    SSLContext context();

    /** The application's own. */
    record Given(SSLContext context) implements Tls {}

    /** Files in PEM. Without {@code authorities}, those of the JVM are trusted. */
    record PemFiles(Path certificates, Path privateKey, Optional<Path> authorities) implements Tls {
        private static final Pattern KEY = Pattern.compile("-----BEGIN PRIVATE KEY-----([^-]+)-----END");

        @Override
        public SSLContext context() {
            try {
                List<Certificate> chain = certificatesIn(certificates);
                KeyStore own = emptyStore();
                own.setKeyEntry("node", keyFor(chain.get(0)), new char[0], chain.toArray(Certificate[]::new));
                KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
                keys.init(own, new char[0]);
                TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
                trust.init(authorities.isPresent() ? storeOf(certificatesIn(authorities.get())) : null);
                SSLContext context = SSLContext.getInstance("TLS");
                context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
                return context;
            } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
                throw new PandoException(
                        ErrorCode.BAD_ARGUMENTS,
                        "Cannot use the certificate %s with the key %s: %s".formatted(certificates, privateKey, e),
                        e);
            }
        }

        private PrivateKey keyFor(Certificate certificate) throws IOException, GeneralSecurityException {
            Matcher key = KEY.matcher(Files.readString(privateKey, ISO_8859_1));
            if (!key.find()) {
                throw new PandoException(
                        ErrorCode.BAD_ARGUMENTS,
                        "%s holds no unencrypted PKCS #8 key. `openssl pkcs8 -topk8 -nocrypt` converts one"
                                .formatted(privateKey));
            }
            return KeyFactory.getInstance(certificate.getPublicKey().getAlgorithm())
                    .generatePrivate(
                            new PKCS8EncodedKeySpec(Base64.getMimeDecoder().decode(key.group(1))));
        }

        private static List<Certificate> certificatesIn(Path file) throws IOException {
            try (InputStream in = Files.newInputStream(file)) {
                List<Certificate> found =
                        List.copyOf(CertificateFactory.getInstance("X.509").generateCertificates(in));
                if (found.isEmpty()) {
                    throw new CertificateException("it is empty");
                }
                return found;
            } catch (CertificateException e) {
                throw new PandoException(
                        ErrorCode.BAD_ARGUMENTS, "%s holds no certificate: %s".formatted(file, e.getMessage()), e);
            }
        }

        private static KeyStore storeOf(List<Certificate> trusted) throws IOException, GeneralSecurityException {
            KeyStore store = emptyStore();
            for (Certificate certificate : trusted) {
                store.setCertificateEntry("authority-" + store.size(), certificate);
            }
            return store;
        }

        private static KeyStore emptyStore() throws IOException, GeneralSecurityException {
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            return store;
        }
    }
}
