package dev.pando.core.internal.file;

import static java.util.Objects.requireNonNull;

import dev.pando.core.PandoException;
import dev.pando.core.internal.seam.Disk;
import java.nio.file.Path;

/** Whole small files, and directories, that are there after a power cut once the call has returned. */
public final class DurableFiles {
    /** Ends the name of a file that is still being written. One that is left over may be deleted. */
    public static final String PENDING_SUFFIX = ".pending";

    private DurableFiles() {}

    public static byte[] read(Disk disk, Path path) {
        try (Disk.ReadableFile file = disk.open(path)) {
            byte[] bytes = new byte[Math.toIntExact(file.size())];
            file.read(0, bytes, 0, bytes.length);
            return bytes;
        }
    }

    /** Creates or replaces a file so that a power cut leaves the old contents or the new. */
    public static void replace(Disk disk, Path path, byte[] contents) {
        prepare(disk, path, contents);
        publish(disk, path);
        disk.syncDirectory(parent(path));
    }

    /** The first step of {@link #replace}: writes and syncs the new contents beside the file. */
    public static void prepare(Disk disk, Path path, byte[] contents) {
        Path pending = pending(path);
        try (Disk.WritableFile file = disk.create(pending)) {
            file.write(contents, 0, contents.length);
            file.sync();
        } catch (PandoException e) {
            disk.delete(pending);
            throw e;
        }
    }

    /** The second step: gives the file its new contents, which last once its directory is synced. */
    public static void publish(Disk disk, Path path) {
        disk.rename(pending(path), path);
    }

    /** Deletes what an interrupted {@link #replace} of a file left beside it. */
    public static void deleteLeftover(Disk disk, Path path) {
        disk.delete(pending(path));
    }

    /** Creates a directory, with the parents that it lacks. */
    public static void createDirectories(Disk disk, Path directory) {
        if (disk.isDirectory(directory)) {
            return;
        }
        createDirectories(disk, parent(directory));
        disk.createDirectory(directory);
        disk.syncDirectory(parent(directory));
    }

    private static Path parent(Path path) {
        return requireNonNull(path.toAbsolutePath().getParent());
    }

    private static Path pending(Path path) {
        return path.resolveSibling(path.getFileName() + PENDING_SUFFIX);
    }
}
