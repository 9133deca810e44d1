package dev.pando.distributed.internal.read;

import dev.pando.core.Address;
import dev.pando.core.Cluster;
import dev.pando.core.PandoException;
import dev.pando.core.Shard;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.execution.CoreSettings;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.seam.Seams;
import dev.pando.core.internal.storage.Scan;
import dev.pando.core.internal.storage.ShardedRelation;
import dev.pando.core.table.TableName;
import dev.pando.core.type.Field;
import dev.pando.core.type.Types;
import dev.pando.distributed.internal.wire.Peers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** Runs queries on the shards of any cluster, for one node. Any thread may use it. */
public final class ClusterReader {
    /** The virtual columns that are offered through a cluster. A shard's table that lacks one fails only if it is used. */
    public static final List<Field> VIRTUAL_COLUMNS = List.of(
            new Field(CoreSettings.SHARD_NUMBER.name(), Types.UINT32),
            new Field("_part", Types.lowCardinality(Types.STRING)),
            new Field("_partition_id", Types.lowCardinality(Types.STRING)),
            new Field("_part_index", Types.UINT64),
            new Field("_part_offset", Types.UINT64),
            new Field("_sample_factor", Types.FLOAT64));

    private final Peers peers;
    private final ReplicaOrder order;

    /**
     * The rows that a query reads.
     *
     * @param shardingKey SQL over the columns of {@code definition}
     * @param backlog how long a replica has been owed rows that this node has taken for it
     */
    public record Source(
            Cluster cluster,
            TableName table,
            TableDefinition definition,
            Optional<String> shardingKey,
            Function<Address, Duration> backlog) {}

    public ClusterReader(Seams seams, Peers peers) {
        this.peers = peers;
        this.order = new ReplicaOrder(seams);
    }

    public ReplicaOrder order() {
        return order;
    }

    public Scan scatter(Source source, ShardedRelation.Scatter request) {
        QueryContext context =
                request.context().withControl(request.context().control().newChild());
        List<Shard> shards = source.cluster().shards();
        List<Supplier<ShardAnswer>> calls = new ShardPruning(source, request)
                .shards().stream()
                        .<Supplier<ShardAnswer>>map(position -> {
                            QueryContext own = context.withSettings(context.settings()
                                    .with(CoreSettings.SHARD_NUMBER, Integer.toString(position + 1))
                                    .with(CoreSettings.SHARD_COUNT, Integer.toString(shards.size())));
                            List<Address> replicas = order.of(shards.get(position), context);
                            ShardCall call = new ShardCall(peers, order, source, request, own);
                            return () -> call.askAny(replicas);
                        })
                        .toList();
        return new Gather(calls, request.fields(), context);
    }

    /** Returns a table of a cluster as the table function {@code cluster} reads it, with the columns that a replica has. */
    public ShardedRelation relation(
            Cluster cluster, TableName table, Optional<String> shardingKey, QueryContext context) {
        Source source =
                new Source(cluster, table, describe(cluster, table, context), shardingKey, replica -> Duration.ZERO);
        return new ShardedRelation() {
            @Override
            public TableName shardTable() {
                return table;
            }

            @Override
            public TableDefinition definition() {
                return source.definition();
            }

            @Override
            public List<Field> virtualColumns() {
                return VIRTUAL_COLUMNS;
            }

            @Override
            public Scan scatter(Scatter request) {
                return ClusterReader.this.scatter(source, request);
            }
        };
    }

    private TableDefinition describe(Cluster cluster, TableName table, QueryContext context) {
        List<PandoException> failures = new ArrayList<>();
        for (Address replica : order.of(new Shard(1, false, cluster.nodes()), context)) {
            try {
                return peers.describe(replica, table, context);
            } catch (PandoException e) {
                failures.add(e.withContext("On " + replica));
            }
        }
        throw ShardCall.noReplica(failures);
    }
}
