package dev.pando.query.internal.analyzer;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.Expression.Constant;
import dev.pando.core.internal.failure.Unsupported;
import dev.pando.core.type.DataType;
import dev.pando.core.type.TupleType;
import dev.pando.query.internal.aggregate.AggregateFunctions;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.plan.Plan;
import dev.pando.query.internal.plan.SubquerySets;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.ExpressionNode.Aliased;
import dev.pando.query.internal.syntax.ExpressionNode.Asterisk;
import dev.pando.query.internal.syntax.ExpressionNode.FunctionCall;
import dev.pando.query.internal.syntax.ExpressionNode.Identifier;
import dev.pando.query.internal.syntax.LiteralNode;
import dev.pando.query.internal.syntax.QueryNode;
import dev.pando.query.internal.syntax.SelectNode;
import dev.pando.query.internal.syntax.SqlPrinter;
import dev.pando.query.internal.syntax.TableReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The scope of the expressions in one SELECT, over as much of its FROM clause as they can see. */
record SelectScope(
        Analysis analysis, QueryScope query, Aliases aliases, Subqueries subqueries, Hoisted hoisted, Sources sources)
        implements ExpressionScope {

    /** Returns a scope without columns. */
    static SelectScope detached(Analysis analysis, QueryScope query) {
        Sources none = Sources.of(new Plan.Values(List.of(), List.of()), List.of());
        return new SelectScope(analysis, query, new Aliases(), Subqueries.local(analysis), new Hoisted(analysis), none);
    }

    SelectScope over(Sources newSources) {
        return new SelectScope(analysis, query, aliases, subqueries, hoisted, newSources);
    }

    Expression analyze(ExpressionNode node) {
        return analyzer().analyze(node);
    }

    ExpressionAnalyzer analyzer() {
        return new ExpressionAnalyzer(analysis.functions, this, aliases, analysis.budget);
    }

    Expression condition(ExpressionNode node, String clause) {
        Expression condition = analyze(node);
        if (!Kinds.isCondition(condition.type())) {
            throw new PandoException(
                    ErrorCode.ILLEGAL_TYPE_OF_COLUMN_FOR_FILTER,
                    "%s needs a condition, not %s".formatted(clause, condition.type()));
        }
        return condition;
    }

    /** Returns the bits of a constant that must be a UInt64. */
    long count(ExpressionNode node, String what) {
        return Counts.of(analysis.functions.constant(analyze(node)), what);
    }

    @Override
    public Optional<Expression> column(Identifier name) {
        return sources.resolve(name, analysis.functions);
    }

    @Override
    public Optional<ExpressionNode> inheritedAlias(String name) {
        return query.namedExpression(name);
    }

    @Override
    public PandoException unknown(Identifier name) {
        return query.isOuterColumn().test(name)
                ? Unsupported.feature("A correlated subquery, which reads %s from the query around it,"
                        .formatted(SqlPrinter.print(name)))
                : ExpressionScope.super.unknown(name);
    }

    @Override
    public List<NamedExpression> expand(Asterisk asterisk, ExpressionAnalyzer analyzer) {
        List<String> qualifier = asterisk.qualifier();
        if (!qualifier.isEmpty()
                && !sources.hasTable(qualifier)
                && column(new Identifier(qualifier)).isPresent()) {
            throw Unsupported.feature("An asterisk after the name of a column");
        }
        List<NamedExpression> columns = new ArrayList<>();
        for (Sources.Starred starred : sources.starred(asterisk.qualifier())) {
            String name = starred.column().name();
            if (!asterisk.except().contains(name)) {
                Expression value = asterisk.replace().stream()
                        .filter(replacement -> replacement.alias().equals(name))
                        .findFirst()
                        .map(Aliased::expression)
                        .map(analyzer::analyze)
                        .orElseGet(starred.column()::read);
                columns.add(new NamedExpression(starred.resultName(), value));
            }
        }
        return columns;
    }

    @Override
    public Optional<Expression> specialCall(FunctionCall call, ExpressionAnalyzer analyzer) {
        if (analysis.functions.exists(call.name())) {
            return Optional.empty();
        }

        return switch (call.name()) {
            case "arrayJoin" -> Optional.of(hoisted.arrayJoin(analyzer.analyze(onlyArgument(call))));

            case "exists" -> Optional.of(exists(onlyArgument(call)));
            case "grouping", "GROUPING" -> Optional.of(hoisted.grouping(analyzer.analyzeAll(call.arguments())));
            case "untuple" ->
                throw new PandoException(
                        ErrorCode.BAD_ARGUMENTS,
                        "untuple gives several values, so it cannot stand where one is expected");
            default ->
                AggregateFunctions.exists(call.name())
                        ? Optional.of(aggregate(call, analyzer))
                        : sessionValue(call, analyzer);
        };
    }

    private Optional<Expression> sessionValue(FunctionCall call, ExpressionAnalyzer analyzer) {
        return new SessionFunctions(analysis, query.context())
                .evaluate(call, analyzer::analyze)
                .map(value -> subqueries.isScattered() && SessionFunctions.isNodeFact(call.name())
                        ? hoisted.nodeFact(
                                call.name().toLowerCase(Locale.ROOT), analyzer.analyzeAll(call.arguments()), value)
                        : value);
    }

    private static ExpressionNode onlyArgument(FunctionCall call) {
        SessionFunctions.requireArguments(call, 1);
        return call.arguments().get(0);
    }

    private Expression aggregate(FunctionCall call, ExpressionAnalyzer analyzer) {
        List<Constant> parameters = analyzer.analyzeAll(call.parameters()).stream()
                .map(analysis.functions::constant)
                .toList();
        List<Expression> arguments = analyzer.analyzeAll(call.arguments());
        if (arguments.stream().anyMatch(ExpressionAnalyzer::isInsideLambda)) {
            throw new PandoException(
                    ErrorCode.ILLEGAL_AGGREGATION, "An aggregate function cannot take a lambda's parameter");
        }
        return hoisted.aggregate(call.name() + (call.distinct() ? "Distinct" : ""), parameters, arguments);
    }

    private Expression exists(ExpressionNode argument) {
        if (!(argument instanceof ExpressionNode.Subquery subquery)) {
            throw new PandoException(ErrorCode.BAD_ARGUMENTS, "EXISTS needs a subquery");
        }
        ExpressionNode one = LiteralNode.NumberLiteral.of(1);
        TableReference rows = TableReference.SingleTable.of(new TableReference.DerivedTable(subquery.query()));
        SelectNode first = new SelectNode(
                List.of(),
                false,
                List.of(one),
                rows,
                null,
                null,
                null,
                null,
                List.of(),
                null,
                new SelectNode.Limit(one, null, false),
                List.of());
        return analysis.functions.call("isNotNull", List.of(scalar(first)));
    }

    @Override
    public Expression adopt(Expression expression) {
        return expression instanceof Expression.Call call
                        && !analysis.functions.isDeterministic(call)
                        && !ExpressionAnalyzer.isInsideLambda(call)
                ? hoisted.rowCall(call)
                : expression;
    }

    @Override
    public Expression scalar(QueryNode subquery) {
        return subqueries.scalar(subquery, inner());
    }

    @Override
    public Expression in(Expression value, QueryNode subquery, boolean global) {
        Expression.Input set = subqueries.set(subquery, global, inner());
        int width = width(value.type());
        int setWidth = width(ArrayColumn.elementType(set.type()));
        if (width != setWidth) {
            throw new PandoException(
                    ErrorCode.NUMBER_OF_COLUMNS_DOESNT_MATCH,
                    "IN has %d columns on its left and %d on its right".formatted(width, setWidth));
        }
        return SubquerySets.membership(value, set);
    }

    private static int width(DataType type) {
        return type.nonNull() instanceof TupleType tuple ? tuple.elements().size() : 1;
    }

    private QueryScope inner() {
        return query.beneath(
                name -> column(name).isPresent() || aliases.find(name.name()).isPresent());
    }
}
