package dev.pando.distributed.internal.outbox;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.Envelope;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.file.DurableFiles;
import dev.pando.core.internal.seam.Disk;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.core.internal.seam.Seams;
import dev.pando.core.internal.storage.Insert;
import dev.pando.distributed.internal.wire.InsertHeader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The files of an outbox, and how many destinations still need each. Any thread may use it.
 *
 * <p>A sequence number must never be used twice, even after its file is gone. Its high bits are therefore the number of
 * the run, which is written down before that run's first file.
 */
final class OutboxDirectory {
    private static final Logger LOG = LoggerFactory.getLogger(OutboxDirectory.class);
    private static final Envelope RUN_FORMAT = new Envelope("PRUN", 1);
    private static final String CHOICE_PREFIX = "replica-of-shard-";
    private static final int COUNTER_BITS = 40;
    private static final int REFUSALS_KEPT = 1000;

    private final Seams seams;
    private final Disk disk;
    private final Path directory;
    private final Path broken;
    private final List<Long> recovered;
    private final Map<Long, Integer> destinationsLeft = new ConcurrentHashMap<>();
    private final Monitor monitor;
    /** Why the latest deliveries that were set aside were, for callers that wait for one. */
    private final TreeMap<Long, PandoException> refusals = new TreeMap<>();

    private @Nullable Hash128 outboxId;
    private long nextSequence;
    private boolean isClosed;

    /** What is sent to one destination. */
    @SuppressWarnings("ArrayRecordComponent") // A carrier of bytes that is never compared.
    record Loaded(InsertHeader header, Insert.Delivery delivery, byte[] rows) {}

    OutboxDirectory(Seams seams, Path directory) {
        this.seams = seams;
        this.disk = seams.disk();
        this.directory = directory;
        this.broken = directory.resolve("broken");
        this.monitor = seams.scheduler().newMonitor();
        DurableFiles.createDirectories(disk, broken);
        List<String> names = disk.list(directory);
        names.stream()
                .filter(name -> name.endsWith(DurableFiles.PENDING_SUFFIX))
                .forEach(name -> disk.delete(directory.resolve(name)));
        recovered = names.stream()
                .filter(name -> name.matches("[0-9]{1,18}"))
                .map(Long::valueOf)
                .sorted()
                .toList();
        if (!recovered.isEmpty()) {
            // A file that the last run never acknowledged must not be sent to some shards and then vanish.
            disk.syncDirectory(directory);
        }
    }

    /** Tells {@code enqueue} of each file that an earlier run left, in order. */
    void recover(BiConsumer<Long, List<Destination>> enqueue) {
        for (long sequence : recovered) {
            try {
                List<Destination> destinations =
                        OutboxFile.read(disk, path(sequence)).destinations();
                destinationsLeft.put(sequence, destinations.size());
                enqueue.accept(sequence, destinations);
            } catch (PandoException e) {
                setAsideIfDamaged(sequence, e);
                disk.delete(path(sequence));
            }
        }
    }

    long lastRecovered() {
        return recovered.isEmpty() ? -1 : recovered.get(recovered.size() - 1);
    }

    /** Writes and syncs a file that is no delivery yet, and that the next run deletes. */
    Path writePending(InsertHeader header, List<Outbox.ShardRows> shards) {
        Hash128 id = monitor.call(this::beginRun);
        Path pending = directory.resolve(Hash128.random(seams.scheduler()) + DurableFiles.PENDING_SUFFIX);
        try {
            OutboxFile.write(disk, pending, id, header, shards);
            return pending;
        } catch (PandoException e) {
            disk.delete(pending);
            throw e;
        }
    }

    /** Gives a pending file its sequence number durably, and tells {@code enqueue} before any later one is given out. */
    long publish(Path pending, List<Destination> destinations, BiConsumer<Long, List<Destination>> enqueue) {
        return monitor.call(() -> {
            checkOpen();
            long sequence = nextSequence++;
            disk.rename(pending, path(sequence));
            syncOrTakeBack(sequence);
            destinationsLeft.put(sequence, destinations.size());
            enqueue.accept(sequence, destinations);
            return sequence;
        });
    }

