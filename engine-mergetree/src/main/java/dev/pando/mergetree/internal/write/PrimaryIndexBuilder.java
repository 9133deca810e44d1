package dev.pando.mergetree.internal.write;

import dev.pando.core.column.Block;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.mergetree.internal.schema.TableSchema;
import java.util.List;

/** Collects the primary key of the first row of each granule, and then that of the last row. */
final class PrimaryIndexBuilder {
    private final List<ColumnBuilder> columns;
    private int rows;

    PrimaryIndexBuilder(TableSchema schema) {
        columns = schema.primaryKey().stream()
                .map(element -> ColumnBuilder.of(element.type(), 2))
                .toList();
    }

    /** Adds a row of {@code sortingKey}, whose first columns are the primary key. */
    void add(Block sortingKey, int row) {
        for (int position = 0; position < columns.size(); position++) {
            columns.get(position).append(sortingKey.column(position), row);
        }
        rows++;
    }

    Block build() {
        return new Block(columns.stream().map(ColumnBuilder::build).toList(), rows);
    }
}
