package dev.pando.query.internal.analyzer;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.internal.expression.Expression.Constant;
import dev.pando.core.internal.expression.Expression.Input;
import dev.pando.core.table.TableName;
import dev.pando.core.type.Field;
import dev.pando.query.internal.plan.Plan;
import dev.pando.query.internal.plan.ShardRequest;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.QueryNode;
import dev.pando.query.internal.syntax.SelectNode;
import dev.pando.query.internal.syntax.SqlPrinter;
import dev.pando.query.internal.syntax.TableReference.SingleTable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The subqueries and joined tables of one SELECT, and where each runs if that SELECT goes to shards. Scalars and what is
 * GLOBAL run on the initiator, and their results are shipped. The rest run on each shard.
 */
final class Subqueries {
    private final Analysis analysis;
    private final boolean isInitiator;
    private final boolean isScattered;
    private final Map<String, ShardRequest.Rows> received;
    private final Map<String, Plan> shipped = new LinkedHashMap<>();
    private final Map<TableName, TableName> localTables = new LinkedHashMap<>();
    private final Map<String, Constant> scalars = new HashMap<>();
    private final Map<String, Input> sets = new HashMap<>();

    private Subqueries(
            Analysis analysis, boolean isInitiator, boolean isScattered, Map<String, ShardRequest.Rows> received) {
        this.analysis = analysis;
        this.isInitiator = isInitiator;
        this.isScattered = isScattered;
        this.received = received;
    }

    static Subqueries local(Analysis analysis) {
        return new Subqueries(analysis, false, false, Map.of());
    }

    static Subqueries ofInitiator(Analysis analysis) {
        return new Subqueries(analysis, true, true, Map.of());
    }

    static Subqueries ofShard(Analysis analysis, ShardRequest request) {
        return new Subqueries(analysis, false, true, request.shipped());
    }

    Map<String, Plan> shipped() {
        return shipped;
    }

    Map<TableName, TableName> localTables() {
        return localTables;
    }

    /** Returns whether the SELECT is shared between an initiator and its shards. */
    boolean isScattered() {
        return isScattered;
    }

    Constant scalar(QueryNode query, QueryScope scope) {
        String key = "SCALAR " + SqlPrinter.print(query);
        ShardRequest.Rows rows = received.get(key);
        if (rows != null) {
            return new Constant(rows.block().column(0), rows.fields().get(0).type());
        }
        Constant value = scalars.computeIfAbsent(key, unused -> analysis.scalar(analysis.query(query, scope)));
        shipped.put(key, new Plan.Values(List.of(new Field("value", value.type())), List.of(Block.of(value.value()))));
        return value;
    }

    /** Returns the column that stands for the right side of IN. */
    Input set(QueryNode query, boolean global, QueryScope scope) {
        String key = key(query, global);
        return sets.computeIfAbsent(key, unused -> {
            AnalyzedQuery rows = received(key).orElseGet(() -> {
                int shardedBefore = analysis.shardedTables.size();
                AnalyzedQuery own = analysis.query(query, scope);
                return mustShip(global, shardedBefore, scope) ? ship(key, own) : own;
            });
            return analysis.sets.add(analysis.freshName("subquery"), analysis.asOneColumn(rows));
        });
    }

    /** Reads the right side of a join. */
    Sources joined(SingleTable table, boolean global, QueryScope scope) {
        Tables tables = new Tables(analysis, scope);
        QueryNode all = SelectNode.of(List.of(ExpressionNode.Asterisk.ALL), table, null);
        String key = key(all, global);
        Sources rows = received(key).map(Sources::of).orElseGet(() -> {
            int shardedBefore = analysis.shardedTables.size();
            Sources own = tables.read(table, tables.lookUp(table));
            return mustShip(global, shardedBefore, scope) ? Sources.of(ship(key, starred(own))) : own;
        });
        return rows.qualifiedBy(tables.qualifiers(table));
    }

    private static AnalyzedQuery starred(Sources table) {
        List<SourceColumn> columns =
                table.tableColumns().filter(SourceColumn::starred).toList();
        return new AnalyzedQuery(
                new Plan.Project(
                        table.plan(),
                        columns.stream()
                                .map(column -> Plan.Computed.of(column.input().field()))
                                .toList()),
                columns.stream().map(SourceColumn::name).toList());
    }

    private static String key(QueryNode query, boolean global) {
        return (global ? "GLOBAL " : "") + SqlPrinter.print(query);
    }

    private Optional<AnalyzedQuery> received(String key) {
        return Optional.ofNullable(received.get(key)).map(rows -> analysis.values(rows.fields(), rows.block()));
    }

    private AnalyzedQuery ship(String key, AnalyzedQuery query) {
        shipped.put(key, query.convertedTo(query.fields(), analysis.functions));
        return query;
    }

    /** Decides on a subquery that was just analyzed, before which the statement had used so many sharded tables. */
    private boolean mustShip(boolean global, int shardedBefore, QueryScope scope) {
        List<Map.Entry<TableName, TableName>> sharded =
                analysis.shardedTables.subList(shardedBefore, analysis.shardedTables.size());
        if (!isInitiator || global || sharded.isEmpty()) {
            return isInitiator && global;
        }
        return switch (scope.context().get(QuerySettings.DISTRIBUTED_PRODUCT_MODE)) {
            case GLOBAL -> true;
            case ALLOW -> false;
            case LOCAL -> {
                sharded.forEach(table -> localTables.put(table.getKey(), table.getValue()));
                yield false;
            }
            case DENY ->
                throw new PandoException(
                        ErrorCode.DISTRIBUTED_IN_JOIN_SUBQUERY_DENIED,
                        ("Every shard would query the Distributed table %s."
                                        + " Write GLOBAL IN or GLOBAL JOIN, or set distributed_product_mode")
                                .formatted(sharded.get(0).getKey()));
        };
    }
}
