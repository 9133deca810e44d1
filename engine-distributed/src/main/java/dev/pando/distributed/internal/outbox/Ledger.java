package dev.pando.distributed.internal.outbox;

import static java.util.Objects.requireNonNull;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.background.BackgroundPool;
import dev.pando.core.internal.background.Job;
import dev.pando.core.internal.seam.Disk;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.core.internal.seam.Seams;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What waits for each destination, in memory that does not grow with it, and the deletion of files that all their
 * destinations have. Any thread may use it.
 */
final class Ledger implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Ledger.class);

    /** A sweep costs two syncs, which the deliveries of this long share. */
    private static final Duration SWEEP_DELAY = Duration.ofSeconds(1);

    private static final int MOST_FILES_UNSWEPT = 1000;

    private final Disk disk;
    private final OutboxDirectory files;
    private final Job job;
    private final Monitor sweeping;
    private final Monitor monitor;
    private final long trustedAfter;
    private final Map<Destination, Backlog> backlogs = new LinkedHashMap<>();

    /** The files that a queue has got through since the last sweep, with what each queue must pass to free them. */
    private final Map<Long, Map<Destination, Position>> passed = new TreeMap<>();

    /** The last delivery that earlier runs queued for each destination. */
    private final Map<Destination, Long> recoveredThrough = new HashMap<>();

    private boolean isSaved = true;

    /** Works out the backlogs from the last record of progress, and the files that there are. */
    Ledger(Seams seams, OutboxDirectory files, BackgroundPool pool) {
        this.disk = seams.disk();
        this.files = files;
        this.sweeping = seams.scheduler().newMonitor();
        this.monitor = seams.scheduler().newMonitor();
        Optional<Progress> progress = Progress.read(disk, files.progressPath());
        progress.ifPresent(known -> backlogs.putAll(known.backlogs()));
        Set<Destination> named = new HashSet<>();
        files.recovered()
                .forEach(name -> files.read(name).ifPresent(file -> {
                    named.addAll(file.lastPositions().keySet());
                    recover(file, progress.isPresent());
                }));
        this.trustedAfter = progress.map(Progress::trustedAfter).orElseGet(this::lastSequence);
        backlogs.entrySet()
                .removeIf(queue -> queue.getValue().isEmpty()
                        && !named.contains(queue.getKey())
                        && files.broken().of(queue.getKey()).files() == 0);
        backlogs.forEach((destination, backlog) ->
                recoveredThrough.put(destination, backlog.last().sequence()));
        this.job = pool.newJob("sweep outbox", this::sweep);
    }

    List<Destination> destinations() {
        return monitor.call(() -> List.copyOf(backlogs.keySet()));
    }

    Backlog of(Destination destination) {
        return monitor.call(() -> backlogs.getOrDefault(destination, Backlog.NONE));
    }

    /** Returns the last delivery that an earlier run may have sent to a destination. */
    long lastRecoveredFor(Destination destination) {
        return recoveredThrough.getOrDefault(destination, 0L);
    }

    long waitingBytes() {
        return monitor.call(
                () -> backlogs.values().stream().mapToLong(Backlog::bytes).sum());
    }

    long lastSequence() {
        return monitor.call(() -> backlogs.values().stream()
                .mapToLong(backlog -> backlog.last().sequence())
                .max()
                .orElse(0));
    }

    /** Returns whether a file that is missing before this sequence is known not to have been delivered. */
    boolean isTrustedBefore(long sequence) {
        return sequence > trustedAfter;
    }

    /** Queues a file that is later than all before it. */
    void add(OutboxFile file) {
        monitor.run(() -> {
            file.lastPositions()
                    .forEach((destination, last) ->
                            backlogs.put(destination, of(destination).with(last)));
            isSaved = false;
        });
    }

    /** Notes that a destination is done with these deliveries, and all before them. */
    void finish(Destination destination, List<OutboxFile.Delivery> deliveries) {
        int unswept = monitor.call(() -> {
            skipTo(destination, deliveries.get(deliveries.size() - 1).position());
            deliveries.forEach(delivery -> passed.computeIfAbsent(
                    delivery.file().first(), name -> delivery.file().lastPositions()));
            return passed.size();
        });
        job.triggerAfter(unswept < MOST_FILES_UNSWEPT ? SWEEP_DELAY : Duration.ZERO);
    }

    void skipTo(Destination destination, Position position) {
        monitor.run(() -> {
            backlogs.put(destination, of(destination).doneThrough(position));
            isSaved = false;
        });
    }

    /** Writes the progress down, and deletes the files that it frees. */
    void sweep() {
        sweeping.run(() -> {
            Map<Long, Map<Destination, Position>> candidates = monitor.call(() -> new TreeMap<>(passed));
            Map<Destination, Backlog> saved = save();
            candidates.forEach((file, needs) -> {
                boolean isFree = isPassed(needs, saved);
                if (isFree) {
                    files.delete(file);
                }
                monitor.run(() -> {
                    // A queue that is still short of the file brings it up again, unless it has just done so.
                    if (isFree || !isPassed(needs, backlogs)) {
                        passed.remove(file);
                    }
                });
            });
        });
    }

    /** Writes the progress down, and returns it. */
    Map<Destination, Backlog> save() {
        return sweeping.call(() -> {
            Progress progress = monitor.call(() -> {
                isSaved = true;
                return new Progress(trustedAfter, new LinkedHashMap<>(backlogs));
            });
            try {
                progress.write(disk, files.progressPath());
            } catch (PandoException e) {
                monitor.run(() -> isSaved = false);
                if (e.code() != ErrorCode.NOT_ENOUGH_SPACE) {
                    throw e;
                }
                // A full disk must not keep the files that fill it, and an old record would take them for lost.
                disk.delete(files.progressPath());
                disk.syncDirectory(requireNonNull(files.progressPath().getParent()));
            }
            return progress.backlogs();
        });
    }

    @Override
    public void close() {
        job.close();
        try {
            if (monitor.call(() -> !isSaved || !passed.isEmpty())) {
                sweep();
            }
        } catch (PandoException e) {
            LOG.debug("Cannot write {}; the next run offers some files again", files.progressPath(), e);
        }
    }

    private void recover(OutboxFile file, boolean hasProgress) {
        Map<Destination, Position> positions = file.lastPositions();
        positions.forEach((destination, last) -> {
            if (!hasProgress && !backlogs.containsKey(destination)) {
                OutboxFile.Delivery first = file.deliveriesFor(destination).get(0);
                Position start = first.position().before(first.section().length());
                backlogs.put(destination, new Backlog(start, start));
            }
            backlogs.put(destination, of(destination).with(last));
        });
        if (isPassed(positions, backlogs)) {
            files.delete(file.first());
        }
    }

    private static boolean isPassed(Map<Destination, Position> needs, Map<Destination, Backlog> backlogs) {
        return needs.entrySet().stream()
                .allMatch(need -> backlogs.getOrDefault(need.getKey(), Backlog.NONE)
                                .done()
                                .sequence()
                        >= need.getValue().sequence());
    }
}
