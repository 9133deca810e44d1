package dev.pando.distributed.internal.outbox;

import dev.pando.core.Address;
import dev.pando.core.Cluster;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.table.TableName;
import dev.pando.distributed.internal.wire.Deliveries;
import dev.pando.distributed.internal.wire.Refusals;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The way from an outbox to its table on the shards.
 *
 * @param cluster looked up at each use, since the configuration may change
 */
public record Route(Supplier<Cluster> cluster, TableName table, Deliveries peers) {
    /** Returns the replicas that will do for a destination now: none while the configuration lacks it. */
    List<Address> replicasOf(Destination destination) {
        try {
            return destination.replicasIn(cluster.get());
        } catch (PandoException e) {
            if (e.code() != ErrorCode.CLUSTER_DOESNT_EXIST) {
                throw e;
            }
            return List.of();
        }
    }

    /** Returns whether a replica of a destination answers, and has the table. */
    boolean canReach(Destination destination) {
        return replicasOf(destination).stream().anyMatch(replica -> {
            try {
                peers.sharedLog(replica, table);
                return true;
            } catch (PandoException e) {
                return !Refusals.isAbsence(e);
            }
        });
    }

    /** Says what goes wrong if a shard's table is not of the kind that {@code internal_replication} expects. */
    Optional<String> mismatch(Destination destination, boolean isReplicated) {
        if (destination.replica().isPresent() != isReplicated
                || destination.layout().shards().get(destination.shard()).size() == 1) {
            return Optional.empty();
        }
        String problem = isReplicated
                ? "false, but %s is replicated: every replica inserts each block, and only deduplication keeps the rows from doubling"
                : "true, but %s is not replicated: each row reaches one replica only, so queries miss rows";
        return Optional.of("Shard %d of cluster %s has internal_replication = %s"
                .formatted(destination.shard() + 1, cluster.get().name(), problem.formatted(table)));
    }
}
