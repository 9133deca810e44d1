package dev.pando.query.internal.analyzer;

import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.ExpressionNode.Aliased;
import dev.pando.query.internal.syntax.ExpressionNode.Asterisk;
import dev.pando.query.internal.syntax.ExpressionNode.Identifier;
import dev.pando.query.internal.syntax.ExpressionNode.LambdaNode;
import dev.pando.query.internal.syntax.SelectNode;
import java.util.HashMap;
import java.util.Map;

/** The columns that {@code * REPLACE} redefines. The clauses after FROM mean the new values by those names. */
record Replacements(Map<String, Aliased> byName) {
    static Replacements of(SelectNode select, Aliases aliases) {
        Map<String, Aliased> byName = new HashMap<>();
        for (ExpressionNode projection : select.projections()) {
            if (projection instanceof Asterisk asterisk) {
                asterisk.replace().stream()
                        .filter(column -> aliases.find(column.alias()).isEmpty())
                        .forEach(column -> byName.putIfAbsent(column.alias(), column));
            }
        }
        return new Replacements(byName);
    }

    /** Leaves lambdas alone, since in ClickHouse they read the original columns. */
    ExpressionNode apply(ExpressionNode node) {
        if (byName.isEmpty() || node instanceof LambdaNode) {
            return node;
        }
        if (node instanceof Identifier name) {
            Aliased column = byName.get(name.name());
            return column == null ? node : column;
        }
        return node.mapChildren(this::apply);
    }
}
