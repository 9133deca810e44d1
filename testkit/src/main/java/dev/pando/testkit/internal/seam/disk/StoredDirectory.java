package dev.pando.testkit.internal.seam.disk;

import java.util.SortedMap;
import java.util.TreeMap;

/** A directory's entries as a process sees them, and as they are on the medium. */
final class StoredDirectory implements Inode {
    final SortedMap<String, Inode> entries = new TreeMap<>();
    final SortedMap<String, Inode> syncedEntries = new TreeMap<>();
}
