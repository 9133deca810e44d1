package dev.pando.query.internal.plan;

import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.table.TableName;
import dev.pando.core.type.Field;
import java.util.List;
import java.util.Map;

/**
 * One SELECT for a shard. The shard analyzes the same text over the same column definitions as the initiator, so both
 * arrive at the same cut.
 *
 * @param enclosing the WITH clauses of the queries around it, outermost first, each as a SELECT
 * @param table what the shard reads in place of the first table of the FROM clause
 * @param definition that first table's, as the initiator knows it
 * @param localTables what the shard reads in place of sharded tables in subqueries
 * @param hops how many nodes the query has come through
 */
public record ShardQuery(
        String sql,
        List<String> enclosing,
        TableName table,
        TableDefinition definition,
        List<Field> virtualColumns,
        Map<TableName, TableName> localTables,
        int hops) {

    /** Returns this query for the shards of a table that stands between the initiator and the rows. */
    public ShardQuery forwardedTo(TableName shardTable) {
        return new ShardQuery(sql, enclosing, shardTable, definition, virtualColumns, localTables, hops + 1);
    }
}
