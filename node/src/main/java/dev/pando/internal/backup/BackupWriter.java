package dev.pando.internal.backup;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.definition.ViewDefinition;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.file.DurableFiles;
import dev.pando.core.internal.seam.Disk;
import dev.pando.core.internal.seam.Registration;
import dev.pando.core.table.TableName;
import dev.pando.mergetree.internal.lifecycle.PinnedParts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Writes one backup to a directory that is new or empty. Closing it unfinished deletes what it wrote. */
public final class BackupWriter implements AutoCloseable {
    private static final String LOCK = "lock";

    private final Disk disk;
    private final Path directory;
    private final Registration lock;
    private final List<Manifest.Entry> tables = new ArrayList<>();
    private boolean isFinished;

    public BackupWriter(Disk disk, Path directory) {
        this.disk = disk;
        this.directory = directory;
        requireEmpty();
        DurableFiles.createDirectories(disk, directory);
        this.lock = disk.tryLock(directory.resolve(LOCK)).orElseThrow(this::taken);
        try {
            // Another backup may have come and gone since the first look.
            requireEmpty();
        } catch (RuntimeException e) {
            unlock();
            throw e;
        }
    }

    /** Adds a table, with the rows that are pinned if it keeps any. */
    public void add(
            TableName name,
            String statement,
            TableDefinition definition,
            Optional<PinnedParts> rows,
            QueryContext context) {
        Path parts = Manifest.partsDirectory(directory, tables.size());
        DurableFiles.createDirectories(disk, parts);
        tables.add(new Manifest.Entry(
                name.table(),
                statement,
                definition.zone(),
                definition.view().map(ViewDefinition::database).orElse(name.database()),
                tables.size(),
                rows.map(pinned -> pinned.copyTo(parts, context)).orElse(List.of())));
    }

    public void finish(String database) {
        DurableFiles.replace(disk, directory.resolve(Manifest.FILE_NAME), new Manifest(database, tables).encode());
        isFinished = true;
    }

    @Override
    public void close() {
        try {
            if (!isFinished) {
                delete(name -> !isLock(name));
            }
        } finally {
            unlock();
        }
    }

    private void unlock() {
        lock.close();
        delete(BackupWriter::isLock);
    }

    private void delete(Predicate<String> names) {
        disk.list(directory).stream().filter(names).forEach(name -> disk.delete(directory.resolve(name)));
    }

    private void requireEmpty() {
        if (disk.exists(directory)
                && !(disk.isDirectory(directory)
                        && disk.list(directory).stream().allMatch(BackupWriter::isLock))) {
            throw taken();
        }
    }

    private static boolean isLock(String name) {
        return name.equals(LOCK) || name.equals(LOCK + ".guard");
    }

    private PandoException taken() {
        return new PandoException(
                ErrorCode.BACKUP_ALREADY_EXISTS,
                "%s already exists, and a backup overwrites nothing".formatted(directory));
    }
}
