package dev.pando.internal.system;

import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.definition.ColumnExpressions;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.storage.Storage;
import dev.pando.core.table.Part;
import dev.pando.core.table.TableName;
import dev.pando.internal.definition.NewTable;
import dev.pando.internal.definition.NewView;
import dev.pando.mergetree.internal.table.MergeTreeTable;
import dev.pando.query.internal.syntax.SqlPrinter;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A table as {@code system.tables} and {@code system.columns} show it.
 *
 * @param storage absent for a system table
 */
record ListedTable(TableName name, TableDefinition definition, Optional<Storage> storage) {
    static ListedTable of(Storage table) {
        return new ListedTable(table.name(), table.definition(), Optional.of(table));
    }

    String createStatement() {
        return storage.map(table -> SqlPrinter.print(NewView.statementFor(table)))
                .orElse("");
    }

    String engineClause() {
        return storage.map(table ->
                        SqlPrinter.print(NewTable.statementFor(table).storage()).replaceFirst("^ENGINE = ", ""))
                .orElse("");
    }

    List<String> dataPaths() {
        return storage.stream()
                .map(table -> table.environment().directory() + "/")
                .toList();
    }

    Optional<MergeTreeTable> mergeTree() {
        return storage.filter(MergeTreeTable.class::isInstance).map(MergeTreeTable.class::cast);
    }

    /** Sums over the parts, or returns null for an engine that has none. */
    @Nullable
    Long total(ToLongFunction<Part> size) {
        return mergeTree()
                .map(table ->
                        TableRows.unlessDropped(table::parts).mapToLong(size).sum())
                .orElse(null);
    }

    boolean isReadBy(List<String> key, ColumnDefinition column) {
        return storage.stream()
                .map(table ->
                        new ColumnExpressions(definition, table.environment().compiler()))
                .flatMap(expressions -> key.stream().map(expressions::compile))
                .anyMatch(element -> element.inputs().contains(Expression.Input.of(column.field())));
    }
}
