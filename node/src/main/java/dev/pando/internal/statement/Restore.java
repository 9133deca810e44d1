package dev.pando.internal.statement;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.storage.Storage;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.table.TableName;
import dev.pando.distributed.internal.table.DistributedTarget;
import dev.pando.internal.backup.BackupReader;
import dev.pando.internal.backup.Manifest;
import dev.pando.internal.catalog.NodeCatalog;
import dev.pando.internal.catalog.Placement;
import dev.pando.internal.definition.NewTable;
import dev.pando.mergetree.internal.lifecycle.LoosePart;
import dev.pando.mergetree.internal.table.MergeTreeTable;
import dev.pando.query.internal.parser.SqlParser;
import dev.pando.query.internal.syntax.DefinitionStatement;
import dev.pando.query.internal.syntax.QualifiedName;
import dev.pando.query.internal.syntax.Statement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.UnaryOperator;

/** One RESTORE. It verifies all that it needs before it changes anything, and if it fails, drops what it created. */
final class Restore {
    private final Services services;
    private final NodeCatalog catalog;
    private final BackupReader backup;
    private final QueryContext context;
    private final Deque<Runnable> undo = new ArrayDeque<>();

    /** A table or a view to restore, whose statement has the new names. */
    private record Item(
            TableName original, TableName name, Statement statement, List<LoosePart> parts, QueryContext context) {}

    Restore(Services services, BackupReader backup, QueryContext context) {
        this.services = services;
        this.catalog = services.catalog();
        this.backup = backup;
        this.context = context;
    }

    void table(TableName original, TableName renamed) {
        restore(
                renamed.database(),
                original.database(),
                List.of(backup.table(original)),
                name -> name.equals(original) ? renamed : name);
    }

    void database(String original, String renamed) {
        restore(
                renamed,
                original,
                backup.database(original),
                name -> name.database().equals(original) ? new TableName(renamed, name.table()) : name);
    }

    private void restore(
            String database, String originalDatabase, List<Manifest.Entry> entries, UnaryOperator<TableName> renaming) {
        List<Item> items = entries.stream()
                .map(entry -> read(new TableName(originalDatabase, entry.name()), entry, renaming))
                .toList();
        catalog.atomically(() -> {
            List<Item> existing =
                    items.stream().filter(item -> catalog.exists(item.name())).toList();
            existing.forEach(this::requireFit);
            try {
                if (!catalog.databases().contains(database)) {
                    catalog.createDatabase(database);
                    undo.push(() -> catalog.dropDatabase(database, context));
                }
                createAll(
                        items.stream()
                                .filter(item -> !catalog.exists(item.name()))
                                .toList(),
                        renaming);
                // These come last, since they cannot be undone.
                existing.forEach(item -> fill(catalog.table(item.name()), item));
            } catch (RuntimeException | Error e) {
                undoAfter(e);
                throw e;
            }
        });
    }

    private Item read(TableName original, Manifest.Entry entry, UnaryOperator<TableName> renaming) {
        Statement statement = SqlParser.DEFAULT
                .withMaxBytes(Integer.MAX_VALUE / 2)
                .withTableNames(name -> {
                    if (name.database() == null) {
                        return name;
                    }
                    TableName renamed = renaming.apply(new TableName(name.database(), name.name()));
                    return new QualifiedName(renamed.database(), renamed.table());
                })
                .statement(entry.statement())
                .statement();
        // Only a database that is restored as a whole under another name renames a table that is not in the backup.
        String database = renaming.apply(new TableName(entry.database(), "")).database();
        return new Item(
                original,
                renaming.apply(original),
                statement,
                backup.verifiedParts(entry, context),
                context.withDatabase(database).withZone(entry.zone()));
    }

