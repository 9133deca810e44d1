package dev.pando.query.internal.analyzer;

import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.setting.SettingCatalog;
import dev.pando.core.internal.setting.Settings;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.QueryNode;
import dev.pando.query.internal.syntax.SelectNode;
import dev.pando.query.internal.syntax.SelectNode.WithItem;
import dev.pando.query.internal.syntax.SettingNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a query inherits from those around it.
 *
 * @param withClauses the outermost first
 * @param isOuterColumn tells the columns of enclosing queries, which a subquery cannot read
 */
record QueryScope(
        QueryContext context, List<List<WithItem>> withClauses, Predicate<ExpressionNode.Identifier> isOuterColumn) {
    /** A query from a WITH clause, and the scope of its definition. */
    record Definition(QueryNode query, QueryScope scope) {}

    static QueryScope of(QueryContext context) {
        return new QueryScope(context, List.of(), name -> false);
    }

    QueryScope with(List<WithItem> clause) {
        return clause.isEmpty()
                ? this
                : new QueryScope(
                        context,
                        Stream.concat(withClauses.stream(), Stream.of(clause)).toList(),
                        isOuterColumn);
    }

    QueryScope withSettings(List<SettingNode> changes, SettingCatalog catalog) {
        Settings settings = SettingNode.apply(changes, context.settings(), catalog);
        return new QueryScope(context.withSettings(settings), withClauses, isOuterColumn);
    }

    QueryScope beneath(Predicate<ExpressionNode.Identifier> isColumn) {
        return new QueryScope(context, withClauses, isOuterColumn.or(isColumn));
    }

    /** A definition does not see itself, so {@code WITH t AS (SELECT ... FROM t)} reads the table. */
    Optional<Definition> namedQuery(String name) {
        for (int level = withClauses.size() - 1; level >= 0; level--) {
            List<WithItem> others = new ArrayList<>(withClauses.get(level));
            for (int i = 0; i < others.size(); i++) {
                if (others.get(i) instanceof SelectNode.NamedQuery named
                        && named.name().equals(name)) {
                    others.remove(i);
                    QueryScope outer = new QueryScope(context, withClauses.subList(0, level), isOuterColumn);
                    return Optional.of(new Definition(named.query(), outer.with(others)));
                }
            }
        }
        return Optional.empty();
    }

    Optional<ExpressionNode> namedExpression(String name) {
        for (int level = withClauses.size() - 1; level >= 0; level--) {
            for (WithItem item : withClauses.get(level)) {
                if (item instanceof SelectNode.NamedExpression named
                        && named.name().equals(name)) {
                    return Optional.of(named.expression());
                }
            }
        }
        return Optional.empty();
    }
}
