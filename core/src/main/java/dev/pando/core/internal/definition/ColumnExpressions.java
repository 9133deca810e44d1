package dev.pando.core.internal.definition;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Column;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Compiles the DEFAULT, MATERIALIZED and ALIAS expressions of a table, which may build on each other in any order. */
public final class ColumnExpressions {
    private final TableDefinition table;
    private final ExpressionCompiler compiler;
    private final List<Field> fields;

    public ColumnExpressions(TableDefinition table, ExpressionCompiler compiler) {
        this.table = table;
        this.compiler = compiler;
        this.fields = table.columns().stream().map(ColumnDefinition::field).toList();
    }

    /** Compiles SQL over the table's columns into an expression over its stored ones. */
    public Expression compile(String sql) {
        return expand(compiler.compile(sql, fields), ColumnDefinition::isStored, new ArrayList<>());
    }

    /** Returns what a column holds when it is not given, as an expression over the columns that are {@code given}. */
    public Expression defaultOf(ColumnDefinition column, Predicate<ColumnDefinition> given) {
        return defaultOf(column, given, new ArrayList<>());
    }

    private Expression defaultOf(ColumnDefinition column, Predicate<ColumnDefinition> given, List<String> path) {
        if (column.expression().isEmpty()) {
            return nestedDefault(column, given)
                    .orElseGet(() -> new Expression.Constant(Column.ofDefault(column.type(), 1), column.type()));
        }
        boolean isCycle = path.contains(column.name());
        path.add(column.name());
        if (isCycle) {
            throw new PandoException(
                    ErrorCode.CYCLIC_ALIASES, "Column expressions depend on each other: " + String.join(" -> ", path));
        }
        Expression value = expand(compiler.compile(column.expression().get(), fields), given, path);
        path.remove(path.size() - 1);
        return compiler.cast(value, column.type());
    }

    private Expression expand(Expression expression, Predicate<ColumnDefinition> given, List<String> path) {
        return expression.replace(node -> node instanceof Expression.Input input
                ? table.column(input.name()).filter(given.negate()).map(column -> defaultOf(column, given, path))
                : Optional.empty());
    }

    /** An array of a Nested is as long as the others. */
    private Optional<Expression> nestedDefault(ColumnDefinition column, Predicate<ColumnDefinition> given) {
        return NestedColumns.owner(column.field())
                .flatMap(owner -> table.storedColumns().stream()
                        .filter(other -> other.id() != column.id()
                                && given.test(other)
                                && NestedColumns.owner(other.field()).equals(Optional.of(owner)))
                        .findFirst())
                .map(other -> {
                    Expression.Lambda blank = new Expression.Lambda(
                            List.of(new Expression.Input("element", ArrayColumn.elementType(other.type()))),
                            new Expression.Constant(Column.ofDefault(ArrayColumn.elementType(column.type()), 1)));
                    return compiler.cast(
                            compiler.call("arrayMap", List.of(blank, Expression.Input.of(other.field()))),
                            column.type());
                });
    }
}
