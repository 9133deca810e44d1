package dev.pando.testkit.internal.seam.disk;

import org.jspecify.annotations.Nullable;

/** The place of one name in one directory, whether or not it is taken. */
record Slot(StoredDirectory directory, String name) {
    @Nullable
    Inode inode() {
        return directory.entries.get(name);
    }
}
