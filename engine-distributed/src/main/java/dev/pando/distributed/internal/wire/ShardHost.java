package dev.pando.distributed.internal.wire;

import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.table.TableName;
import java.time.Duration;

/** A node in its role as a replica of a shard: what Distributed tables, its own included, ask of it. */
public interface ShardHost {
    /** Runs a shard's share of a query. */
    BlockStream query(byte[] shardQuery, QueryContext context);

    /** Returns how far a table may be behind its replicas. It is zero for one that follows no log. */
    Duration delay(TableName table);

    TableDefinition describe(TableName table, QueryContext context);
}
