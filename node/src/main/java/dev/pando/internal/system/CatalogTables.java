package dev.pando.internal.system;

import dev.pando.core.internal.definition.Algorithm;
import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.definition.TableKeys;
import dev.pando.core.internal.definition.ViewDefinition;
import dev.pando.core.internal.storage.Relation;
import dev.pando.core.internal.storage.Storage;
import dev.pando.core.table.Part;
import dev.pando.core.table.TableName;
import dev.pando.core.type.Types;
import dev.pando.internal.catalog.NodeCatalog;
import dev.pando.internal.definition.NewView;
import dev.pando.mergetree.internal.table.MergeTreeTable;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The system tables that describe databases, tables and columns. */
record CatalogTables(NodeCatalog catalog, Supplier<Stream<ListedTable>> systemTables) {
    Relation databases() {
        return new SystemTable<>(request -> catalog.databases().stream())
                .text("name", name -> name)
                .text("engine", name -> "Atomic");
    }

    Relation tables() {
        return new SystemTable<>(request -> all())
                .text("database", table -> table.name().database())
                .text("name", table -> table.name().table())
                .text("engine", table -> NewView.engineOf(table.definition()))
                .text(
                        "as_select",
                        table -> table.definition()
                                .view()
                                .map(ViewDefinition::query)
                                .orElse(""))
                .column("data_paths", Types.array(Types.STRING), ListedTable::dataPaths)
                .text("create_table_query", ListedTable::createStatement)
                .text("engine_full", ListedTable::engineClause)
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
                .column("total_rows", Types.nullable(Types.UINT64), table -> table.total(Part::rows))
                .column("total_bytes", Types.nullable(Types.UINT64), table -> table.total(Part::bytesOnDisk))
                .column("parts", Types.nullable(Types.UINT64), table -> table.total(part -> 1))
                .column("active_parts", Types.nullable(Types.UINT64), table -> table.total(part -> 1))
                .column(
                        "read_bytes",
                        Types.UINT64,
                        table ->
                                table.mergeTree().map(MergeTreeTable::bytesRead).orElse(0L))
                .column("is_temporary", Types.UINT8, table -> false)
                .text("storage_policy", table -> table.mergeTree().isPresent() ? "default" : "")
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
        SystemTable<ColumnRow> table = new SystemTable<>(request -> all().flatMap(ColumnRow::allOf))
                .text("database", row -> row.table().name().database())
                .text("table", row -> row.table().name().table())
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

    private Stream<TableName> viewsOf(ListedTable table) {
        return catalog.tables().stream()
                .filter(view ->
                        view.definition().view().flatMap(ViewDefinition::source).equals(Optional.of(table.name())))
                .map(Storage::name);
    }

    private Stream<ListedTable> all() {
        return Stream.concat(catalog.tables().stream().map(ListedTable::of), systemTables.get());
    }

    private record ColumnRow(ListedTable table, int index) {
        static Stream<ColumnRow> allOf(ListedTable table) {
            return IntStream.range(0, table.definition().columns().size())
                    .mapToObj(index -> new ColumnRow(table, index));
        }

        ColumnDefinition column() {
            return table.definition().columns().get(index);
        }

        boolean isIn(Function<TableKeys, List<String>> key) {
            return table.isReadBy(key.apply(table.definition().keys()), column());
        }
    }
}
