package dev.pando.internal.backup;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.file.DurableFiles;
import dev.pando.core.internal.seam.Disk;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.table.TableName;
import dev.pando.mergetree.internal.lifecycle.LoosePart;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.PartName;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/** Reads one backup, and changes nothing in it. */
public final class BackupReader {
    private final Disk disk;
    private final Path directory;
    private final Manifest manifest;

    public BackupReader(Disk disk, Path directory) {
        this.disk = disk;
        this.directory = directory;
        Path file = directory.resolve(Manifest.FILE_NAME);
        if (!disk.exists(file)) {
            throw new PandoException(
                    ErrorCode.BACKUP_NOT_FOUND,
                    "%s is missing: there is no backup there, or it was never finished".formatted(file));
        }
        this.manifest = refusingDamage(() -> Manifest.decode(DurableFiles.read(disk, file), file));
    }

    public List<Manifest.Entry> database(String name) {
        if (!manifest.database().equals(name)) {
            throw lacks("database " + Quoting.identifier(name));
        }
        return manifest.tables();
    }

    public Manifest.Entry table(TableName name) {
        return manifest.tables().stream()
                .filter(table -> new TableName(manifest.database(), table.name()).equals(name))
                .findFirst()
                .orElseThrow(() -> lacks("table " + name));
    }

    /** Returns the parts of a table, after reading every byte of them. */
    public List<LoosePart> verifiedParts(Manifest.Entry table, QueryContext context) {
        return context.workers().map(table.parts(), listed -> {
            context.checkNotCancelled();
            return refusingDamage(() -> verified(Manifest.partsDirectory(directory, table.folder()), listed));
        });
    }

    private LoosePart verified(Path parts, CommittedPart listed) {
        if (PartName.parse(listed.name()).isEmpty()) {
            throw ByteReader.corrupted(
                    "%s lists the part %s".formatted(Manifest.FILE_NAME, Quoting.string(listed.name())));
        }
        Path folder = parts.resolve(listed.name());
        LoosePart part = LoosePart.open(disk, folder);
        if (!part.description().part().equals(listed)) {
            throw new PandoException(
                    ErrorCode.CHECKSUM_DOESNT_MATCH, folder + " is not the part that the manifest lists");
        }
        part.verify(disk);
        return part;
    }

    private <T> T refusingDamage(Supplier<T> read) {
        try {
            return read.get();
        } catch (PandoException e) {
            throw e.code() == ErrorCode.UNKNOWN_FORMAT_VERSION
                    ? e
                    : new PandoException(
                            ErrorCode.BACKUP_DAMAGED,
                            "Nothing is restored from %s: %s".formatted(directory, e.reason()),
                            e);
        }
    }

    private PandoException lacks(String what) {
        return new PandoException(
                ErrorCode.BACKUP_ENTRY_NOT_FOUND,
                "The backup in %s has no %s. It has %s of database %s"
                        .formatted(
                                directory,
                                what,
                                manifest.tables().stream()
                                        .map(Manifest.Entry::name)
                                        .toList(),
                                Quoting.identifier(manifest.database())));
    }
}
