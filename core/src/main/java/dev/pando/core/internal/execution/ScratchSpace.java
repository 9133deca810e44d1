package dev.pando.core.internal.execution;

import dev.pando.core.internal.seam.Disk;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;

/** A node's folder for files that no statement outlives. Any thread may use it. */
public final class ScratchSpace {
    private static final String SUFFIX = ".spill";

    private final Disk disk;
    private final Path directory;
    private final AtomicLong files = new AtomicLong();

    /** Deletes what a crash left. */
    public ScratchSpace(Disk disk, Path directory) {
        this.disk = disk;
        this.directory = directory;
        disk.list(directory).stream()
                .filter(name -> name.endsWith(SUFFIX))
                .map(directory::resolve)
                .forEach(disk::delete);
    }

    public Disk disk() {
        return disk;
    }

    /** Returns a name that no file has. The caller deletes the file. */
    public Path newFile() {
        disk.createDirectory(directory);
        return directory.resolve(files.incrementAndGet() + SUFFIX);
    }
}
