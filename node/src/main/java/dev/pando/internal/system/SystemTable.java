package dev.pando.internal.system;

import static java.util.Objects.requireNonNull;

import dev.pando.core.column.Block;
import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.storage.Relation;
import dev.pando.core.internal.storage.Scan;
import dev.pando.core.internal.storage.ScanRequest;
import dev.pando.core.table.Table;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Field;
import dev.pando.core.type.Types;
import dev.pando.query.internal.operator.MemoryScan;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A system table: a source of objects, and a way to get each column from one. Only the columns that a query needs are
 * computed.
 */
final class SystemTable<T> implements Relation {
    private final Function<ScanRequest, Stream<T>> source;
    private final Map<Field, Function<T, @Nullable Object>> columns = new LinkedHashMap<>();

    /** Starts a table whose rows may depend on the request's condition, which is applied to them all the same. */
    SystemTable(Function<ScanRequest, Stream<T>> source) {
        this.source = source;
    }

    SystemTable<T> column(String name, DataType type, Function<T, @Nullable Object> value) {
        columns.put(new Field(name, type), value);
        return this;
    }

    SystemTable<T> text(String name, Function<T, Object> value) {
        return column(name, Types.STRING, row -> value.apply(row).toString());
    }

    /** Adds the columns {@code database} and {@code table}. */
    SystemTable<T> tableName(Function<T, Table> table) {
        return text("database", row -> table.apply(row).name().database())
                .text("table", row -> table.apply(row).name().table());
    }

    @Override
    public TableDefinition definition() {
        return TableDefinition.builder("System", ZoneOffset.UTC)
                .columns(ColumnDefinition.plain(List.copyOf(columns.keySet())))
                .build();
    }

    @Override
    public Scan scan(ScanRequest request) {
        List<Field> needed = request.neededColumns();
        Block.Builder rows = Block.builder(needed);
        source.apply(request)
                .forEach(row -> rows.addRow(needed.stream()
                        .map(field -> requireNonNull(columns.get(field)).apply(row))
                        .toArray()));
        return MemoryScan.of(needed, List.of(rows.build()), request);
    }
}
