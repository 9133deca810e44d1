package dev.pando.internal.system;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.storage.Storage;
import dev.pando.internal.catalog.NodeCatalog;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Makes system tables that have a row for each of some things that tables have. */
record TableRows(NodeCatalog catalog) {
    /** One of the things that a table has. */
    record Row<T extends Storage, V>(T table, V value) {}

    /** Starts a system table, which has the columns {@code database} and {@code table}. */
    <T extends Storage, V> SystemTable<Row<T, V>> of(Class<T> engine, Function<T, List<V>> values) {
        return new SystemTable<Row<T, V>>(request -> rows(engine, values)).tableName(Row::table);
    }

    <T extends Storage, V> Stream<Row<T, V>> rows(Class<T> engine, Function<T, List<V>> values) {
        return catalog.tables().stream()
                .filter(engine::isInstance)
                .map(engine::cast)
                .flatMap(table -> unlessDropped(() -> values.apply(table)).map(value -> new Row<>(table, value)));
    }

    /** A table that is dropped while a system table is read has no rows in it. */
    static <V> Stream<V> unlessDropped(Supplier<List<V>> values) {
        try {
            return values.get().stream();
        } catch (PandoException e) {
            if (e.code() != ErrorCode.TABLE_IS_DROPPED) {
                throw e;
            }
            return Stream.empty();
        }
    }

    static String message(Optional<PandoException> error) {
        return error.map(PandoException::getMessage).orElse("");
    }
}
