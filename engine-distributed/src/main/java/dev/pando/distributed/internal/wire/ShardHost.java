package dev.pando.distributed.internal.wire;

import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.execution.QueryContext;

/** A node in its role as a replica of a shard: what Distributed tables, its own included, ask of it. */
public interface ShardHost {

    /** Runs a shard's share of a query. */
    BlockStream query(byte[] shardQuery, QueryContext context);
}
