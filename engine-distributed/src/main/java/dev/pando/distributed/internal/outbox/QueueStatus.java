package dev.pando.distributed.internal.outbox;

import dev.pando.core.PandoException;
import java.util.Optional;

/** One destination's queue, as {@code system.distribution_queue} shows it. */
public record QueueStatus(
        Destination destination, boolean isPaused, int waiting, long errorCount, Optional<PandoException> lastError) {}
