package dev.pando.query.internal.analyzer;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.column.Column;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.Expression.Constant;
import dev.pando.core.internal.setting.SettingCatalog;
import dev.pando.core.internal.setting.Settings;
import dev.pando.core.table.TableName;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Field;
import dev.pando.core.type.NullableType;
import dev.pando.core.type.TupleType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.Functions;
import dev.pando.query.internal.operator.Execution;
import dev.pando.query.internal.operator.Explanation;
import dev.pando.query.internal.plan.Plan;
import dev.pando.query.internal.plan.Plan.Computed;
import dev.pando.query.internal.plan.ShardQuery;
import dev.pando.query.internal.plan.ShardRequest;
import dev.pando.query.internal.plan.SubquerySets;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.QueryNode;
import dev.pando.query.internal.syntax.SelectNode;
import dev.pando.query.internal.syntax.SettingNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The analysis of one statement, and what all the queries in it share. */
public final class Analysis {
    final Catalog catalog;
    final SettingCatalog settings;
    final SqlExpressionCompiler compiler;
    final Functions functions;
    final Budget budget = new Budget();
    final SubquerySets sets = new SubquerySets();

    /** Each use of a sharded table so far: its name, and that of its shards' table. */
    final List<Map.Entry<TableName, TableName>> shardedTables = new ArrayList<>();

    private final QueryScope outermost;
    private final Set<String> names = new HashSet<>();
    private Optional<ShardQuery> received = Optional.empty();
    private @Nullable QueryNode statement;

    public Analysis(Catalog catalog, SettingCatalog settings, SqlExpressionCompiler compiler, QueryContext context) {
        this.catalog = catalog;
        this.settings = settings;
        this.compiler = compiler;
        this.functions = compiler.functions();
        this.outermost = QueryScope.of(context);
    }

    public AnalyzedQuery query(QueryNode query) {
        statement = query;
        return query(query, outermost);
    }

    /** Returns what a shard computes for its initiator. */
    public AnalyzedQuery shardPart(ShardRequest request) {
        received = Optional.of(request.query());
        return new Sharding(this).shardPart(request, outermost);
    }

    /** Replaces an expression's subqueries, and its calls that read the session, by literals. */
    public ExpressionNode inline(ExpressionNode expression) {
        return new Inliner(this, outermost).inline(expression);
    }

    public TableDefinition definitionOf(TableName table) {
        return new Tables(this, outermost).lookUp(table).relation().definition();
    }

    /** Starts to run a query of this statement. */
    public BlockStream start(AnalyzedQuery query) {
        return new Execution(query.plan(), query.fields(), environment());
    }

    public Explanation explain(AnalyzedQuery query) {
        return new Explanation(query.plan(), environment());
    }

    private Execution.Environment environment() {
        return new Execution.Environment(outermost.context(), compiler, functions, sets);
    }

    /** Returns whether a SELECT is the whole statement, as one must be for its totals to be seen. */
    @SuppressWarnings("ReferenceEquality") // A subquery may be written the same.
    boolean isStatement(SelectNode select) {
        return select == statement;
    }

    AnalyzedQuery query(QueryNode query, QueryScope scope) {
        scope.context().checkNotCancelled();
        return budget.query(() -> query instanceof SelectNode select
                ? new Sharding(this)
                        .select(select, scope)
                        .cutBy(SettingNode.apply(select.settings(), Settings.NONE, settings))
                : new SetOperationAnalyzer(this).analyze((QueryNode.SetOperation) query, scope));
    }

    /** Returns the query that this node is running as a shard, if it is. */
    Optional<ShardQuery> received() {
        return received;
    }

    /** Returns a name that no other column of the statement has. */
    String freshName(String hint) {
        String name = hint;
        for (int number = names.size(); !names.add(name); number++) {
            name = hint + "#" + number;
        }
        return name;
    }

    /** Returns the hint that a {@linkplain #freshName fresh name} was made from, for a message. */
    static String hintOf(String name) {
        return name.replaceFirst("#\\d+$", "");
    }

    Field freshField(Field field) {
        return new Field(freshName(field.name()), field.type());
    }

    Computed computed(String hint, Expression expression) {
        return new Computed(freshName(hint), expression);
    }

    AnalyzedQuery values(List<Field> fields, Block rows) {
        return new AnalyzedQuery(
                new Plan.Values(fields.stream().map(this::freshField).toList(), List.of(rows)),
                fields.stream().map(Field::name).toList());
    }

    /** Returns a query's rows as one column: of tuples, if it has several. */
    Plan asOneColumn(AnalyzedQuery query) {
        return query.names().size() == 1
                ? query.plan()
                : new Plan.Project(
                        query.plan(), List.of(computed("tuple", functions.call("tuple", List.copyOf(query.inputs())))));
    }

    /** Runs a plan of one column. */
    Column run(Plan plan) {
        try (BlockStream rows = start(new AnalyzedQuery(plan, List.of("value")))) {
            return rows.readAll().column(0);
        }
    }

    /** Runs a scalar subquery. One that has no row is NULL, so the type is Nullable where that is usual. */
    Constant scalar(AnalyzedQuery query) {
        Plan plan = asOneColumn(query);
        DataType type = plan.fields().get(0).type();
        Column value = run(new Plan.Limit(plan, 0, 2, List.of()));
        boolean canBeNull = type.isNullable() || NullableType.canHold(type.plain());
        if (value.size() > 1 || (value.size() == 0 && !canBeNull)) {
            throw new PandoException(
                    ErrorCode.INCORRECT_RESULT_OF_SCALAR_SUBQUERY,
                    value.size() > 1
                            ? "A scalar subquery returned more than one row"
                            : "A scalar subquery returned no row, and its type %s cannot be NULL".formatted(type));
        }
        if (value.size() == 0) {
            return Constant.of(Types.nullable(type), null);
        }
        Constant constant = new Constant(value, type);
        return NullableType.canHold(type) && !(type instanceof TupleType)
                ? functions.constant(functions.cast(constant, Types.nullable(type)))
                : constant;
    }
}
