package dev.pando.query.internal.analyzer;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.failure.Unsupported;
import dev.pando.query.internal.plan.Plan;
import dev.pando.query.internal.plan.Plan.Computed;
import dev.pando.query.internal.plan.Prewhere;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.ExpressionNode.Aliased;
import dev.pando.query.internal.syntax.ExpressionNode.Identifier;
import dev.pando.query.internal.syntax.LiteralNode;
import dev.pando.query.internal.syntax.SelectNode;
import dev.pando.query.internal.syntax.SqlPrinter;
import dev.pando.query.internal.syntax.TableReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Analyzes the clauses of one SELECT, given its first table. */
final class SelectAnalyzer {
    private final SelectNode select;
    private final Analysis analysis;
    private final SelectScope scope;
    private final Replacements replacements;
    private final List<NamedExpression> results = new ArrayList<>();

    /** What the results and the keys of ORDER BY and LIMIT BY need computed, each once. */
    private final List<Computed> columns = new ArrayList<>();

    private SelectAnalyzer(SelectNode select, SelectScope scope) {
        this.select = select;
        this.analysis = scope.analysis();
        this.scope = scope;
        this.replacements = Replacements.of(select, scope.aliases());
    }

    static SelectSteps analyze(
            SelectNode select, Sources firstTable, Subqueries subqueries, QueryScope query, Analysis analysis) {
        SelectScope first =
                new SelectScope(analysis, query, aliases(select), subqueries, new Hoisted(analysis), firstTable);
        return new SelectAnalyzer(select, joined(first, select.from())).steps();
    }

    private static SelectScope joined(SelectScope first, @Nullable TableReference from) {
        if (from instanceof TableReference.Join join) {
            return first.over(new Joins(joined(first, join.left()), join).analyze());
        }
        return from instanceof TableReference.ArrayJoin join
                ? first.over(new ArrayJoins(joined(first, join.input())).analyze(join))
                : first;
    }

    private static Aliases aliases(SelectNode select) {
        Aliases aliases = new Aliases();
        for (SelectNode.WithItem item : select.with()) {
            if (item instanceof SelectNode.NamedExpression named) {
                aliases.collect(new Aliased(named.expression(), named.name()));
            }
        }
        select.projections().forEach(aliases::collect);
        Stream.of(select.prewhere(), select.where(), select.having()).forEach(aliases::collect);
        Optional.ofNullable(select.groupBy())
                .ifPresent(groupBy -> groupBy.keys().forEach(aliases::collect));
        select.orderBy().forEach(item -> aliases.collect(item.expression()));
        Optional.ofNullable(select.limitBy()).ifPresent(limit -> limit.keys().forEach(aliases::collect));
        return aliases;
    }

    private SelectSteps steps() {
        select.projections().forEach(this::addResults);
        if (results.isEmpty()) {
            throw new PandoException(ErrorCode.BAD_ARGUMENTS, "The query selects no column");
        }
        List<Computed> outputs = results.stream()
                .map(result -> analysis.computed(result.name(), column(result.expression())))
                .toList();
        Plan rows = filtered(scope.sources().plan(), select.prewhere(), "PREWHERE", Prewhere::apply);
        rows = filtered(
                rows, select.where(), "WHERE", (input, condition) -> new Plan.Filter(input, List.of(condition)));
        List<List<Expression>> keys = groupKeys();
        Optional<Expression> having =
                Optional.ofNullable(select.having()).map(node -> scope.condition(replacements.apply(node), "HAVING"));
        Arrangement arrangement = arrangement();
        SelectNode.GroupBy groupBy = select.groupBy();
        Optional<Grouping> grouping = groupBy == null
                        && scope.hoisted().aggregates().isEmpty()
                        && scope.hoisted().groupings().isEmpty()
                ? Optional.empty()
                : Optional.of(new Grouping(
                        scope,
                        GroupingSets.of(keys, groupBy == null ? SelectNode.Subtotals.NONE : groupBy.subtotals()),
                        groupBy != null && groupBy.withTotals() && analysis.isStatement(select)));
        return new SelectSteps(
                rows,
                grouping,
                having,
                scope.hoisted(),
                columns,
                arrangement,
                outputs,
                results.stream().map(NamedExpression::name).toList());
    }

    private void addResults(ExpressionNode node) {
        if (node instanceof ExpressionNode.Asterisk asterisk) {
            results.addAll(scope.expand(asterisk, scope.analyzer()));
        } else if ((node instanceof Aliased aliased ? aliased.expression() : node)
                        instanceof ExpressionNode.FunctionCall call
                && call.is("untuple")) {
            for (NamedExpression element : scope.analyzer().untuple(call)) {
                results.add(new NamedExpression(
                        node instanceof Aliased aliased
                                ? aliased.alias() + "." + element.name()
                                : "tupleElement(%s, '%s')"
                                        .formatted(
                                                SqlPrinter.columnName(
                                                        call.arguments().get(0)),
                                                element.name()),
                        element.expression()));
            }
        } else {
            results.add(new NamedExpression(SqlPrinter.columnName(node.rewrite(this::shortened)), scope.analyze(node)));
        }
    }

