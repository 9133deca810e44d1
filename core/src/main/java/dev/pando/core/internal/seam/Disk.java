package dev.pando.core.internal.seam;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The seam to files. A {@link Path} is only a name here: nothing else opens one.
 *
 * <p>A file's bytes survive a power cut once {@link WritableFile#sync} returns. Its name, and a rename, link or delete,
 * survive once {@link #syncDirectory} of the parent returns. Errors name the path. A missing file is FILE_DOESNT_EXIST,
 * and a full disk is NOT_ENOUGH_SPACE. Interrupts neither stop a call nor close a file.
 */
public interface Disk {
    /** Creates an empty file, replacing the contents of one that exists. */
    WritableFile create(Path file);

    /** Opens an existing file to write after its first {@code length} bytes, and cuts off the rest. */
    WritableFile append(Path file, long length);

    ReadableFile open(Path file);

    boolean exists(Path path);

    boolean isDirectory(Path path);

    /** Returns the names in a directory in ascending order, or none if it does not exist. */
    List<String> list(Path directory);

    /** Creates one directory, unless it exists. Its parent must exist. */
    void createDirectory(Path directory);

    /** Renames a file or a directory in one step. A file replaces an existing file. */
    void rename(Path source, Path target);

    /** Gives an immutable file a second name: a hard link, or a synced copy where the file system has none. */
    void link(Path existing, Path newName);

    /** Deletes a file, or a directory and all that it holds. A missing path is no error. */
    void delete(Path path);

    void syncDirectory(Path directory);

    /** Locks a file, creating it if need be, or returns nothing if a node in this process or another holds it. */
    Optional<Registration> tryLock(Path file);

    /** A file being written from start to end, by one thread at a time. Writes are not buffered. */
    interface WritableFile extends AutoCloseable {
        void write(byte[] bytes, int offset, int length);

        void sync();

        @Override
        void close();
    }

    /** An open file, read by one thread at a time. */
    interface ReadableFile extends AutoCloseable {
        long size();

        /** Reads exactly {@code length} bytes, or fails with CANNOT_READ_ALL_DATA. */
        void read(long position, byte[] into, int offset, int length);

        @Override
        void close();
    }
}