    /** A table that exists can be restored into if it has the same columns and no rows. */
    private void requireFit(Item item) {
        Storage table = catalog.table(item.name());
        if (!fits(table, resolve(item))) {
            throw new PandoException(
                    ErrorCode.CANNOT_RESTORE_TABLE,
                    "Table %s exists with another definition. Drop it, or restore AS another name"
                            .formatted(item.name()));
        }
        if (table instanceof MergeTreeTable parts && !parts.parts().isEmpty()) {
            throw new PandoException(
                    ErrorCode.CANNOT_RESTORE_TABLE,
                    "Table %s already has rows. Drop it, or restore AS another name".formatted(item.name()));
        }
    }

    private static boolean fits(Storage table, NewTable saved) {
        return table.definition().storedFields().equals(saved.definition().storedFields())
                && table.definition().keys().equals(saved.definition().keys())
                && table.definition().view().equals(saved.definition().view())
                && (table instanceof MergeTreeTable)
                        == (saved.placement() instanceof Placement.Local
                                || saved.placement() instanceof Placement.Replica);
    }

    /** Creates each view after the tables and views that it reads. */
    private void createAll(List<Item> items, UnaryOperator<TableName> renaming) {
        Deque<Item> waiting = new ArrayDeque<>(items);
        for (int failuresInARow = 0; !waiting.isEmpty(); ) {
            Item item = waiting.remove();
            NewTable table;
            try {
                table = resolve(item);
            } catch (PandoException e) {
                waiting.add(item);
                if (e.code() != ErrorCode.UNKNOWN_TABLE || ++failuresInARow == waiting.size()) {
                    throw e.withContext("Cannot restore " + item.original());
                }
                continue;
            }
            failuresInARow = 0;
            catalog.createTable(
                    item.name(),
                    table.definition(),
                    placement(table.placement(), item, renaming),
                    false,
                    created -> fill(created, item),
                    item.context());
            undo.push(() -> catalog.dropTables(List.of(item.name()), context));
        }
    }

    private NewTable resolve(Item item) {
        if (item.statement() instanceof DefinitionStatement.CreateTable create) {
            return NewTable.of(create, item.name(), catalog, services.macros(), services.constants(item.context()));
        }
        if (item.statement() instanceof DefinitionStatement.CreateView view) {
            // Its columns follow from its query, whose tables may have been altered since the view was made.
            return services.newView(item.context())
                    .of(new DefinitionStatement.CreateView(
                            view.name(), view.mode(), List.of(), view.query(), view.comment()));
        }
        if (item.statement() instanceof DefinitionStatement.CreateMaterializedView view) {
            return services.newView(item.context()).of(view, item.name());
        }
        throw new PandoException(
                ErrorCode.BACKUP_DAMAGED, "The manifest has no CREATE statement for " + item.original());
    }

    private static Placement placement(Placement saved, Item item, UnaryOperator<TableName> renaming) {
        if (item.name().equals(item.original())) {
            return saved;
        }
        if (saved instanceof Placement.Replica replica) {
            // Under another name it is another table, which must not join the log of the first.
            return new Placement.Replica(
                    "%s-%s.%s"
                            .formatted(
                                    replica.path().replaceFirst("/$", ""),
                                    Quoting.pathSegment(item.name().database()),
                                    Quoting.pathSegment(item.name().table())),
                    replica.name());
        }
        if (saved instanceof Placement.Shards shards && !shards.target().table().equals(item.original())) {
            DistributedTarget target = shards.target();
            return new Placement.Shards(
                    new DistributedTarget(target.cluster(), renaming.apply(target.table()), target.shardingKey()));
        }
        return saved;
    }

    private static void fill(Storage table, Item item) {
        if (!item.parts().isEmpty()) {
            ((MergeTreeTable) table).lifecycle().restore(item.parts(), item.context());
        }
    }

    private void undoAfter(Throwable failure) {
        for (Runnable step : undo) {
            try {
                step.run();
            } catch (PandoException e) {
                failure.addSuppressed(e);
            }
        }
    }
}
