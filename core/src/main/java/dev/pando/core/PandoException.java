package dev.pando.core;

import org.jspecify.annotations.Nullable;

/**
 * The one exception that Pando throws for a refused or failed operation. Its message reads as ClickHouse's does: {@code
 * Code: 60. DB::Exception: Table test.t does not exist. (UNKNOWN_TABLE)}.
 */
public final class PandoException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final ErrorCode code;
    private final String reason;

    public PandoException(ErrorCode code, String reason) {
        this(code, reason, null);
    }

    public PandoException(ErrorCode code, String reason, @Nullable Throwable cause) {
        super("Code: " + code.number() + ". DB::Exception: " + asSentence(reason) + " (" + code + ")", cause);
        this.code = code;
        this.reason = reason;
    }

    /** Returns {@code failure} if it is Pando's own error, and otherwise reports it as a bug or as lack of memory. */
    public static PandoException from(Throwable failure) {
        if (failure instanceof PandoException known) {
            return known;
        }
        ErrorCode code =
                failure instanceof OutOfMemoryError ? ErrorCode.MEMORY_LIMIT_EXCEEDED : ErrorCode.LOGICAL_ERROR;
        return new PandoException(code, failure.toString(), failure);
    }

    public ErrorCode code() {
        return code;
    }

    /** Returns the message without its code. */
    public String reason() {
        return reason;
    }

    /** Returns the same error with {@code context}, such as "While reading part all_1_1_0", before its reason. */
    public PandoException withContext(String context) {
        return new PandoException(code, context + ": " + reason, this);
    }

    private static String asSentence(String reason) {
        return reason.endsWith(".") || reason.endsWith("?") ? reason : reason + ".";
    }
}
