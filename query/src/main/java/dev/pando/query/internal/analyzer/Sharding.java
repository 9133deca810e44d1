package dev.pando.query.internal.analyzer;

import static java.util.Objects.requireNonNull;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Column;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.execution.CoreSettings;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.storage.ShardedRelation;
import dev.pando.core.type.AggregateFunctionType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Field;
import dev.pando.core.type.Types;
import dev.pando.query.internal.parser.SqlParser;
import dev.pando.query.internal.plan.Expressions;
import dev.pando.query.internal.plan.Plan;
import dev.pando.query.internal.plan.Plan.Computed;
import dev.pando.query.internal.plan.ShardQuery;
import dev.pando.query.internal.plan.ShardRequest;
import dev.pando.query.internal.syntax.LiteralNode;
import dev.pando.query.internal.syntax.SelectNode;
import dev.pando.query.internal.syntax.SqlPrinter;
import dev.pando.query.internal.syntax.TableReference.SingleTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Decides where a SELECT runs. One whose first table is sharded goes to the shards, and any other runs here. */
record Sharding(Analysis analysis) {
    private static final SqlParser PARSER = SqlParser.DEFAULT.withMaxBytes(Integer.MAX_VALUE);

    AnalyzedQuery select(SelectNode select, QueryScope outer) {
        QueryScope scope =
                outer.withSettings(select.settings(), analysis.settings).with(select.with());
        FromClause from = FromClause.of(select);
        Tables tables = new Tables(analysis, scope);
        Optional<Tables.Stored> stored = tables.lookUp(from.first());
        from.checkPrewhere(select, stored.map(Tables.Stored::relation));
        if (stored.isPresent()
                && stored.get().relation() instanceof ShardedRelation sharded
                && !from.needsAllLeftRows(scope.context())) {
            analysis.shardedTables.add(Map.entry(stored.get().name(), sharded.shardTable()));
            return scattered(select, stored.get(), outer, scope);
        }
        Sources first = tables.read(from.first(), stored).qualifiedBy(tables.qualifiers(from.first()));
        return SelectAnalyzer.analyze(select, first, Subqueries.local(analysis), scope, analysis)
                .whole();
    }

    private AnalyzedQuery scattered(SelectNode select, Tables.Stored stored, QueryScope outer, QueryScope scope) {
        ShardedRelation relation = (ShardedRelation) stored.relation();
        Tables tables = new Tables(analysis, scope);
        SingleTable table = FromClause.of(select).first();
        TableDefinition definition = relation.definition();
        Sources first = tables.scan(table, stored, definition).qualifiedBy(tables.qualifiers(table));
        Subqueries subqueries = Subqueries.ofInitiator(analysis);
        SelectSteps steps = SelectAnalyzer.analyze(select, first, subqueries, scope, analysis);
        long noMerge = scope.context().get(QuerySettings.DISTRIBUTED_GROUP_BY_NO_MERGE);
        Plan onShards = steps.beforeCut(noMerge);
        ShardQuery query = new ShardQuery(
                SqlPrinter.print(select.withSettings(List.of())),
                outer.withClauses().stream().map(Sharding::printWith).toList(),
                relation.shardTable(),
                definition,
                relation.virtualColumns(),
                subqueries.localTables(),
                analysis.received().map(ShardQuery::hops).orElse(0) + 1);

        return steps.afterCut(
                new Plan.Scatter(
                        relation, query, onShards, onShards.fields(), List.of(), subqueries.shipped(), scope.context()),
                noMerge);
    }

    private static String printWith(List<SelectNode.WithItem> clause) {
        return SqlPrinter.print(new SelectNode(
                clause,
                false,
                List.of(LiteralNode.NumberLiteral.of(1)),
                null,
                null,
                null,
                null,
                null,
                List.of(),
                null,
                null,
                List.of()));
    }

    private static SelectNode parse(String sql) {
        return (SelectNode) PARSER.query(sql);
    }

