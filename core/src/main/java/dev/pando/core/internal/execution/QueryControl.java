package dev.pando.core.internal.execution;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.seam.Clock;
import dev.pando.core.internal.seam.Deadline;
import dev.pando.core.internal.setting.Settings;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a running statement may use, what it has used, and how it is stopped. Any thread may use it. */
public final class QueryControl {
    private final @Nullable QueryControl parent;
    private final MemoryAccount memory;
    private final ReadProgress progress;
    private final Optional<ScratchSpace> scratch;
    private final @Nullable TimeLimit timeLimit;
    private volatile boolean isCancelled;
    private volatile boolean isAborted;

    private volatile boolean mayNameAnyPath;

    private record TimeLimit(Duration length, Deadline end) {}

    /** Returns the control of work that has no limits, and nowhere to spill. */
    public QueryControl() {
        this(null, MemoryAccount.ofNode(0), new ReadProgress(null, 0), Optional.empty(), null);
    }

    private QueryControl(
            @Nullable QueryControl parent,
            MemoryAccount memory,
            ReadProgress progress,
            Optional<ScratchSpace> scratch,
            @Nullable TimeLimit timeLimit) {
        this.parent = parent;
        this.memory = memory;
        this.progress = progress;
        this.scratch = scratch;
        this.timeLimit = timeLimit;
    }

    /** Returns the control of some work that stops with this, and can be stopped alone. */
    public QueryControl newChild() {
        return new QueryControl(this, memory, progress, scratch, null);
    }

    /** Returns a child that draws on a node's memory and disk, within the limits that the settings give from now on. */
    public QueryControl limitedBy(Settings settings, MemoryAccount nodeMemory, ScratchSpace nodeScratch, Clock clock) {
        Duration time = settings.get(CoreSettings.MAX_EXECUTION_TIME);
        return new QueryControl(
                this,
                nodeMemory.child(settings.get(CoreSettings.MAX_MEMORY_USAGE), CoreSettings.MAX_MEMORY_USAGE.name()),
                new ReadProgress(progress, settings.get(CoreSettings.MAX_ROWS_TO_READ)),
                Optional.of(nodeScratch),
                time.isZero() ? null : new TimeLimit(time, clock.deadline(time)));
    }

    public MemoryAccount memory() {
        return memory;
    }

    public ReadProgress progress() {
        return progress;
    }

    public Optional<ScratchSpace> scratch() {
        return scratch;
    }

    /** Marks the statement as one of the application that runs the node. The mark does not travel to other nodes. */
    public void allowAnyPath() {
        mayNameAnyPath = true;
    }

    /** Returns whether the statement may use files outside the folder that clients are confined to. */
    public boolean mayNameAnyPath() {
        return mayNameAnyPath || (parent != null && parent.mayNameAnyPath());
    }

    public void cancel() {
        isCancelled = true;
    }

    /** Cancels the work because its node is closing. It fails with ABORTED, so that a peer which asked for it asks another. */
    public void abort() {
        isAborted = true;
        cancel();
    }

    public boolean isCancelled() {
        return isCancelled || (parent != null && parent.isCancelled());
    }

    /** Fails if the work must stop. */
    public void check() {
        if (isCancelled) {
            throw isAborted
                    ? new PandoException(ErrorCode.ABORTED, "The node is closing")
                    : new PandoException(ErrorCode.QUERY_WAS_CANCELLED, "The query was cancelled");
        }
        if (timeLimit != null && timeLimit.end.hasPassed()) {
            throw new PandoException(
                    ErrorCode.TIMEOUT_EXCEEDED,
                    "Timeout exceeded: max_execution_time is %s seconds"
                            .formatted(timeLimit.length.toMillis() / 1000.0));
        }
        if (parent != null) {
            parent.check();
        }
    }
}
