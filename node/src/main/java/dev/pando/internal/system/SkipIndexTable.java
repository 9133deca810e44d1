package dev.pando.internal.system;

import dev.pando.core.internal.definition.IndexDefinition;
import dev.pando.core.internal.storage.Relation;
import dev.pando.core.internal.storage.Storage;
import dev.pando.core.type.Types;
import dev.pando.internal.catalog.NodeCatalog;
import java.util.Locale;

/** {@code system.data_skipping_indices}: the skip indexes that tables define. */
final class SkipIndexTable {
    private SkipIndexTable() {}

    private record Row(Storage table, IndexDefinition index) {}

    static Relation of(NodeCatalog catalog) {
        return new SystemTable<>(request -> catalog.tables().stream()
                        .flatMap(table -> table.definition().indexes().stream().map(index -> new Row(table, index))))
                .tableName(Row::table)
                .text("name", row -> row.index().name())
                .text("type", row -> row.index().type().name().toLowerCase(Locale.ROOT))
                .text("type_full", row -> row.index().type())
                .text("expr", row -> String.join(", ", row.index().elements()))
                .column("granularity", Types.UINT64, row -> row.index().granularity());
    }
}