    /** Returns a destination's rows, or nothing if they are damaged, in which case the file is set aside. */
    Optional<Loaded> load(long sequence, Destination destination) {
        try {
            OutboxFile file = OutboxFile.read(disk, path(sequence));
            return Optional.of(new Loaded(
                    file.header(),
                    file.delivery(destination, sequence),
                    file.readRows(disk, path(sequence), destination)));
        } catch (PandoException e) {
            setAsideIfDamaged(sequence, e);
            return Optional.empty();
        }
    }

    /** Notes that one destination is done with a file. */
    void release(long sequence) {
        if (destinationsLeft.computeIfPresent(sequence, (key, left) -> left == 1 ? null : left - 1) == null) {
            disk.delete(path(sequence));
        }
    }

    /** Keeps a file where the user sees it. Other destinations still get their rows from it. */
    void setAside(long sequence, PandoException reason) {
        monitor.run(() -> {
            Path kept = broken.resolve(Long.toString(sequence));
            if (!disk.exists(kept)) {
                if (disk.exists(path(sequence))) {
                    disk.link(path(sequence), kept);
                } else {
                    disk.create(kept).close();
                }
                disk.syncDirectory(broken);
            }
            refusals.put(sequence, reason.withContext("Set aside as " + kept));
            if (refusals.size() > REFUSALS_KEPT) {
                refusals.pollFirstEntry();
            }
        });
    }

    Optional<PandoException> refusalOf(long sequence) {
        return monitor.call(() -> Optional.ofNullable(refusals.get(sequence)));
    }

    int brokenCount() {
        return disk.list(broken).size();
    }

    void deleteBroken() {
        disk.list(broken).forEach(name -> disk.delete(broken.resolve(name)));
        disk.syncDirectory(broken);
        disk.syncDirectory(directory);
    }

    Path choicePath(Destination destination) {
        return directory.resolve(CHOICE_PREFIX + (destination.shard() + 1));
    }

    /** Refuses new files: the next run may have begun, and a receiver takes an earlier sequence for a duplicate. */
    void close() {
        monitor.run(() -> isClosed = true);
    }

    private void checkOpen() {
        if (isClosed) {
            throw new PandoException(ErrorCode.TABLE_IS_DROPPED, "The table is dropped or closed");
        }
    }

    private void setAsideIfDamaged(long sequence, PandoException error) {
        if (error.code() != ErrorCode.CORRUPTED_DATA
                && error.code() != ErrorCode.CHECKSUM_DOESNT_MATCH
                && error.code() != ErrorCode.FILE_DOESNT_EXIST) {
            throw error;
        }
        LOG.error("Cannot read {}; setting it aside", path(sequence), error);
        setAside(sequence, error);
    }

    private void syncOrTakeBack(long sequence) {
        try {
            disk.syncDirectory(directory);
        } catch (PandoException e) {
            disk.delete(path(sequence));
            throw new PandoException(
                    ErrorCode.UNKNOWN_STATUS_OF_INSERT, "The rows may be sent after a power cut: " + e.reason(), e);
        }
    }

    private Hash128 beginRun() {
        checkOpen();
        if (outboxId == null) {
            Path path = directory.resolve("run");
            byte[] last = disk.exists(path) ? DurableFiles.read(disk, path) : new byte[0];
            // Without the last run's number, new queues are begun, whose sequences no receiver has seen.
            Optional<ByteReader> in =
                    Envelope.isIntact(last) ? Optional.of(RUN_FORMAT.open(last, path)) : Optional.empty();
            Hash128 id = in.map(Hash128::read).orElseGet(() -> Hash128.random(seams.scheduler()));
            long run = 1 + Math.max(in.map(ByteReader::readVarLong).orElse(0L), lastSequenceOnDisk() >> COUNTER_BITS);
            DurableFiles.replace(disk, path, RUN_FORMAT.seal(out -> {
                id.write(out);
                out.writeVarLong(run);
            }));
            nextSequence = run << COUNTER_BITS;
            outboxId = id;
        }
        return outboxId;
    }

    /** A choice of replica counts too, since it vouches for every delivery before its first. */
    private long lastSequenceOnDisk() {
        return disk.list(directory).stream()
                .filter(name -> name.matches(CHOICE_PREFIX + "[0-9]+"))
                .flatMap(name -> ChosenReplica.read(disk, directory.resolve(name)).stream())
                .mapToLong(ChosenReplica::since)
                .reduce(lastRecovered(), Math::max);
    }

    private Path path(long sequence) {
        return directory.resolve(Long.toString(sequence));
    }
}
