package dev.pando.query.internal;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.setting.SettingCatalog;
import dev.pando.core.internal.setting.Settings;
import dev.pando.core.internal.storage.ShardedRelation;
import dev.pando.core.table.TableName;
import dev.pando.core.type.Field;
import dev.pando.query.internal.analyzer.Analysis;
import dev.pando.query.internal.analyzer.AnalyzedQuery;
import dev.pando.query.internal.analyzer.Catalog;
import dev.pando.query.internal.analyzer.QuerySettings;
import dev.pando.query.internal.analyzer.SqlExpressionCompiler;
import dev.pando.query.internal.operator.BoundedResult;
import dev.pando.query.internal.operator.Explanation;
import dev.pando.query.internal.plan.ShardRequest;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.InspectionStatement;
import dev.pando.query.internal.syntax.QueryNode;
import dev.pando.query.internal.syntax.SqlPrinter;
import dev.pando.query.internal.syntax.Statement;
import java.util.List;

/** Runs SELECT over the tables of a catalog. The caller applies a statement's own SETTINGS to the context. */
public final class QueryEngine {
    private static final int MOST_ANALYSES = 5;
    private final Catalog catalog;
    private final SettingCatalog settings;

    /** Takes all the settings that a query may name, among them {@link QuerySettings#ALL}. */
    public QueryEngine(Catalog catalog, SettingCatalog settings) {
        this.catalog = catalog;
        this.settings = settings;
    }

    /**
     * Starts a query, whose result the caller closes. Its scalar and IN subqueries run and its tables' snapshots are
     * taken at once. The rest is computed as blocks are asked for.
     */
    public BlockStream select(QueryNode query, QueryContext context) {
        return start(query, context, Settings.NONE);
    }

    /** As {@link #select}, for a SELECT whose rows go to the client, to which alone a session's settings that cut a result apply. */
    public BlockStream answer(QueryNode query, QueryContext context) {
        return new BoundedResult(start(query, context, context.settings()), context.get(QuerySettings.MAX_RESULT_ROWS));
    }

    private BlockStream start(QueryNode query, QueryContext context, Settings ofResult) {
        for (int attempt = 1; ; attempt++) {
            Analysis analysis = analysis(context);
            AnalyzedQuery analyzed = analysis.query(query);
            try {
                return analysis.start(analyzed.cutBy(ofResult));
            } catch (PandoException e) {
                // An ALTER took a column away before the snapshot was taken, so the query must be read against the new
                // table.
                if (e.code() != ErrorCode.NO_SUCH_COLUMN_IN_TABLE || attempt == MOST_ANALYSES) {
                    throw e;
                }
            }
        }
    }

    /** Returns a query's columns. It runs only the scalar subqueries, on whose values types may depend. */
    public List<Field> describe(QueryNode query, QueryContext context) {
        return analysis(context).query(query).fields();
    }

    public BlockStream explain(InspectionStatement.Explain explain, QueryContext context) {
        Analysis analysis = analysis(context);
        Explanation explanation = analysis.explain(analysis.query(explain.query()));
        return switch (explain.kind()) {
            case PLAN ->
                explanation.steps(explain.options().stream()
                        .noneMatch(option -> option.name().equals("indexes") && "0".equals(option.valueText())));
            case ESTIMATE -> explanation.estimate();
            case SYNTAX -> Explanation.ofLines(List.of(SqlPrinter.print(new Statement.Select(explain.query()))));
            case PIPELINE, AST, QUERY_TREE ->
                throw new PandoException(
                        ErrorCode.NOT_IMPLEMENTED,
                        "EXPLAIN %s is not implemented"
                                .formatted(explain.kind().name().replace('_', ' ')));
        };
    }

    public SqlExpressionCompiler compiler(QueryContext context) {
        return new SqlExpressionCompiler(context.zone(), context.now(), context.scheduler());
    }

    /** Runs this node's part of what a {@link ShardedRelation} was given to scatter. */
    public BlockStream runOnShard(byte[] shardQuery, QueryContext context) {
        Analysis analysis = analysis(context);
        return analysis.start(analysis.shardPart(ShardRequest.decode(shardQuery)));
    }

    /**
     * Replaces what depends on the session or on other tables by literals: subqueries, {@code currentDatabase()} and
     * {@code getSetting}. The result means the same on every replica.
     */
    public ExpressionNode inlineSubqueries(ExpressionNode expression, QueryContext context) {
        return analysis(context).inline(expression);
    }

    private Analysis analysis(QueryContext context) {
        return new Analysis(catalog, settings, compiler(context), context);
    }

    /** Returns the columns of anything that a query can read by name. */
    public TableDefinition definitionOf(TableName table, QueryContext context) {
        return analysis(context).definitionOf(table);
    }
}
