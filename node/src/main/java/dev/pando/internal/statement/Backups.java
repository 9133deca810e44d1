package dev.pando.internal.statement;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.column.Column;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.storage.Storage;
import dev.pando.core.table.TableName;
import dev.pando.core.type.Field;
import dev.pando.core.type.Types;
import dev.pando.internal.backup.BackupLocation;
import dev.pando.internal.backup.BackupReader;
import dev.pando.internal.backup.BackupWriter;
import dev.pando.internal.definition.NewView;
import dev.pando.mergetree.internal.lifecycle.PartLifecycle;
import dev.pando.mergetree.internal.lifecycle.PinnedParts;
import dev.pando.mergetree.internal.table.MergeTreeTable;
import dev.pando.query.internal.syntax.MaintenanceStatement;
import dev.pando.query.internal.syntax.SqlPrinter;
import dev.pando.query.internal.syntax.Statement;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Runs BACKUP, and hands RESTORE to {@link Restore}.
 *
 * @param isConfined whether paths must stay inside the node's folder of backups
 */
record Backups(Services services, boolean isConfined) {
    static boolean runs(Statement statement) {
        return statement instanceof MaintenanceStatement.BackupTable
                || statement instanceof MaintenanceStatement.BackupDatabase
                || statement instanceof MaintenanceStatement.RestoreTable
                || statement instanceof MaintenanceStatement.RestoreDatabase;
    }

    BlockStream run(Statement statement, QueryContext context) {
        if (statement instanceof MaintenanceStatement.BackupTable backup) {
            TableName name = Services.resolve(backup.table(), context);
            return backUp(name.database(), List.of(name), locate(backup.directory()), context);
        }
        if (statement instanceof MaintenanceStatement.BackupDatabase backup) {
            return backUp(
                    backup.database(),
                    services.catalog().tableNames(backup.database()),
                    locate(backup.directory()),
                    context);
        }
        if (statement instanceof MaintenanceStatement.RestoreTable restore) {
            restoreFrom(restore.directory(), context)
                    .table(
                            Services.resolve(restore.table(), context),
                            Services.resolve(Objects.requireNonNullElse(restore.newName(), restore.table()), context));
        } else {
            MaintenanceStatement.RestoreDatabase restore = (MaintenanceStatement.RestoreDatabase) statement;
            restoreFrom(restore.directory(), context)
                    .database(restore.database(), Objects.requireNonNullElse(restore.newName(), restore.database()));
        }
        return status("RESTORED");
    }

    private BlockStream backUp(String database, List<TableName> names, Path directory, QueryContext context) {
        List<Storage> tables = names.stream().map(services.catalog()::table).toList();
        List<PartLifecycle> keepers =
                tables.stream().flatMap(table -> lifecycleOf(table).stream()).toList();
        try (BackupWriter writer = new BackupWriter(services.seams().disk(), directory)) {
            List<PinnedParts> pinned = PartLifecycle.pinAll(keepers);
            try {
                // Copying takes long, so every statement is taken before it begins.
                List<Runnable> copies = new ArrayList<>();
                Iterator<PinnedParts> nextRows = pinned.iterator();
                for (int i = 0; i < tables.size(); i++) {
                    Storage table = tables.get(i);
                    TableName name = names.get(i);
                    Optional<PinnedParts> rows = lifecycleOf(table).map(lifecycle -> nextRows.next());
                    String statement = SqlPrinter.print(NewView.statementFor(table));
                    TableDefinition definition = table.definition();
                    if (!table.name().equals(name)
                            || rows.filter(parts -> parts.definition().version() != definition.version())
                                    .isPresent()) {
                        throw new PandoException(
                                ErrorCode.ABORTED,
                                "Table %s was altered or renamed as the backup began; try again".formatted(name));
                    }
                    copies.add(() -> writer.add(name, statement, definition, rows, context));
                }
                copies.forEach(Runnable::run);
                writer.finish(database);
            } finally {
                pinned.forEach(PinnedParts::close);
            }
        }
        return status("BACKUP_CREATED");
    }

    private static Optional<PartLifecycle> lifecycleOf(Storage table) {
        return table instanceof MergeTreeTable parts ? Optional.of(parts.lifecycle()) : Optional.empty();
    }

    private Restore restoreFrom(String path, QueryContext context) {
        return new Restore(services, new BackupReader(services.seams().disk(), locate(path)), context);
    }

    private Path locate(String path) {
        return BackupLocation.resolve(services.configuration(), path, isConfined);
    }

    private BlockStream status(String status) {
        return BlockStream.of(
                List.of(new Field("id", Types.STRING), new Field("status", Types.STRING)),
                List.of(Block.of(
                        Column.of(
                                Types.STRING,
                                Hash128.random(services.seams().scheduler()).toString()),
                        Column.of(Types.STRING, status))));
    }
}
