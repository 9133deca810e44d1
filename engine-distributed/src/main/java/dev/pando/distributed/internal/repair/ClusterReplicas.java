package dev.pando.distributed.internal.repair;

import dev.pando.core.Address;
import dev.pando.core.Cluster;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.seam.Seams;
import dev.pando.core.table.TableName;
import java.util.List;
import java.util.stream.Stream;

/** The replicas behind a Distributed table, as one statement visits them. */
public record ClusterReplicas(Seams seams, Cluster cluster, TableName table, QueryContext context) {
    /** Compares the replicas of the shard at a position. The caller closes the result. */
    Comparison compare(int shard, boolean forRepair) {
        context.checkNotCancelled();
        Comparison comparison = new Comparison(
                cluster.shards().get(shard).replicas().stream().map(this::visit).toList(), seams.scheduler());
        List<Visit> senders = Stream.concat(cluster.nodes().stream(), seams.transport().localAddress().stream())
                .distinct()
                .map(this::visit)
                .toList();
        try {
            comparison.run(table, senders, forRepair);
            comparison.requireSameStructure();
            return comparison;
        } catch (RuntimeException | Error e) {
            comparison.close();
            throw e;
        }
    }

    Visit visit(Address replica) {
        return new Visit(seams.transport(), replica, Hash128.random(seams.scheduler()), context.settings());
    }
}
