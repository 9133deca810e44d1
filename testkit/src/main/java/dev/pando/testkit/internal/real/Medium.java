package dev.pando.testkit.internal.real;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.jdk.JdkDisk;
import dev.pando.core.internal.seam.Disk;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What a machine knows of its real files beyond what they hold: the room that is left, and what is not synced. */
final class Medium {
    private static final long UNLIMITED = Long.MAX_VALUE;

    private final Disk disk = new JdkDisk();
    private final Set<Tail> tails = new LinkedHashSet<>();
    private long room = UNLIMITED;

    /** The end of a file that is being written, or was closed without a sync. */
    static final class Tail {
        private Path path;
        private long synced;
        private long written;

        private Tail(Path path, long length) {
            this.path = path;
            this.synced = length;
            this.written = length;
        }
    }

    synchronized void setFull(boolean full) {
        room = full ? 0 : UNLIMITED;
    }

    /** Takes room for a change, or fails as a full disk does. */
    synchronized void take(Path path, long bytes) {
        if (bytes > room) {
            throw new PandoException(
                    ErrorCode.NOT_ENOUGH_SPACE, "Cannot write %s: the test has filled the disk".formatted(path));
        }
        room -= room == UNLIMITED ? 0 : bytes;
    }

    synchronized Tail opened(Path path, long length) {
        Tail tail = new Tail(path, length);
        tails.stream()
                .filter(old -> old.path.equals(path))
                .forEach(old -> tail.synced = Math.min(tail.synced, old.synced));
        tails.removeIf(old -> old.path.equals(path));
        tails.add(tail);
        return tail;
    }

    synchronized void written(Tail tail, int length) {
        tail.written += length;
    }

    synchronized void synced(Tail tail) {
        tail.synced = tail.written;
    }

    synchronized void closed(Tail tail) {
        if (tail.synced == tail.written) {
            tails.remove(tail);
        }
    }

    synchronized void renamed(Path source, Path target) {
        tails.removeIf(tail -> tail.path.startsWith(target) && !tail.path.startsWith(source));
        tails.stream()
                .filter(tail -> tail.path.startsWith(source))
                .forEach(tail -> tail.path = target.resolve(source.relativize(tail.path)));
    }

    /** Notes that a file or a directory is about to go. */
    synchronized void deleting(Path path) {
        tails.removeIf(tail -> tail.path.startsWith(path));
        if (room != UNLIMITED) {
            room += files(path).stream()
                    .mapToLong(file -> file.toFile().length())
                    .sum();
        }
    }

    /** Cuts each file back to what was synced. */
    synchronized void losePower() {
        tails.stream()
                .filter(tail -> disk.exists(tail.path))
                .forEach(tail -> disk.append(tail.path, tail.synced).close());
        tails.clear();
    }

    List<Path> files(Path path) {
        return disk.isDirectory(path)
                ? disk.list(path).stream()
                        .flatMap(name -> files(path.resolve(name)).stream())
                        .toList()
                : List.of(path);
    }
}
