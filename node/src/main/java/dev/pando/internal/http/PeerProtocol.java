package dev.pando.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.failure.Failures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * What both ends of a call between nodes agree on.
 *
 * <p>A call is a POST to {@code /peer/<route>}, with headers for the format version, the body's CRC32C and a signature.
 * Status 200 means that the handler was run, and the body is then in frames. Any other status means that it was not.
 *
 * <p>A frame is a kind (1 byte), a length (4), a payload, and the CRC32C (4) of the kinds, lengths and payloads of all
 * frames so far. Numbers are big-endian. A reply is any number of data frames, then an end frame or an error frame. An
 * error's payload is its code (4 bytes) and its reason in UTF-8.
 */
final class PeerProtocol {
    static final String VERSION = "1";
    static final String VERSION_HEADER = "X-Pando-Version";
    static final String CHECKSUM_HEADER = "X-Pando-Checksum";
    static final String SIGNATURE_HEADER = "X-Pando-Signature";

    static final int MAX_REQUEST_BYTES = 1 << 30;
    static final int MAX_PAYLOAD_BYTES = 64 * 1024;
    static final int FRAME_HEADER_BYTES = 1 + Integer.BYTES;

    static final byte DATA = 1;
    static final byte END = 2;
    static final byte ERROR = 3;

    static final int WRONG_SECRET_STATUS = 403;
    static final int WRONG_VERSION_STATUS = 412;

    private static final Pattern ROUTE = Pattern.compile("[\\w-]+([./][\\w-]+)*");
    private static final String SIGNATURE_ALGORITHM = "HmacSHA256";

    private final SecretKeySpec key;

    PeerProtocol(String secret) {
        // The prefix also makes a key of the empty secret.
        this.key = new SecretKeySpec(("pando-peer:" + secret).getBytes(UTF_8), SIGNATURE_ALGORITHM);
    }

    static String path(String route) {
        if (!ROUTE.matcher(route).matches()) {
            throw new PandoException(ErrorCode.BAD_ARGUMENTS, "'%s' is not the name of a route".formatted(route));
        }
        return "/peer/" + route;
    }

    static String checksum(byte[] request) {
        CRC32C checksum = new CRC32C();
        checksum.update(request);
        return Long.toHexString(checksum.getValue());
    }

    /** Proves knowledge of the secret without sending it, so that no log of headers can hold it. */
    String signature(String path, String checksum) {
        try {
            Mac mac = Mac.getInstance(SIGNATURE_ALGORITHM);
            mac.init(key);
            return HexFormat.of().formatHex(mac.doFinal((path + " " + checksum).getBytes(UTF_8)));
        } catch (GeneralSecurityException missing) {
            throw Failures.asError(missing);
        }
    }

    /** Compares in constant time. */
    boolean isSigned(String path, String checksum, String signature) {
        return MessageDigest.isEqual(signature(path, checksum).getBytes(UTF_8), signature.getBytes(UTF_8));
    }

    /** Returns the error to report for what a handler threw. */
    static PandoException asError(Throwable failure) {
        return failure instanceof IOException || failure instanceof UncheckedIOException
                ? new PandoException(ErrorCode.NETWORK_ERROR, failure.toString(), failure)
                : Failures.asError(failure);
    }
}
