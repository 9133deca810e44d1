package dev.pando.replicated.internal.replica;

import dev.pando.core.PandoException;
import dev.pando.replicated.internal.state.Losses;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;

/**
 * A replica as {@code system.replicas} shows it.
 *
 * @param readOnlyReason why it cannot take writes just now
 * @param logIndex the last entry that it has applied
 * @param lastIndex the last entry that it has heard of
 * @param isCaughtUp whether it is connected, and serves the outcome of all those
 * @param activeByName whether each member is running
 * @param fetchFailure why the last attempt to fetch failed
 */
public record ReplicaStatus(
        boolean isLeader,
        Optional<PandoException> readOnlyReason,
        long logIndex,
        long lastIndex,
        boolean isCaughtUp,
        Duration delay,
        List<QueueEntry> queue,
        SortedMap<String, Boolean> activeByName,
        Losses losses,
        Optional<PandoException> fetchFailure) {
    public long count(QueueEntry.Type type) {
        return queue.stream().filter(entry -> entry.type() == type).count();
    }
}
