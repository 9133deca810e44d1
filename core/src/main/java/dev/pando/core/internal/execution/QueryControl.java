package dev.pando.core.internal.execution;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import org.jspecify.annotations.Nullable;

/** How a running statement is stopped. Any thread may use it. */
public final class QueryControl {
    private final @Nullable QueryControl parent;
    private volatile boolean isCancelled;

    public QueryControl() {
        this(null);
    }

    private QueryControl(@Nullable QueryControl parent) {
        this.parent = parent;
    }

    /** Returns the control of some work that stops with this, and can be stopped alone. */
    public QueryControl newChild() {
        return new QueryControl(this);
    }

    public void cancel() {
        isCancelled = true;
    }

    public boolean isCancelled() {
        return isCancelled || (parent != null && parent.isCancelled());
    }

    /** Fails if the work must stop. */
    public void check() {
        if (isCancelled()) {
            throw new PandoException(ErrorCode.QUERY_WAS_CANCELLED, "The query was cancelled");
        }
    }
}
