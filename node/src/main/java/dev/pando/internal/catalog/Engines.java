package dev.pando.internal.catalog;

import dev.pando.core.Cluster;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.internal.seam.Seams;
import dev.pando.core.internal.storage.Storage;
import dev.pando.core.internal.storage.TableEnvironment;
import dev.pando.core.table.TableName;
import dev.pando.distributed.internal.repair.ReplicaHost;
import dev.pando.distributed.internal.table.DistributedEngine;
import dev.pando.distributed.internal.wire.DeliveryHost;
import dev.pando.distributed.internal.wire.ShardHost;
import dev.pando.internal.rowless.RowlessTable;
import dev.pando.mergetree.internal.data.SortedParts;
import dev.pando.mergetree.internal.table.MergeTreeEngine;
import dev.pando.replicated.internal.table.ReplicatedEngine;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.Function;
import java.util.function.Supplier;

/** The engines of a node. */
public final class Engines implements AutoCloseable {
    private final Seams seams;
    private final ExpressionCompiler compiler;
    private final TableEnvironment.Host host;
    private final MergeTreeEngine mergeTree;
    private final ReplicatedEngine replicated;
    private final DistributedEngine distributed;

    public <H extends TableEnvironment.Host & ShardHost> Engines(
            Seams seams,
            ExpressionCompiler compiler,
            Function<String, Cluster> clusters,
            H host,
            DeliveryHost receiver,
            ReplicaHost replica) {
        this.seams = seams;
        this.compiler = compiler;
        this.host = host;
        this.mergeTree = new MergeTreeEngine(seams, SortedParts::new);
        this.replicated = new ReplicatedEngine(seams, mergeTree);
        this.distributed = new DistributedEngine(seams, clusters, host, receiver, replica);
    }

    Storage create(
            Supplier<TableName> name,
            Path directory,
            TableDefinition definition,
            Placement placement,
            Instant issuedAt) {
        TableEnvironment environment = new TableEnvironment(name, directory, seams, compiler, host);
        if (placement instanceof Placement.Replica replica) {
            return replicated.create(environment, definition, replica.path(), replica.name(), issuedAt);
        }
        if (placement instanceof Placement.Shards shards) {
            return distributed.create(environment, definition, shards.target());
        }
        return placement instanceof Placement.Nowhere
                ? RowlessTable.create(environment, definition)
                : mergeTree.create(environment, definition);
    }

    ReplicatedEngine replicated() {
        return replicated;
    }

    DistributedEngine distributed() {
        return distributed;
    }

    Storage open(Supplier<TableName> name, Path directory, Names.Entry entry) {
        TableEnvironment environment = new TableEnvironment(name, directory, seams, compiler, host);
        return switch (entry.kind()) {
            case MERGE_TREE -> mergeTree.open(environment);
            case REPLICATED ->
                replicated.open(
                        environment,
                        entry.replica().orElseThrow().path(),
                        entry.replica().orElseThrow().name());
            case DISTRIBUTED -> distributed.open(environment);
            case ROWLESS -> RowlessTable.open(environment);
        };
    }

    @Override
    public void close() {
        distributed.close();
        replicated.close();
        mergeTree.close();
    }
}
