package dev.pando.core.internal.failure;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;

/** The refusal of valid ClickHouse SQL that Pando does not run. No clause is ever ignored. */
public final class Unsupported {
    private Unsupported() {}

    public static PandoException feature(String name) {
        return new PandoException(ErrorCode.NOT_IMPLEMENTED, name + " is not implemented");
    }

    public static void refuseIf(boolean isUsed, String name) {
        if (isUsed) {
            throw feature(name);
        }
    }
}
