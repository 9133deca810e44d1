package dev.pando.testkit.internal.seam.disk;

/** A file or a directory, whatever names it has. */
sealed interface Inode permits StoredFile, StoredDirectory {}
