package dev.pando.mergetree.internal.part;

import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.seam.Disk;
import dev.pando.mergetree.internal.layout.Layouts;
import dev.pando.mergetree.internal.state.WrittenPart;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Opens the parts of one table when they are first read, and remembers them until they are deleted. */
public final class PartCache {
    private final Disk disk;
    private final Path partsDirectory;
    private final Layouts layouts;
    private final LongAdder bytesRead = new LongAdder();
    private final Map<Hash128, OpenPart> parts = new ConcurrentHashMap<>();

    private volatile Consumer<Hash128> damageListener = id -> {};

    public PartCache(Disk disk, Path partsDirectory, Layouts layouts) {
        this.disk = disk;
        this.partsDirectory = partsDirectory;
        this.layouts = layouts;
    }

    public OpenPart open(WrittenPart part) {
        // Not computeIfAbsent, which would hold a lock of the JDK's while the disk is read.
        OpenPart open = parts.get(part.id());
        if (open == null || !open.written().equals(part)) {
            Path directory = partsDirectory.resolve(part.id().toString());
            PartFiles files = watching(part, () -> PartFiles.open(disk, directory, part.checksum(), bytesRead));
            try {
                open = open(part, files);
            } catch (PandoException e) {
                throw e.withContext("Cannot read the part in " + directory);
            }
            parts.put(part.id(), open);
        }
        return open;
    }

    /** Reads every byte in {@code directory} afresh, and fails, naming the file, unless it holds exactly this part. */
    public void verify(WrittenPart part, Path directory) {
        Supplier<Path> check = () -> {
            PartFiles.open(disk, directory, part.checksum(), bytesRead).verify();
            return directory;
        };
        // A copy that is damaged says nothing of the table's own.
        var unused =
                directory.equals(partsDirectory.resolve(part.id().toString())) ? watching(part, check) : check.get();
    }

    OpenPart open(WrittenPart part, PartFiles files) {
        return new OpenPart(
                part,
                files,
                layouts.forReading(files.metadata().layout(), files.metadata().layoutVersion()),
                this);
    }

    /** Returns how much has been read from the parts' files. */
    public long bytesRead() {
        return bytesRead.sum();
    }

    public void onDamage(Consumer<Hash128> listener) {
        damageListener = listener;
    }

    public static boolean isDamage(PandoException error) {
        return switch (error.code()) {
            case CHECKSUM_DOESNT_MATCH, CORRUPTED_DATA, FILE_DOESNT_EXIST, CANNOT_READ_ALL_DATA -> true;
            default -> false;
        };
    }

    <T> T watching(WrittenPart part, Supplier<T> read) {
        try {
            return read.get();
        } catch (PandoException e) {
            if (isDamage(e)) {
                damageListener.accept(part.id());
            }
            throw e;
        }
    }

    public void forget(Hash128 id) {
        parts.remove(id);
    }
}
