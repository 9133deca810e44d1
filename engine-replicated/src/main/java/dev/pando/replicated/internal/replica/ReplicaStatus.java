package dev.pando.replicated.internal.replica;

import dev.pando.core.PandoException;
import java.util.Optional;

/**
 * A replica as {@code system.replicas} shows it.
 *
 * @param readOnlyReason why it cannot take writes just now
 * @param logIndex the last entry that it has applied
 * @param partsToFetch active parts that it must get from a peer
 * @param partsToMerge active parts that it will make by merging; likewise {@code partsToMutate}
 * @param fetchFailure why the last attempt to fetch failed
 */
public record ReplicaStatus(
        boolean isLeader,
        Optional<PandoException> readOnlyReason,
        long logIndex,
        int partsToFetch,
        int partsToMerge,
        int partsToMutate,
        int totalReplicas,
        int activeReplicas,
        Optional<PandoException> fetchFailure) {}
