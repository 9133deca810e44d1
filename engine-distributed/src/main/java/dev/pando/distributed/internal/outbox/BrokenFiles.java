package dev.pando.distributed.internal.outbox;

import dev.pando.core.PandoException;
import dev.pando.core.internal.file.DurableFiles;
import dev.pando.core.internal.seam.Disk;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.core.internal.seam.Seams;
import java.nio.file.Path;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The deliveries that were set aside. Each is a link to its file, or an empty file if that is gone, named by its
 * sequence and destination. A file that cannot be read at all keeps its own name. Any thread may use this.
 */
final class BrokenFiles {
    private static final int REASONS_KEPT = 1000;

    private final Disk disk;
    private final Path directory;
    private final Monitor monitor;

    /** Why the latest deliveries were set aside, for callers that wait for one. */
    private final TreeMap<Long, PandoException> reasons = new TreeMap<>();

    /** How many files there are of some kind, and their size. */
    record Tally(int files, long bytes) {}

    BrokenFiles(Seams seams, Path directory) {
        this.disk = seams.disk();
        this.directory = directory;
        this.monitor = seams.scheduler().newMonitor();
        DurableFiles.createDirectories(disk, directory);
    }

    /** Keeps a delivery where the user sees it. Other destinations still get their rows from the file. */
    void keep(Destination destination, long sequence, Path file, PandoException reason) {
        monitor.run(() -> {
            Path kept = link(file, sequence, destination);
            disk.syncDirectory(directory);
            reasons.put(sequence, reason.withContext("Set aside as " + kept));
            if (reasons.size() > REASONS_KEPT) {
                reasons.pollFirstEntry();
            }
        });
    }

    /** Takes a file out of the outbox, whose destinations cannot be read. */
    void keepUnreadable(Path file, long sequence) {
        monitor.run(() -> {
            Path kept = directory.resolve(Long.toString(sequence));
            if (disk.exists(file) && !disk.exists(kept)) {
                disk.link(file, kept);
                disk.syncDirectory(directory);
            }
            disk.delete(file);
        });
    }

    /** Records that a queue has found no file for {@code count} deliveries between two sequences. */
    void noteMissing(Destination destination, long after, long before, long count) {
        monitor.run(() -> {
            List<Long> unreadable = names().stream()
                    .filter(BrokenFiles::isUnreadable)
                    .map(Long::valueOf)
                    .filter(sequence -> sequence > after && sequence < before)
                    .limit(count)
                    .toList();
            (unreadable.isEmpty()
                            ? LongStream.range(before - count, before).boxed().toList()
                            : unreadable)
                    .forEach(sequence -> link(directory.resolve(sequence.toString()), sequence, destination));
            disk.syncDirectory(directory);
        });
    }

    Optional<PandoException> reasonFor(long sequence) {
        return monitor.call(() -> Optional.ofNullable(reasons.get(sequence)));
    }

    Tally of(Destination destination) {
        String suffix = "." + destination.key();
        return monitor.call(() -> tally(names().stream().filter(name -> name.endsWith(suffix))));
    }

    /** Counts the files that none of these destinations is known to have lost. */
    Tally ofNone(List<Destination> destinations) {
        List<String> keys = destinations.stream().map(Destination::key).toList();
        return monitor.call(() -> {
            List<String> names = names();
            Set<Long> claimed = names.stream()
                    .filter(name -> keys.stream().anyMatch(name::endsWith))
                    .map(BrokenFiles::sequenceOf)
                    .collect(Collectors.toSet());
            return tally(names.stream().filter(name -> !claimed.contains(sequenceOf(name))));
        });
    }

    long lastSequence() {
        return names().stream().mapToLong(BrokenFiles::sequenceOf).max().orElse(0);
    }

    void deleteAll() {
        monitor.run(() -> {
            names().forEach(name -> disk.delete(directory.resolve(name)));
            disk.syncDirectory(directory);
        });
    }

    private Path link(Path file, long sequence, Destination destination) {
        Path kept = directory.resolve(sequence + "." + destination.key());
        if (!disk.exists(kept)) {
            if (disk.exists(file)) {
                disk.link(file, kept);
            } else {
                disk.create(kept).close();
            }
        }
        return kept;
    }

    private Tally tally(Stream<String> names) {
        LongSummaryStatistics sizes = names.mapToLong(name -> {
                    try (Disk.ReadableFile file = disk.open(directory.resolve(name))) {
                        return file.size();
                    }
                })
                .summaryStatistics();
        return new Tally((int) sizes.getCount(), sizes.getSum());
    }

    private List<String> names() {
        return disk.list(directory).stream()
                .filter(name -> name.matches("[0-9]{1,18}(\\.[0-9a-f]{32})?"))
                .toList();
    }

    private static boolean isUnreadable(String name) {
        return !name.contains(".");
    }

    private static long sequenceOf(String name) {
        return Long.parseLong(isUnreadable(name) ? name : name.substring(0, name.indexOf('.')));
    }
}