    AnalyzedQuery shardPart(ShardRequest request, QueryScope outermost) {
        ShardQuery query = request.query();
        QueryContext context = outermost.context();
        if (query.hops() > context.get(QuerySettings.MAX_DISTRIBUTED_DEPTH)) {
            throw new PandoException(
                    ErrorCode.TOO_LARGE_DISTRIBUTED_DEPTH,
                    "The query reached %s through %d Distributed tables, more than max_distributed_depth allows"
                            .formatted(query.table(), query.hops()));
        }
        SelectNode select = parse(query.sql());
        QueryScope scope = outermost;
        for (String enclosing : query.enclosing()) {
            scope = scope.with(parse(enclosing).with());
        }
        scope = scope.with(select.with());
        Tables tables = new Tables(analysis, scope);
        Tables.Stored stored = tables.lookUp(query.table());
        List<String> names = request.fields().stream().map(Field::name).toList();
        if (stored.relation() instanceof ShardedRelation sharded) {
            return new AnalyzedQuery(forwarded(request, sharded, context), names);
        }
        SingleTable table = FromClause.of(select).first();
        Sources conformed = conformed(tables.read(table, Optional.of(stored)), query, context);
        Sources first = tables.declared(conformed, query.definition()).qualifiedBy(tables.qualifiers(table));
        SelectSteps steps =
                SelectAnalyzer.analyze(select, first, Subqueries.ofShard(analysis, request), scope, analysis);
        return new AnalyzedQuery(
                expected(steps.beforeCut(context.get(QuerySettings.DISTRIBUTED_GROUP_BY_NO_MERGE)), request), names);
    }

    /** Partial results may be joined end to end, so a shard that is itself sharded only passes them on. */
    private static Plan forwarded(ShardRequest request, ShardedRelation relation, QueryContext context) {
        Map<String, Plan> shipped = new LinkedHashMap<>();
        request.shipped()
                .forEach((sql, rows) -> shipped.put(sql, new Plan.Values(rows.fields(), List.of(rows.block()))));
        return new Plan.Scatter(
                relation,
                request.query().forwardedTo(relation.shardTable()),
                new Plan.Values(request.cut(), List.of()),
                request.fields(),
                request.conditions(),
                shipped,
                context);
    }

    /** Gives the shard's table the stored and virtual columns that the initiator saw. One that it lacks fails if used. */
    private Sources conformed(Sources actual, ShardQuery query, QueryContext context) {
        List<Computed> computed = new ArrayList<>();
        List<SourceColumn> columns = new ArrayList<>();
        Stream<Field> virtual = query.virtualColumns().stream()
                .filter(field -> query.definition().column(field.name()).isEmpty());
        for (Field field : Stream.concat(query.definition().storedFields().stream(), virtual)
                .toList()) {
            Optional<Expression> own =
                    actual.column(field.name()).map(SourceColumn::read).or(() -> shardNumber(field, context));
            String place =
                    "Column %s of the shard's table %s".formatted(SqlPrinter.quoteName(field.name()), query.table());
            Computed column = analysis.computed(
                    field.name(),
                    own.map(value -> cast(value, field.type(), place))
                            .orElseGet(() -> new Expression.Constant(Column.ofDefault(field.type(), 1), field.type())));
            computed.add(column);
            columns.add(new SourceColumn(
                    field.name(),
                    column.input(),
                    false,
                    own.isPresent() ? Optional.empty() : Optional.of(place + " is missing")));
        }
        return Sources.of(new Plan.Project(actual.plan(), computed), columns);
    }

    private static Optional<Expression> shardNumber(Field field, QueryContext context) {
        return field.name().equals(CoreSettings.SHARD_NUMBER.name())
                        && context.settings().isSet(CoreSettings.SHARD_NUMBER)
                ? Optional.of(Expression.Constant.of(Types.UINT32, context.get(CoreSettings.SHARD_NUMBER)))
                : Optional.empty();
    }

    /** Gives the initiator the rows and columns that it asked for. Types can differ only through a shard's joined tables. */
    private Plan expected(Plan cut, ShardRequest request) {
        List<Field> own = cut.fields();
        Set<String> needed = Expressions.inputNames(request.conditions());
        needed.addAll(Expressions.names(request.fields()));
        Map<String, Expression> values = new HashMap<>();
        for (String name : needed) {
            int position = Field.indexOf(request.cut(), name);
            DataType type = request.cut().get(position).type();
            if (position >= own.size()
                    || (type instanceof AggregateFunctionType
                            && !type.equals(own.get(position).type()))) {
                throw new PandoException(
                        ErrorCode.TYPE_MISMATCH,
                        "The initiator expects %s, but the shard of %s computes %s"
                                .formatted(request.cut(), request.query().table(), own));
            }
            values.put(name, cast(Expression.Input.of(own.get(position)), type, "A result of the shard"));
        }
        List<Expression> conditions = request.conditions().stream()
                .map(condition -> Expressions.substitute(condition, values))
                .toList();
        return new Plan.Project(
                conditions.isEmpty() ? cut : new Plan.Filter(cut, conditions),
                request.fields().stream()
                        .map(field -> analysis.computed("result", requireNonNull(values.get(field.name()))))
                        .toList());
    }

    private Expression cast(Expression value, DataType type, String what) {
        try {
            return analysis.functions.cast(value, type);
        } catch (PandoException e) {
            throw e.withContext("%s is %s where the initiator has %s".formatted(what, value.type(), type));
        }
    }
}
