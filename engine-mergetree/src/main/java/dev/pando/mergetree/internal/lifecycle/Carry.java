package dev.pando.mergetree.internal.lifecycle;

import dev.pando.core.internal.seam.Disk;
import java.nio.file.Path;

/** How the files of a part get from one directory to another. */
enum Carry {
    LINK,
    /** For backups, which must not share the fate of the table's bytes. */
    COPY;

    private static final int BUFFER_BYTES = 256 * 1024;

    /** Creates {@code target} with the files of {@code source}, durably but for its own entry in its parent. */
    void directory(Disk disk, Path source, Path target) {
        disk.createDirectory(target);
        for (String name : disk.list(source)) {
            if (this == LINK) {
                disk.link(source.resolve(name), target.resolve(name));
            } else {
                copy(disk, source.resolve(name), target.resolve(name));
            }
        }
        disk.syncDirectory(target);
    }

    private static void copy(Disk disk, Path source, Path target) {
        try (Disk.ReadableFile in = disk.open(source);
                Disk.WritableFile out = disk.create(target)) {
            long size = in.size();
            byte[] buffer = new byte[(int) Math.min(BUFFER_BYTES, size)];
            for (long position = 0; position < size; position += buffer.length) {
                int count = (int) Math.min(size - position, buffer.length);
                in.read(position, buffer, 0, count);
                out.write(buffer, 0, count);
            }
            out.sync();
        }
    }
}
