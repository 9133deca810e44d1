package dev.pando.internal.catalog;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.Envelope;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.table.TableName;
import java.nio.file.Path;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The contents of the catalog file: every database, and in each the tables by name. Immutable. */
record Names(SortedMap<String, SortedMap<String, Entry>> databases) {
    private static final Envelope FORMAT = new Envelope("PCAT", 1);

    /**
     * A table's directory and engine. A detached table keeps its name and its rows, and is not opened.
     *
     * @param replica a replica's place, so that it can recover from the loss of its directory
     * @param source the table that feeds a materialized view, which must be known even if the view cannot be opened
     */
    record Entry(
            Hash128 id,
            TableKind kind,
            Optional<Placement.Replica> replica,
            boolean isDetached,
            Optional<TableName> source) {
        Entry detached(boolean detached) {
            return new Entry(id, kind, replica, detached, source);
        }

        Entry fedBy(Optional<TableName> table) {
            return new Entry(id, kind, replica, isDetached, table);
        }
    }

    SortedMap<String, Entry> database(String name) {
        SortedMap<String, Entry> tables = databases.get(name);
        if (tables == null) {
            throw new PandoException(
                    ErrorCode.UNKNOWN_DATABASE, "Database %s does not exist".formatted(Quoting.identifier(name)));
        }
        return tables;
    }

    Optional<Entry> find(TableName name) {
        return Optional.ofNullable(databases.get(name.database())).map(tables -> tables.get(name.table()));
    }

    /** Returns a table that is not detached. */
    Entry attached(TableName name) {
        Entry entry = database(name.database()).get(name.table());
        if (entry == null || entry.isDetached()) {
            throw new PandoException(
                    ErrorCode.UNKNOWN_TABLE,
                    "Table %s %s".formatted(name, entry == null ? "does not exist" : "is detached"));
        }
        return entry;
    }

    void requireFree(TableName name) {
        Entry entry = database(name.database()).get(name.table());
        if (entry != null) {
            throw new PandoException(
                    ErrorCode.TABLE_ALREADY_EXISTS,
                    "Table %s already exists%s".formatted(name, entry.isDetached() ? ", detached" : ""));
        }
    }

    void forEachTable(BiConsumer<TableName, Entry> action) {
        databases.forEach((database, tables) ->
                tables.forEach((table, entry) -> action.accept(new TableName(database, table), entry)));
    }

    Names withDatabase(String name) {
        return change(copy -> copy.put(name, new TreeMap<>()));
    }

    Names withoutDatabase(String name) {
        return change(copy -> copy.remove(name));
    }

    Names with(TableName name, Entry entry) {
        return changeTables(name.database(), tables -> tables.put(name.table(), entry));
    }

    Names without(TableName name) {
        return changeTables(name.database(), tables -> tables.remove(name.table()));
    }

    static Names decode(byte[] bytes, Path path) {
        ByteReader in = FORMAT.open(bytes, path);
        Supplier<SortedMap<String, Entry>> readTables = () -> new TreeMap<>(in.readMap(
                in::readString,
                () -> new Entry(
                        Hash128.read(in),
                        in.readEnum(TableKind.class),
                        in.readOptional(() -> new Placement.Replica(in.readString(), in.readString())),
                        in.readBoolean(),
                        in.readOptional(() -> new TableName(in.readString(), in.readString())))));
        return new Names(new TreeMap<>(in.readMap(in::readString, readTables)));
    }

    byte[] encode() {
        return FORMAT.seal(out -> out.writeMap(
                databases,
                out::writeString,
                tables -> out.writeMap(tables, out::writeString, entry -> {
                    entry.id().write(out);
                    out.writeString(entry.kind().name());
                    out.writeOptional(entry.replica(), replica -> {
                        out.writeString(replica.path());
                        out.writeString(replica.name());
                    });
                    out.writeBoolean(entry.isDetached());
                    out.writeOptional(entry.source(), source -> {
                        out.writeString(source.database());
                        out.writeString(source.table());
                    });
                })));
    }

    private Names changeTables(String database, Consumer<SortedMap<String, Entry>> edit) {
        SortedMap<String, Entry> tables = new TreeMap<>(database(database));
        edit.accept(tables);
        return change(copy -> copy.put(database, tables));
    }

    private Names change(Consumer<SortedMap<String, SortedMap<String, Entry>>> edit) {
        SortedMap<String, SortedMap<String, Entry>> copy = new TreeMap<>(databases);
        edit.accept(copy);
        return new Names(copy);
    }
}
