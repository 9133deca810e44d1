package dev.pando.query.internal.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One SELECT. {@code DISTINCT ON (a)} arrives as {@code LIMIT 1 BY a}; TOP and FETCH arrive as LIMIT. A number in GROUP
 * BY, ORDER BY or LIMIT BY is left as a literal, though it means a position.
 *
 * @param settings those of a subquery or a view; a statement's own are in {@link ParsedStatement#settings}
 */
public record SelectNode(
        List<WithItem> with,
        boolean distinct,
        List<ExpressionNode> projections,
        @Nullable TableReference from,
        @Nullable ExpressionNode prewhere,
        @Nullable ExpressionNode where,
        @Nullable GroupBy groupBy,
        @Nullable ExpressionNode having,
        List<OrderItem> orderBy,
        @Nullable LimitBy limitBy,
        @Nullable Limit limit,
        List<SettingNode> settings)
        implements QueryNode {

    public SelectNode {
        with = List.copyOf(with);
        projections = List.copyOf(projections);
        orderBy = List.copyOf(orderBy);
        settings = List.copyOf(settings);
    }

    /** Returns {@code SELECT projections FROM from WHERE where}. */
    public static SelectNode of(
            List<ExpressionNode> projections, @Nullable TableReference from, @Nullable ExpressionNode where) {
        return new SelectNode(
                List.of(), false, projections, from, null, where, null, null, List.of(), null, null, List.of());
    }

    public SelectNode withSettings(List<SettingNode> values) {
        return new SelectNode(
                with, distinct, projections, from, prewhere, where, groupBy, having, orderBy, limitBy, limit, values);
    }

    /** One definition of a WITH clause. */
    public sealed interface WithItem {}

    /** {@code WITH expression AS name}. */
    public record NamedExpression(String name, ExpressionNode expression) implements WithItem {}

    /** {@code WITH name AS (query)}. */
    public record NamedQuery(String name, QueryNode query) implements WithItem {}

    /** GROUP BY. It has no keys for {@code GROUP BY ALL}, and for WITH TOTALS on a query without GROUP BY. */
    public record GroupBy(List<ExpressionNode> keys, boolean all, Subtotals subtotals, boolean withTotals) {
        public GroupBy {
            keys = List.copyOf(keys);
        }
    }

    /** The further groupings that a GROUP BY asks for. */
    public enum Subtotals {
        NONE,
        ROLLUP,
        CUBE,
        /** GROUPING SETS, whose keys are a call of {@code tuple} for each set. */
        SETS
    }

    /** One key of ORDER BY. NULLs come last in both directions unless {@code nullsFirst}. */
    public record OrderItem(
            ExpressionNode expression,
            boolean descending,
            boolean nullsFirst,
            @Nullable Fill fill) {
        /** Tells whether this is {@code ORDER BY ALL}: by every result column in turn. */
        public boolean isAll() {
            return expression.equals(ExpressionNode.Asterisk.ALL);
        }
    }

    /** {@code WITH FILL FROM from TO to STEP step}. */
    public record Fill(
            @Nullable ExpressionNode from,
            @Nullable ExpressionNode to,
            @Nullable ExpressionNode step) {}

    /** {@code LIMIT count OFFSET offset BY keys}. */
    public record LimitBy(ExpressionNode count, @Nullable ExpressionNode offset, List<ExpressionNode> keys) {
        public LimitBy {
            keys = List.copyOf(keys);
        }
    }

    /** {@code LIMIT count OFFSET offset WITH TIES}. An OFFSET on its own has no count. */
    public record Limit(
            @Nullable ExpressionNode count, @Nullable ExpressionNode offset, boolean withTies) {}
}
