package dev.pando.core.internal.background;

import dev.pando.core.PandoException;
import java.time.Duration;
import java.util.Optional;

/**
 * A step that runs on a {@link BackgroundPool} when asked to, never concurrently with itself. A step that throws is run
 * again after a pause, which doubles from 50 ms to 5 s. Any thread may call any method, the step included.
 */
public interface Job extends AutoCloseable {
    /**
     * Asks for a run that starts after this call, without waiting for it or for the end of a pause after a failure.
     * Requests that arrive before a run starts share that run.
     */
    void trigger();

    /** Triggers the job once {@code delay} has passed. Of several such requests that are pending, the earliest stays. */
    void triggerAfter(Duration delay);

    /** Returns what the last run threw, or nothing if it ended well. */
    Optional<PandoException> lastFailure();

    /** Prevents further runs, and waits for a running step unless that step is the caller. */
    @Override
    void close();
}
