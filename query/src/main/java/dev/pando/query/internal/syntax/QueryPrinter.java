package dev.pando.query.internal.syntax;

import dev.pando.query.internal.syntax.ExpressionNode.Aliased;
import dev.pando.query.internal.syntax.QueryNode.SetOperation;
import dev.pando.query.internal.syntax.SelectNode.Fill;
import dev.pando.query.internal.syntax.SelectNode.GroupBy;
import dev.pando.query.internal.syntax.SelectNode.Limit;
import dev.pando.query.internal.syntax.SelectNode.LimitBy;
import dev.pando.query.internal.syntax.SelectNode.NamedExpression;
import dev.pando.query.internal.syntax.SelectNode.NamedQuery;
import dev.pando.query.internal.syntax.SelectNode.OrderItem;
import dev.pando.query.internal.syntax.SelectNode.Subtotals;
import dev.pando.query.internal.syntax.SelectNode.WithItem;
import dev.pando.query.internal.syntax.TableReference.ArrayJoin;
import dev.pando.query.internal.syntax.TableReference.DerivedTable;
import dev.pando.query.internal.syntax.TableReference.Join;
import dev.pando.query.internal.syntax.TableReference.NamedTable;
import dev.pando.query.internal.syntax.TableReference.Ratio;
import dev.pando.query.internal.syntax.TableReference.Sample;
import dev.pando.query.internal.syntax.TableReference.SingleTable;
import dev.pando.query.internal.syntax.TableReference.Source;
import dev.pando.query.internal.syntax.TableReference.Strictness;
import dev.pando.query.internal.syntax.TableReference.TableFunction;
import java.util.stream.Collectors;

/** Canonical SQL of queries. */
final class QueryPrinter {
    private QueryPrinter() {}

    static String parenthesized(QueryNode query) {
        return "(" + query(query) + ")";
    }

    static String query(QueryNode query) {
        if (query instanceof SetOperation operation) {
            return Words.join(
                    " " + Words.keywords(operation.operator()) + " ",
                    operation.inputs(),
                    input -> input instanceof SetOperation ? parenthesized(input) : query(input));
        }
        SelectNode select = (SelectNode) query;
        return Words.of("")
                .listClause("WITH", select.with(), QueryPrinter::withItem)
                .listClause(
                        select.distinct() ? "SELECT DISTINCT" : "SELECT",
                        select.projections(),
                        ExpressionPrinter::aliased)
                .clause("FROM", select.from(), QueryPrinter::from)
                .clause("PREWHERE", select.prewhere())
                .clause("WHERE", select.where())
                .clause("", select.groupBy(), QueryPrinter::groupBy)
                .clause("HAVING", select.having())
                .listClause("ORDER BY", select.orderBy(), QueryPrinter::orderItem)
                .clause("", select.limitBy(), QueryPrinter::limitBy)
                .clause("", select.limit(), QueryPrinter::limit)
                .listClause("SETTINGS", select.settings(), QueryPrinter::setting)
                .toString();
    }

    static String setting(SettingNode setting) {
        return Quoting.name(setting.name()) + " = "
                + (setting.value() == null ? "DEFAULT" : ExpressionPrinter.unaliased(setting.value()));
    }

    private static String withItem(WithItem item) {
        if (item instanceof NamedQuery named) {
            return Quoting.identifier(named.name()) + " AS " + parenthesized(named.query());
        }
        NamedExpression named = (NamedExpression) item;
        return ExpressionPrinter.aliased(new Aliased(named.expression(), named.name()));
    }

    private static String groupBy(GroupBy groupBy) {
        if (groupBy.subtotals() == Subtotals.SETS) {
            return groupBy.keys().stream()
                    .map(set -> ((ExpressionNode.FunctionCall) set)
                            .arguments().stream()
                                    .map(ExpressionPrinter::aliased)
                                    .collect(Collectors.joining(", ", "(", ")")))
                    .collect(Collectors.joining(
                            ", ", "GROUP BY GROUPING SETS (", groupBy.withTotals() ? ") WITH TOTALS" : ")"));
        }
        return Words.of(groupBy.all() ? "GROUP BY ALL" : "")
                .listClause("GROUP BY", groupBy.keys(), ExpressionPrinter::aliased)
                .addIf(groupBy.subtotals() != Subtotals.NONE, "WITH " + groupBy.subtotals())
                .addIf(groupBy.withTotals(), "WITH TOTALS")
                .toString();
    }

    private static String orderItem(OrderItem item) {
        return Words.of(ExpressionPrinter.aliased(item.expression()))
                .add(item.descending() ? "DESC" : "ASC")
                .addIf(item.nullsFirst(), "NULLS FIRST")
                .clause("WITH FILL", item.fill(), QueryPrinter::fill)
                .toString();
    }

    private static String fill(Fill fill) {
        return Words.of("")
                .clause("FROM", fill.from())
                .clause("TO", fill.to())
                .clause("STEP", fill.step())
                .toString();
    }

    private static String limitBy(LimitBy limit) {
        return Words.of("")
                .clause("LIMIT", limit.count())
                .clause("OFFSET", limit.offset())
                .listClause("BY", limit.keys(), ExpressionPrinter::aliased)
                .toString();
    }

    private static String limit(Limit limit) {
        return Words.of("")
                .clause("LIMIT", limit.count())
                .clause("OFFSET", limit.offset())
                .addIf(limit.withTies(), "WITH TIES")
                .toString();
    }

    private static String from(TableReference from) {
        if (from instanceof Join join) {
            return Words.of(from(join.left()))
                    .addIf(join.global(), "GLOBAL")
                    .addIf(
                            join.strictness() != Strictness.UNSPECIFIED,
                            join.strictness().name())
                    .add(join.kind() + " JOIN")
                    .add(from(join.right()))
                    .clause("ON", join.on())
                    .parenthesized("USING", join.using(), Quoting::identifier)
                    .toString();
        }
        if (from instanceof ArrayJoin join) {
            return Words.of(from(join.input()))
                    .addIf(join.left(), "LEFT")
                    .listClause("ARRAY JOIN", join.arrays(), ExpressionPrinter::aliased)
                    .toString();
        }
        SingleTable table = (SingleTable) from;
        return Words.of(source(table.source()))
                .clause("AS", table.alias(), Quoting::identifier)
                .addIf(table.isFinal(), "FINAL")
                .clause("SAMPLE", table.sample(), QueryPrinter::sample)
                .toString();
    }

    static String source(Source source) {
        if (source instanceof DerivedTable derived) {
            return parenthesized(derived.query());
        }
        if (source instanceof TableFunction function) {
            return Quoting.identifier(function.name()) + "(" + ExpressionPrinter.list(function.arguments()) + ")";
        }
        return Quoting.name(((NamedTable) source).name());
    }

    private static String sample(Sample sample) {
        return Words.of(ratio(sample.size()))
                .clause("OFFSET", sample.offset(), QueryPrinter::ratio)
                .toString();
    }

    private static String ratio(Ratio ratio) {
        String denominator = ratio.denominator().toString();
        return ratio.numerator() + (denominator.equals("1") ? "" : " / " + denominator);
    }
}
