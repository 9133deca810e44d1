package dev.pando.core;

import org.jspecify.annotations.Nullable;

/**
 * The one exception that Pando throws for a refused or failed operation. Its message reads as ClickHouse's does: {@code
 * Code: 60. DB::Exception: Table test.t does not exist. (UNKNOWN_TABLE)}.
 *
 * <p>Tell errors apart by their {@link #code}, since the wording may change. After UNKNOWN_STATUS_OF_INSERT the rows may
 * be in the table, now or later; repeating the insert is safe on a replicated table, or under the same {@code
 * insert_deduplication_token}. After UNFINISHED the message
 * says what was done. LOGICAL_ERROR is a bug in Pando.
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
