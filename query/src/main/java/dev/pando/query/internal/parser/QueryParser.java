package dev.pando.query.internal.parser;

import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.ExpressionNode.Asterisk;
import dev.pando.query.internal.syntax.QueryNode;
import dev.pando.query.internal.syntax.QueryNode.SetOperation;
import dev.pando.query.internal.syntax.QueryNode.SetOperator;
import dev.pando.query.internal.syntax.SelectNode;
import dev.pando.query.internal.syntax.SelectNode.Fill;
import dev.pando.query.internal.syntax.SelectNode.GroupBy;
import dev.pando.query.internal.syntax.SelectNode.NamedExpression;
import dev.pando.query.internal.syntax.SelectNode.NamedQuery;
import dev.pando.query.internal.syntax.SelectNode.OrderItem;
import dev.pando.query.internal.syntax.SelectNode.Subtotals;
import dev.pando.query.internal.syntax.SelectNode.WithItem;
import dev.pando.query.internal.syntax.SettingNode;
import dev.pando.query.internal.syntax.TableReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** SELECT and its set operators. INTERSECT binds tighter than UNION and EXCEPT, which rank alike. */
final class QueryParser {
    private static final Set<String> AFTER_ALL_KEYWORD = Set.of(")", ";");

    private final Grammar grammar;
    private final TokenStream tokens;

    QueryParser(Grammar grammar) {
        this.grammar = grammar;
        this.tokens = grammar.tokens;
    }

    /** Tells whether a query without parentheses starts that many tokens ahead. */
    boolean startsAt(int ahead) {
        return tokens.peek(ahead).is("SELECT") || tokens.peek(ahead).is("WITH");
    }

    boolean atSetOperator() {
        return tokens.at("UNION") || tokens.at("EXCEPT") || tokens.at("INTERSECT");
    }

    QueryNode query() {
        return queryAfter(input());
    }

    /** Reads the rest of a query whose first input has been read. */
    QueryNode queryAfter(QueryNode first) {
        QueryNode query = chain(intersection(first), this::unionOperator, () -> intersection(input()));
        return grammar.limits.checked(query);
    }

    private QueryNode intersection(QueryNode first) {
        return chain(first, this::intersectOperator, this::input);
    }

    /** A run of one operator becomes one node, so that a long UNION ALL is wide and not deep. */
    private static QueryNode chain(
            QueryNode first, Supplier<Optional<SetOperator>> operators, Supplier<QueryNode> input) {
        QueryNode result = first;
        Optional<SetOperator> next = operators.get();
        while (next.isPresent()) {
            SetOperator operator = next.get();
            List<QueryNode> inputs = new ArrayList<>(List.of(result));
            while (next.equals(Optional.of(operator))) {
                inputs.add(input.get());
                next = operators.get();
            }
            result = new SetOperation(operator, inputs);
        }
        return result;
    }

    private Optional<SetOperator> unionOperator() {
        if (tokens.accept("UNION")) {
            return Optional.of(quantified(SetOperator.UNION_ALL, SetOperator.UNION_DISTINCT, SetOperator.UNION));
        }
        return tokens.skip("EXCEPT")
                ? Optional.of(quantified(SetOperator.EXCEPT_ALL, SetOperator.EXCEPT_DISTINCT, SetOperator.EXCEPT_ALL))
                : Optional.empty();
    }

    private Optional<SetOperator> intersectOperator() {
        return tokens.skip("INTERSECT")
                ? Optional.of(quantified(
                        SetOperator.INTERSECT_ALL, SetOperator.INTERSECT_DISTINCT, SetOperator.INTERSECT_ALL))
                : Optional.empty();
    }

    private SetOperator quantified(SetOperator all, SetOperator distinct, SetOperator bare) {
        if (tokens.accept("ALL")) {
            return all;
        }
        return tokens.accept("DISTINCT") ? distinct : bare;
    }

    private QueryNode input() {
        grammar.limits.enter(TreeLimits.QUERY_LEVELS);
        QueryNode query;
        if (tokens.skip("(")) {
            query = query();
            tokens.expect(")");
        } else {
            query = select();
        }
        grammar.limits.leave(TreeLimits.QUERY_LEVELS);
        return query;
    }

