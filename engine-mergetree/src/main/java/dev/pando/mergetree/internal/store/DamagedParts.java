package dev.pando.mergetree.internal.store;

import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.seam.Disk;
import dev.pando.mergetree.internal.data.PartOperations;
import dev.pando.mergetree.internal.state.CommittedPart;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The active parts whose files were missing or of the wrong size when the table opened. While there is one, every query
 * fails, even one that the state could answer without the files. One thread uses it at a time.
 */
public final class DamagedParts {
    private static final Logger LOG = LoggerFactory.getLogger(DamagedParts.class);

    private final Map<Hash128, String> problems = new LinkedHashMap<>();

    /** Looks at the names and sizes of the parts' files. Damage within a file is found when it is read. */
    public DamagedParts(List<CommittedPart> parts, PartStore store, PartOperations operations, Disk disk) {
        for (CommittedPart part : parts) {
            Path directory = store.directory(part.id());
            try {
                if (!hasItsSize(part, store, disk)) {
                    // Only the part's own metadata can say which file is wrong.
                    operations.verify(part.files(), directory);
                }
            } catch (PandoException e) {
                problems.put(part.id(), "Part %s cannot be read: %s".formatted(part, e.getMessage()));
            }
        }
        describe().ifPresent(LOG::error);
    }

    /** Notes that parts are no longer active. */
    public void forget(Collection<Hash128> ids) {
        ids.forEach(problems::remove);
    }

    /** Returns what to tell a query, if any part is damaged. */
    public Optional<String> describe() {
        return problems.values().stream()
                .findFirst()
                .map(first ->
                        "%s The table has %d damaged part(s): restore the files and reopen it, or drop those parts"
                                .formatted(first, problems.size()));
    }

    public static boolean hasItsSize(CommittedPart part, PartStore store, Disk disk) {
        Path directory = store.directory(part.id());
        long bytes = 0;
        for (String name : disk.list(directory)) {
            try (Disk.ReadableFile file = disk.open(directory.resolve(name))) {
                bytes += file.size();
            }
        }
        return bytes == part.bytesOnDisk();
    }
}