    private ExpressionNode shortened(ExpressionNode node) {
        if (node instanceof Identifier name && name.parts().size() > 1) {
            Identifier shorter = scope.sources().shortened(name);
            return scope.aliases().find(shorter.name()).isPresent() ? name : shorter;
        }
        return node;
    }

    private Expression.Input column(Expression expression) {
        for (Computed column : columns) {
            // Constants that are equal here may differ on a shard, which must arrive at the same columns.
            if (column.expression().equals(expression) && !(expression instanceof Expression.Constant)) {
                return column.input();
            }
        }
        columns.add(analysis.computed("column", expression));
        return columns.get(columns.size() - 1).input();
    }

    private Plan filtered(
            Plan rows, @Nullable ExpressionNode node, String clause, BiFunction<Plan, Expression, Plan> filter) {
        if (node == null) {
            return rows;
        }
        Expression condition = scope.condition(replacements.apply(node), clause);
        scope.hoisted().refuseAggregates(condition, "in " + clause);
        return filter.apply(scope.hoisted().provide(rows, List.of(condition), UnaryOperator.identity()), condition);
    }

    /** Returns the keys that each item of GROUP BY stands for. */
    private List<List<Expression>> groupKeys() {
        SelectNode.GroupBy groupBy = select.groupBy();
        if (groupBy == null) {
            return List.of();
        }
        if (groupBy.all()) {
            return List.of(results.stream()
                    .flatMap(result -> Grouping.keysIn(result.expression(), scope.hoisted()))
                    .toList());
        }
        return groupBy.keys().stream()
                .map(item -> (item instanceof ExpressionNode.FunctionCall call
                                        && call.is("tuple")
                                        && (!call.arguments().isEmpty()
                                                || groupBy.subtotals() == SelectNode.Subtotals.SETS)
                                ? call.arguments()
                                : List.of(item))
                        .stream().flatMap(key -> keys(key, "GROUP BY").stream()).toList())
                .toList();
    }

    /** Analyzes a key, which may be a result's position: from 1, or from -1 at the end. */
    private List<Expression> keys(ExpressionNode node, String clause) {
        if (node instanceof LiteralNode.NumberLiteral number
                && number.isInteger()
                && scope.query().context().get(QuerySettings.ENABLE_POSITIONAL_ARGUMENTS)) {
            long index = number.isNegative() ? results.size() + number.longValue() : number.longValue() - 1;
            if (index < 0 || index >= results.size()) {
                throw new PandoException(
                        ErrorCode.BAD_ARGUMENTS,
                        "%s names position %s, but the query selects %d columns"
                                .formatted(clause, number.text(), results.size()));
            }
            return List.of(results.get((int) index).expression());
        }
        return scope.analyzer().analyzeAll(List.of(replacements.apply(node)));
    }

    private Arrangement arrangement() {
        List<String> distinct =
                select.distinct() ? columns.stream().map(Computed::name).toList() : List.of();
        List<Plan.Order> order = new ArrayList<>();
        Optional<Filling> filling = Optional.empty();
        for (SelectNode.OrderItem item : select.orderBy()) {
            List<Expression> keys = item.isAll()
                    ? results.stream().map(NamedExpression::expression).toList()
                    : keys(item.expression(), "ORDER BY");
            if (item.fill() != null) {
                if (filling.isPresent() || keys.size() != 1) {
                    throw Unsupported.feature("WITH FILL of several keys");
                }
                filling = Optional.of(Filling.of(item, keys.get(0), order.size(), scope));
            }
            keys.forEach(key -> order.add(new Plan.Order(column(key).name(), item.descending(), item.nullsFirst())));
        }
        SelectNode.LimitBy limitBy = select.limitBy();
        SelectNode.Limit limit = select.limit();
        boolean withTies = limit != null && limit.withTies();
        if (withTies && order.isEmpty()) {
            throw new PandoException(ErrorCode.BAD_ARGUMENTS, "WITH TIES needs ORDER BY");
        }
        return new Arrangement(
                distinct,
                order,
                filling,
                limitBy == null
                        ? List.of()
                        : limitBy.keys().stream()
                                .flatMap(key -> keys(key, "LIMIT BY").stream())
                                .map(key -> column(key).name())
                                .toList(),
                limitBy == null ? Arrangement.Range.ALL : range(limitBy.offset(), limitBy.count()),
                limit == null ? Arrangement.Range.ALL : range(limit.offset(), limit.count()),
                withTies);
    }

    private Arrangement.Range range(@Nullable ExpressionNode offset, @Nullable ExpressionNode count) {
        return new Arrangement.Range(
                offset == null ? 0 : Counts.saturated(scope.count(offset, "An OFFSET")),
                count == null ? Plan.NO_LIMIT : Counts.saturated(scope.count(count, "A LIMIT")));
    }
}
