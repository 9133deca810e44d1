package dev.pando.core.internal.failure;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;

/** Gives any failure an error code. */
public final class Failures {
    private Failures() {}

    /** Returns {@code failure} if it is Pando's own error, and otherwise reports it as lack of heap or stack, or as a bug. */
    public static PandoException asError(Throwable failure) {
        if (failure instanceof PandoException known) {
            return known;
        }
        if (failure instanceof StackOverflowError) {
            return new PandoException(
                    ErrorCode.TOO_DEEP_RECURSION,
                    "The thread's stack is too small for this nesting: nest less, or raise -Xss",
                    failure);
        }
        ErrorCode code =
                failure instanceof OutOfMemoryError ? ErrorCode.MEMORY_LIMIT_EXCEEDED : ErrorCode.LOGICAL_ERROR;
        return new PandoException(code, failure.toString(), failure);
    }
}
