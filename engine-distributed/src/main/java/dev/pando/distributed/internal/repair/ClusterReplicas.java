package dev.pando.distributed.internal.repair;

import dev.pando.core.Address;
import dev.pando.core.Cluster;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.seam.Seams;
import dev.pando.core.table.TableName;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The replicas behind a Distributed table, as one statement visits them.
 *
 * @param neighbours the node's other clusters, whose nodes may write to these replicas too
 */
public record ClusterReplicas(
        Seams seams, Cluster cluster, List<Cluster> neighbours, TableName table, QueryContext context) {
    /** Compares the replicas of the shard at a position. The caller closes the result. */
    Comparison compare(int shard, boolean forRepair) {
        context.checkNotCancelled();
        Comparison comparison = new Comparison(
                cluster.shards().get(shard).replicas().stream().map(this::visit).toList(), seams.scheduler());
        try {
            comparison.run(table, this::mayBeOwed, forRepair);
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

    /** Asks this node, and those of every cluster that has the replica. Of these, only the table's own must answer. */
    private boolean mayBeOwed(Address replica, Map<Hash128, Long> marks) {
        Stream<Address> related = Stream.concat(Stream.of(cluster), neighbours.stream())
                .map(Cluster::nodes)
                .filter(nodes -> nodes.contains(replica))
                .flatMap(List::stream);
        return Stream.concat(seams.transport().localAddress().stream(), related)
                .distinct()
                .anyMatch(sender -> {
                    try {
                        return visit(sender).owes(replica, marks);
                    } catch (PandoException unreachable) {
                        return cluster.nodes().contains(sender);
                    }
                });
    }
}
