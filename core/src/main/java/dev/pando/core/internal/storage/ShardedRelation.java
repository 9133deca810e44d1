package dev.pando.core.internal.storage;

import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.table.TableName;
import dev.pando.core.type.Field;
import java.util.List;
import java.util.Optional;

/**
 * A relation whose rows are in a table on other nodes. A query is not run over its scan: as much of it as can be is sent
 * to one replica of each shard, and only the partial results come back.
 */
public interface ShardedRelation extends Relation {
    @Override
    default Scan scan(ScanRequest request) {
        throw new UnsupportedOperationException("A sharded relation is read by scattering a query");
    }

    /** Returns the table that holds the rows on each shard. */
    TableName shardTable();

    /** Runs a query on the shards, under its context's settings, database, time zone and {@code now()}. */
    Scan scatter(Scatter request);

    /**
     * A query for the shards.
     *
     * @param shardQuery what the query engine encoded, and what it is handed again on each shard
     * @param fields the columns that each shard returns
     * @param filter a condition over the relation's columns; a row that fails it adds nothing to the result
     * @param compiler the one that {@code filter} was made with
     */
    @SuppressWarnings("ArrayRecordComponent") // A carrier of bytes that is never compared.
    record Scatter(
            byte[] shardQuery,
            List<Field> fields,
            Optional<Expression> filter,
            ExpressionCompiler compiler,
            QueryContext context) {}
}
