package dev.pando.replicated.internal.curator;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;

/** A user and a password of ZooKeeper's digest scheme. No message and no {@code toString} holds the password. */
public record DigestIdentity(String user, String password) {
    public DigestIdentity {
        if (user.isEmpty() || user.contains(":") || password.isEmpty()) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "A ZooKeeper identity is user:password, with neither empty and no colon in the user");
        }
    }

    /** Reads {@code user:password}. */
    public static DigestIdentity parse(String text) {
        int colon = text.indexOf(':');
        return new DigestIdentity(text.substring(0, Math.max(colon, 0)), text.substring(colon + 1));
    }

    byte[] encode() {
        return (user + ":" + password).getBytes(UTF_8);
    }

    @Override
    public String toString() {
        return user;
    }
}
