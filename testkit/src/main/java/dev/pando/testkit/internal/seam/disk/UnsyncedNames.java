package dev.pando.testkit.internal.seam.disk;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The changes to directories that have not reached the medium. Each gets there whole or not at all, independently of
 * the others, except that the changes to one name keep their order.
 */
final class UnsyncedNames {
    private final List<Change> changes = new ArrayList<>();

    /** Notes that {@code inode} left a slot, took one, or both in one step. */
    void add(Inode inode, @Nullable Slot from, @Nullable Slot to) {
        changes.add(new Change(inode, from, to));
    }

    void sync(StoredDirectory directory) {
        persist(change -> change.slots().stream().anyMatch(slot -> slot.directory() == directory));
    }

    void losePower(SplittableRandom random) {
        int keptInFour = random.nextInt(5);
        persist(change -> random.nextInt(4) < keptInFour);
        changes.clear();
    }

    private void persist(Predicate<Change> chosen) {
        Set<Slot> changedLater = new HashSet<>();
        Deque<Change> persisted = new ArrayDeque<>();
        for (int index = changes.size() - 1; index >= 0; index--) {
            Change change = changes.get(index);
            if (chosen.test(change) || change.slots().stream().anyMatch(changedLater::contains)) {
                changedLater.addAll(change.slots());
                persisted.push(changes.remove(index));
            }
        }
        persisted.forEach(Change::persist);
    }

    private record Change(
            Inode inode, @Nullable Slot from, @Nullable Slot to) {
        List<Slot> slots() {
            return Stream.of(from, to).filter(Objects::nonNull).toList();
        }

        void persist() {
            if (from != null) {
                from.directory().syncedEntries.remove(from.name());
            }
            if (to != null) {
                to.directory().syncedEntries.put(to.name(), inode);
            }
        }
    }
}
