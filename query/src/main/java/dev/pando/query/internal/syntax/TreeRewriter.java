package dev.pando.query.internal.syntax;

import dev.pando.query.internal.syntax.ExpressionNode.Subquery;
import dev.pando.query.internal.syntax.QueryNode.SetOperation;
import dev.pando.query.internal.syntax.SelectNode.Fill;
import dev.pando.query.internal.syntax.SelectNode.GroupBy;
import dev.pando.query.internal.syntax.SelectNode.Limit;
import dev.pando.query.internal.syntax.SelectNode.LimitBy;
import dev.pando.query.internal.syntax.SelectNode.NamedExpression;
import dev.pando.query.internal.syntax.SelectNode.NamedQuery;
import dev.pando.query.internal.syntax.SelectNode.OrderItem;
import dev.pando.query.internal.syntax.SelectNode.WithItem;
import dev.pando.query.internal.syntax.TableReference.ArrayJoin;
import dev.pando.query.internal.syntax.TableReference.DerivedTable;
import dev.pando.query.internal.syntax.TableReference.Join;
import dev.pando.query.internal.syntax.TableReference.SingleTable;
import dev.pando.query.internal.syntax.TableReference.TableFunction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Copies a query or an expression, subqueries included. Override the method for the nodes that matter, and call {@code
 * super} to go on into their children.
 */
public abstract class TreeRewriter {

    public ExpressionNode expression(ExpressionNode expression) {
        if (expression instanceof Subquery subquery) {
            return new Subquery(query(subquery.query()));
        }
        return expression.mapChildren(this::expression);
    }

    public QueryNode query(QueryNode query) {
        if (query instanceof SetOperation operation) {
            return new SetOperation(operation.operator(), Nodes.map(operation.inputs(), this::query));
        }
        SelectNode select = (SelectNode) query;
        return new SelectNode(
                Nodes.map(select.with(), this::withItem),
                select.distinct(),
                expressions(select.projections()),
                Nodes.mapIfPresent(select.from(), this::from),
                optional(select.prewhere()),
                optional(select.where()),
                Nodes.mapIfPresent(select.groupBy(), this::groupBy),
                optional(select.having()),
                Nodes.map(select.orderBy(), this::orderItem),
                Nodes.mapIfPresent(select.limitBy(), this::limitBy),
                Nodes.mapIfPresent(select.limit(), this::limit),
                Nodes.map(select.settings(), setting -> new SettingNode(setting.name(), optional(setting.value()))));
    }

    public TableReference from(TableReference from) {
        if (from instanceof Join join) {
            return new Join(
                    from(join.left()),
                    table(join.right()),
                    join.kind(),
                    join.strictness(),
                    join.global(),
                    optional(join.on()),
                    join.using());
        }
        if (from instanceof ArrayJoin join) {
            return new ArrayJoin(from(join.input()), join.left(), expressions(join.arrays()));
        }
        return table((SingleTable) from);
    }

    public SingleTable table(SingleTable table) {
        if (table.source() instanceof DerivedTable derived) {
            return table.withSource(new DerivedTable(query(derived.query())));
        }
        if (table.source() instanceof TableFunction function) {
            return table.withSource(new TableFunction(function.name(), expressions(function.arguments())));
        }
        return table;
    }

    private WithItem withItem(WithItem item) {
        if (item instanceof NamedQuery named) {
            return new NamedQuery(named.name(), query(named.query()));
        }
        NamedExpression named = (NamedExpression) item;
        return new NamedExpression(named.name(), expression(named.expression()));
    }

    private GroupBy groupBy(GroupBy groupBy) {
        return new GroupBy(expressions(groupBy.keys()), groupBy.all(), groupBy.subtotals(), groupBy.withTotals());
    }

    private OrderItem orderItem(OrderItem item) {
        return new OrderItem(
                expression(item.expression()),
                item.descending(),
                item.nullsFirst(),
                Nodes.mapIfPresent(item.fill(), this::fill));
    }

    private Fill fill(Fill fill) {
        return new Fill(optional(fill.from()), optional(fill.to()), optional(fill.step()));
    }

    private LimitBy limitBy(LimitBy limit) {
        return new LimitBy(expression(limit.count()), optional(limit.offset()), expressions(limit.keys()));
    }

    private Limit limit(Limit limit) {
        return new Limit(optional(limit.count()), optional(limit.offset()), limit.withTies());
    }

    private List<ExpressionNode> expressions(List<ExpressionNode> expressions) {
        return Nodes.map(expressions, this::expression);
    }

    private @Nullable ExpressionNode optional(@Nullable ExpressionNode expression) {
        return Nodes.mapIfPresent(expression, this::expression);
    }
}
