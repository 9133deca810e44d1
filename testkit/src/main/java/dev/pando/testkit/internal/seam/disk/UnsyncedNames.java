package dev.pando.testkit.internal.seam.disk;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The changes to directories that have not reached the medium. Each gets there whole or not at all, independently of
 * the others, except that the changes to one name keep their order.
 */
final class UnsyncedNames {
    private final Set<Change> changes = new LinkedHashSet<>();

    /** Most changes are in directories that are never synced again, so a sync must not look at them all. */
    private final Map<StoredDirectory, List<Change>> byDirectory = new HashMap<>();

    private final Map<Slot, Change> latest = new HashMap<>();

    /** Notes that {@code inode} left a slot, took one, or both in one step. */
    void add(Inode inode, @Nullable Slot from, @Nullable Slot to) {
        Change change = new Change(inode, from, to);
        changes.add(change);
        for (Slot slot : change.slots) {
            byDirectory
                    .computeIfAbsent(slot.directory(), directory -> new ArrayList<>())
                    .add(change);
            Change before = latest.put(slot, change);
            if (before != null) {
                change.earlier.add(before);
            }
        }
    }

    void sync(StoredDirectory directory) {
        byDirectory.getOrDefault(directory, List.of()).forEach(this::persist);
        byDirectory.remove(directory);
    }

    void losePower(SplittableRandom random) {
        int keptInFour = random.nextInt(5);
        for (Change change : List.copyOf(changes)) {
            if (random.nextInt(4) < keptInFour) {
                persist(change);
            }
        }
        changes.clear();
        byDirectory.clear();
        latest.clear();
    }

    private void persist(Change change) {
        if (changes.remove(change)) {
            change.earlier.forEach(this::persist);
            change.slots.forEach(slot -> latest.remove(slot, change));
            change.write();
        }
    }

    private static final class Change {
        private final Inode inode;
        private final @Nullable Slot from;
        private final @Nullable Slot to;
        private final List<Slot> slots;

        /** The last changes to the same names before this one. */
        private final List<Change> earlier = new ArrayList<>();

        Change(Inode inode, @Nullable Slot from, @Nullable Slot to) {
            this.inode = inode;
            this.from = from;
            this.to = to;
            this.slots = Stream.of(from, to).filter(Objects::nonNull).toList();
        }

        void write() {
            if (from != null) {
                from.directory().syncedEntries.remove(from.name());
            }
            if (to != null) {
                to.directory().syncedEntries.put(to.name(), inode);
            }
        }
    }
}
