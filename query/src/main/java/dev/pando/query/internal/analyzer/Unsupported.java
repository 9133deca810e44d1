package dev.pando.query.internal.analyzer;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;

/** The error for valid ClickHouse that Pando does not run. */
final class Unsupported {
    private Unsupported() {}

    static PandoException feature(String name) {
        return new PandoException(ErrorCode.NOT_IMPLEMENTED, name + " is not supported");
    }
}
