package dev.pando.distributed.internal.outbox;

import dev.pando.core.PandoException;
import java.time.Instant;
import java.util.Optional;

/**
 * One queue, as {@code system.distribution_queue} shows it.
 *
 * @param destination empty for the files that were set aside and belong to no known queue
 */
public record QueueStatus(
        String destination,
        boolean isPaused,
        long waiting,
        long waitingBytes,
        int broken,
        long brokenBytes,
        Errors errors) {
    /** The failures of a queue since its table was opened. */
    public record Errors(long count, Optional<PandoException> last, Instant lastTime) {
        static final Errors NONE = new Errors(0, Optional.empty(), Instant.EPOCH);
    }
}
