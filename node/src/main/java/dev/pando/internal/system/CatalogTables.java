package dev.pando.internal.system;

import dev.pando.core.internal.definition.Algorithm;
import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.definition.ColumnExpressions;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.definition.TableKeys;
import dev.pando.core.internal.definition.ViewDefinition;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.storage.Relation;
import dev.pando.core.internal.storage.Storage;
import dev.pando.core.table.Part;
import dev.pando.core.table.TableName;
import dev.pando.core.type.Types;
import dev.pando.internal.catalog.NodeCatalog;
import dev.pando.internal.definition.NewTable;
import dev.pando.internal.definition.NewView;
import dev.pando.mergetree.internal.table.MergeTreeTable;
import dev.pando.query.internal.syntax.SqlPrinter;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The system tables that describe databases, tables and columns. */
record CatalogTables(NodeCatalog catalog) {
    Relation databases() {
        return new SystemTable<>(request -> catalog.databases().stream())
                .text("name", name -> name)
                .text("engine", name -> "Atomic");
    }

    Relation tables() {
        return new SystemTable<>(request -> catalog.tables().stream())
                .text("database", table -> table.name().database())
                .text("name", table -> table.name().table())
                .text("engine", table -> NewView.engineOf(table.definition()))
                .text(
                        "as_select",
                        table -> table.definition()
                                .view()
                                .map(ViewDefinition::query)
                                .orElse(""))
                .column(
                        "data_paths",
                        Types.array(Types.STRING),
                        table -> List.of(table.environment().directory() + "/"))
                .text("create_table_query", table -> SqlPrinter.print(NewView.statementFor(table)))
                .text(
                        "engine_full",
                        table -> SqlPrinter.print(NewTable.statementFor(table).storage())
                                .replaceFirst("^ENGINE = ", ""))
                .text(
                        "partition_key",
                        table -> String.join(", ", table.definition().keys().partition()))
                .text(
                        "sorting_key",
                        table -> String.join(", ", table.definition().keys().sorting()))
                .text(
                        "primary_key",
                        table -> String.join(", ", table.definition().keys().primary()))
                .text(
                        "sampling_key",
                        table -> table.definition().keys().sampling().orElse(""))
                .column("total_rows", Types.nullable(Types.UINT64), table -> total(table, Part::rows))
                .column("total_bytes", Types.nullable(Types.UINT64), table -> total(table, Part::bytesOnDisk))
                .column("parts", Types.nullable(Types.UINT64), table -> total(table, part -> 1))
                .column("active_parts", Types.nullable(Types.UINT64), table -> total(table, part -> 1))
                .column(
                        "read_bytes",
                        Types.UINT64,
                        table -> table instanceof MergeTreeTable parts ? parts.bytesRead() : 0)
                .column("is_temporary", Types.UINT8, table -> false)
                .text("storage_policy", table -> table instanceof MergeTreeTable ? "default" : "")
                .column(
                        "dependencies_database",
                        Types.array(Types.STRING),
                        table -> viewsOf(table).map(TableName::database).toList())
                .column(
                        "dependencies_table",
                        Types.array(Types.STRING),
                        table -> viewsOf(table).map(TableName::table).toList())
                .text("comment", table -> table.definition().comment());
    }

    Relation columns() {
        SystemTable<ColumnRow> table = new SystemTable<>(
                        request -> catalog.tables().stream().flatMap(ColumnRow::allOf))
                .tableName(ColumnRow::table)
                .text("name", row -> row.column().name())
                .text("type", row -> row.column().type())
                .column("position", Types.UINT64, row -> row.index() + 1)
                .text(
                        "default_kind",
                        row -> row.column().expression().isEmpty()
                                ? ""
                                : row.column().kind())
                .text("default_expression", row -> row.column().expression().orElse(""))
                .text("comment", row -> row.column().comment())
                .text(
                        "compression_codec",
                        row -> row.column().codecs().isEmpty()
                                ? ""
                                : new Algorithm(
                                        "CODEC",
                                        row.column().codecs().stream()
                                                .map(Algorithm::toString)
                                                .toList()))
                .column("is_in_partition_key", Types.UINT8, row -> row.isIn(TableKeys::partition))
                .column("is_in_sorting_key", Types.UINT8, row -> row.isIn(TableKeys::sorting))
                .column("is_in_primary_key", Types.UINT8, row -> row.isIn(TableKeys::primary))
                .column(
                        "is_in_sampling_key",
                        Types.UINT8,
                        row -> row.isIn(keys -> keys.sampling().stream().toList()));
        return TypeTables.withSizes(table, row -> row.column().type());
    }

    private Stream<TableName> viewsOf(Storage table) {
        return catalog.tables().stream()
                .filter(view ->
                        view.definition().view().flatMap(ViewDefinition::source).equals(Optional.of(table.name())))
                .map(Storage::name);
    }

    private static @Nullable Long total(Storage table, ToLongFunction<Part> size) {
        return table instanceof MergeTreeTable parts
                ? TableRows.unlessDropped(parts::parts).mapToLong(size).sum()
                : null;
    }

    private record ColumnRow(Storage table, TableDefinition definition, int index) {
        static Stream<ColumnRow> allOf(Storage table) {
            TableDefinition definition = table.definition();
            return IntStream.range(0, definition.columns().size())
                    .mapToObj(index -> new ColumnRow(table, definition, index));
        }

        ColumnDefinition column() {
            return definition.columns().get(index);
        }

        boolean isIn(Function<TableKeys, List<String>> key) {
            ColumnExpressions expressions =
                    new ColumnExpressions(definition, table.environment().compiler());
            return key.apply(definition.keys()).stream()
                    .anyMatch(sql -> expressions.compile(sql).inputs().contains(Expression.Input.of(column().field())));
        }
    }
}