    private SelectNode select() {
        tokens.refuse("", "WITH RECURSIVE");
        List<WithItem> with = tokens.skip("WITH") ? tokens.list(this::withItem) : List.of();
        tokens.refuse("WITH before", "INSERT INTO");
        TableReference from = tokens.skip("FROM") ? grammar.tables.from() : null;
        tokens.expect("SELECT");
        LimitParser limits = new LimitParser(grammar);
        boolean distinct = !limits.distinctOn() && distinct();
        limits.top();
        List<ExpressionNode> projections = projections();
        if (from == null && tokens.accept("FROM")) {
            from = grammar.tables.from();
        }
        ExpressionNode prewhere = condition("PREWHERE");
        ExpressionNode where = condition("WHERE");
        GroupBy groupBy = groupBy();
        ExpressionNode having = condition("HAVING");
        tokens.refuse("window functions:", "WINDOW", "QUALIFY");
        List<OrderItem> orderBy = tokens.accept("ORDER BY") ? tokens.list(this::orderItem) : List.of();
        tokens.refuse("WITH FILL with", "INTERPOLATE");
        limits.clauses();
        List<SettingNode> settings = tokens.accept("SETTINGS") ? grammar.terminals.settings() : List.of();
        return new SelectNode(
                with,
                distinct,
                projections,
                from,
                prewhere,
                where,
                groupBy,
                having,
                orderBy,
                limits.limitBy(),
                limits.limit(),
                settings);
    }

    private WithItem withItem() {
        if (tokens.peek().isName() && tokens.peek(1).is("AS") && tokens.peek(2).is("(")) {
            String name = grammar.terminals.name();
            tokens.expect("AS");
            return new NamedQuery(name, input());
        }
        ExpressionNode expression = grammar.expressions.expression();
        tokens.expect("AS");
        if (tokens.at("MATERIALIZED (")) {
            throw tokens.notImplemented("WITH ... AS MATERIALIZED");
        }
        if (expression instanceof ExpressionNode.FunctionCall && tokens.at("(") && startsAt(1)) {
            throw tokens.notImplemented("a list of column names after the name of a query");
        }
        return new NamedExpression(grammar.terminals.name(), expression);
    }

    private boolean distinct() {
        boolean isKeyword = (tokens.at("DISTINCT") || tokens.at("ALL"))
                && !tokens.peek(1).is(",")
                && !tokens.peek(1).is("FROM");
        return isKeyword && tokens.next().is("DISTINCT");
    }

    private List<ExpressionNode> projections() {
        List<ExpressionNode> projections = new ArrayList<>();
        do {
            projections.add(grammar.expressions.projection());
        } while (tokens.accept(",") && !grammar.operands.atFromClause());
        return projections;
    }

    private @Nullable ExpressionNode condition(String keyword) {
        return tokens.accept(keyword) ? grammar.expressions.aliased() : null;
    }

    private @Nullable GroupBy groupBy() {
        if (!tokens.accept("GROUP BY")) {
            return tokens.skip("WITH TOTALS") ? new GroupBy(List.of(), false, Subtotals.NONE, true) : null;
        }
        if (tokens.accept("GROUPING SETS")) {
            return new GroupBy(
                    tokens.parenthesizedList(this::groupingSet), false, Subtotals.SETS, tokens.accept("WITH TOTALS"));
        }
        boolean all = skipAllKeyword();
        Subtotals subtotals = Subtotals.NONE;
        List<ExpressionNode> keys = List.of();
        if (!all && (tokens.at("ROLLUP (") || tokens.at("CUBE ("))) {
            subtotals = Subtotals.valueOf(tokens.next().upperCase());
            keys = tokens.parenthesizedList(grammar.expressions::aliased);
        } else if (!all) {
            keys = tokens.list(grammar.expressions::aliased);
        }
        boolean withTotals = tokens.skip("WITH TOTALS");
        if (subtotals == Subtotals.NONE && (tokens.at("WITH ROLLUP") || tokens.at("WITH CUBE"))) {
            tokens.expect("WITH");
            subtotals = Subtotals.valueOf(tokens.next().upperCase());
        }
        return new GroupBy(keys, all, subtotals, withTotals || tokens.accept("WITH TOTALS"));
    }

    private ExpressionNode groupingSet() {
        return ExpressionNode.FunctionCall.of(
                "tuple", tokens.skip("(") ? grammar.calls.arguments() : List.of(grammar.expressions.aliased()));
    }

    /** Consumes ALL, unless it starts an expression. */
    private boolean skipAllKeyword() {
        return tokens.at("ALL")
                && (tokens.peek(1).kind() != Token.Kind.SYMBOL || tokens.peek(1).isAny(AFTER_ALL_KEYWORD))
                && tokens.skip("ALL");
    }

    private OrderItem orderItem() {
        ExpressionNode key = skipAllKeyword() ? Asterisk.ALL : grammar.expressions.aliased();
        boolean ascending = tokens.accept("ASC") || tokens.skip("ASCENDING");
        boolean descending = !ascending && (tokens.accept("DESC") || tokens.skip("DESCENDING"));
        boolean nullsFirst = !tokens.skip("NULLS LAST") && tokens.accept("NULLS FIRST");
        tokens.refuse("ORDER BY with", "COLLATE");
        Fill fill = null;
        if (tokens.accept("WITH FILL")) {
            ExpressionParser expressions = grammar.expressions;
            fill = new Fill(expressions.after("FROM"), expressions.after("TO"), expressions.after("STEP"));
            tokens.refuse("WITH FILL with", "STALENESS");
        }
        return new OrderItem(key, descending, nullsFirst, fill);
    }
}
