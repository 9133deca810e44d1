package dev.pando.core.internal.jdk;

import dev.pando.core.internal.seam.Registration;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A lock on a file, against other processes and against other nodes in this one.
 *
 * <p>POSIX drops a process's lock when it closes any descriptor of the file, so a second node in this JVM must not even
 * open it. A guard file beside it keeps that node away: the JVM refuses overlapping locks from a table of its own,
 * whatever became of the system's lock. The guard's lock is shared, so it means nothing between processes.
 */
final class ExclusiveLock implements Registration {
    private final Path path;
    private final FileChannel guard;
    private final FileChannel file;

    private ExclusiveLock(Path path, FileChannel guard, FileChannel file) {
        this.path = path;
        this.guard = guard;
        this.file = file;
    }

    static Optional<Registration> tryAcquire(Path path) throws IOException {
        FileChannel guard = openLocked(path.resolveSibling(path.getFileName() + ".guard"), /* shared= */ true);
        if (guard == null) {
            return Optional.empty();
        }
        FileChannel file = null;
        try {
            file = openLocked(path, /* shared= */ false);
            return file == null ? Optional.empty() : Optional.of(new ExclusiveLock(path, guard, file));
        } finally {
            if (file == null) {
                guard.close();
            }
        }
    }

    private static @Nullable FileChannel openLocked(Path path, boolean shared) throws IOException {
        FileChannel channel =
                FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
        boolean locked = false;
        try {
            locked = channel.tryLock(0, Long.MAX_VALUE, shared) != null;
            return locked ? channel : null;
        } catch (OverlappingFileLockException heldInThisProcess) {
            return null;
        } finally {
            if (!locked) {
                channel.close();
            }
        }
    }

    @Override
    public void close() {
        try (guard) {
            file.close();
        } catch (IOException failure) {
            throw DiskErrors.writing("unlock", path, failure);
        }
    }
}
