package dev.pando.internal.configuration;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.failure.Failures;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/**
 * Someone who may use the HTTP interface.
 *
 * @param passwordHash the SHA-256 of the password, in lower-case hexadecimal digits
 */
public record User(String name, String passwordHash, boolean isReadOnly) {
    public User {
        if (name.isEmpty() || name.contains(":")) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS, "A user needs a name without a colon, but has '%s'".formatted(name));
        }
        if (!passwordHash.matches("[0-9a-f]{64}")) {
            throw new PandoException(ErrorCode.BAD_ARGUMENTS, "A password's SHA-256 has 64 hexadecimal digits");
        }
    }

    public static User withPassword(String name, String password, boolean isReadOnly) {
        return new User(name, hashOf(password), isReadOnly);
    }

    /** Compares in constant time. */
    public boolean hasPassword(String password) {
        return MessageDigest.isEqual(hashOf(password).getBytes(UTF_8), passwordHash.getBytes(UTF_8));
    }

    /** Leaves the hash out. */
    @Override
    public String toString() {
        return name;
    }

    private static String hashOf(String password) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(password.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException missing) {
            throw Failures.asError(missing);
        }
    }
}
