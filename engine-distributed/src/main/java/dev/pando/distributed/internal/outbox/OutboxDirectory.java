package dev.pando.distributed.internal.outbox;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.Envelope;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.file.DurableFiles;
import dev.pando.core.internal.seam.Disk;
import dev.pando.core.internal.seam.Seams;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The files of an outbox. Any thread may read them; one at a time adds to them.
 *
 * <p>A sequence must never be used twice, even after its file is gone. Its high bits are therefore the number of the
 * run, which is written down before that run's first file. Within a run sequences count up by one, so the files of
 * this run are found without a list of them.
 */
final class OutboxDirectory {
    private static final Logger LOG = LoggerFactory.getLogger(OutboxDirectory.class);
    private static final Envelope RUN_FORMAT = new Envelope("PRUN", 1);
    private static final String CHOICE_PREFIX = "replica-";
    private static final int COUNTER_BITS = 30;

    /** A run's counter cannot overflow in this time, so it never reaches the runs that the clock gives out later. */
    private static final int SECONDS_PER_RUN = 4;

    /** Keeps the names of files within 18 digits, whatever the clock says. */
    private static final long LAST_RUN_BY_CLOCK = 900_000_000;

    private final Seams seams;
    private final Disk disk;
    private final Path directory;
    private final BrokenFiles broken;
    private final long[] recovered;
    private volatile long firstOfRun = Long.MAX_VALUE;

    /** The outbox's identity, and the first sequence that it may use. */
    record Run(Hash128 outboxId, long firstSequence) {}

    OutboxDirectory(Seams seams, Path directory) {
        this.seams = seams;
        this.disk = seams.disk();
        this.directory = directory;
        this.broken = new BrokenFiles(seams, directory.resolve("broken"));
        List<String> names = disk.list(directory);
        names.stream()
                .filter(name -> name.endsWith(DurableFiles.PENDING_SUFFIX))
                .forEach(name -> disk.delete(directory.resolve(name)));
        recovered = sequences(names).sorted().toArray();
        if (recovered.length > 0) {
            // A file that the last run never acknowledged must not be sent to some shards and then vanish.
            disk.syncDirectory(directory);
        }
    }

    /** Returns whether a directory has rows that wait or were set aside, without opening it as an outbox. */
    static boolean holdsRows(Disk disk, Path directory) {
        return sequences(disk.list(directory)).findAny().isPresent()
                || !disk.list(directory.resolve("broken")).isEmpty();
    }

    BrokenFiles broken() {
        return broken;
    }

    /** Returns the files that earlier runs left, in order. */
    LongStream recovered() {
        return Arrays.stream(recovered);
    }

    private long lastRecovered() {
        return recovered.length == 0 ? 0 : recovered[recovered.length - 1];
    }

    /** Returns the lowest name after {@code sequence} that a file may have. */
    long after(long sequence) {
        int found = Arrays.binarySearch(recovered, sequence);
        int next = found < 0 ? -found - 1 : found + 1;
        return next < recovered.length ? recovered[next] : Math.max(sequence + 1, firstOfRun);
    }

    /** Returns a file's directory, or nothing if it is gone or unreadable. An unreadable one is set aside. */
    Optional<OutboxFile> read(long file) {
        try {
            return disk.exists(path(file)) ? Optional.of(OutboxFile.read(disk, path(file))) : Optional.empty();
        } catch (PandoException e) {
            if (!OutboxFile.isDamage(e)) {
                throw e;
            }
            if (e.code() != ErrorCode.FILE_DOESNT_EXIST) {
                LOG.error("Cannot read {}; setting it aside", path(file), e);
                broken.keepUnreadable(path(file), file);
            }
            return Optional.empty();
        }
    }

    byte[] readRows(OutboxFile.Delivery delivery) {
        return OutboxFile.readRows(disk, path(delivery.file().first()), delivery);
    }

    /** Returns a name for a file that is no delivery yet, and that the next run deletes. */
    Path newPending() {
        return directory.resolve(Hash128.random(seams.scheduler()) + DurableFiles.PENDING_SUFFIX);
    }

    /** Gives a file that is synced its name, durably. */
    void publish(Path pending, long file) {
        disk.rename(pending, path(file));
        try {
            disk.syncDirectory(directory);
        } catch (PandoException e) {
            disk.delete(path(file));
            throw new PandoException(
                    ErrorCode.UNKNOWN_STATUS_OF_INSERT, "The rows may be sent after a power cut: " + e.reason(), e);
        }
    }

    void delete(long file) {
        disk.delete(path(file));
    }

    void deleteAll() {
        sequences(disk.list(directory)).forEach(this::delete);
        disk.syncDirectory(directory);
        broken.deleteAll();
    }

    /** Writes down a run whose sequences come after {@code lastKnown}, and after all that the files name. */
    Run beginRun(long lastKnown) {
        Path path = directory.resolve("run");
        byte[] last = disk.exists(path) ? DurableFiles.read(disk, path) : new byte[0];
        // Without the last run's number, new queues are begun, whose sequences no receiver has seen.
        Optional<ByteReader> in = Envelope.isIntact(last) ? Optional.of(RUN_FORMAT.open(last, path)) : Optional.empty();
        Hash128 id = in.map(Hash128::read).orElseGet(() -> Hash128.random(seams.scheduler()));
        long lastRun = Math.max(
                in.map(ByteReader::readVarLong).orElse(0L), Math.max(lastKnown, lastSequenceOnDisk()) >> COUNTER_BITS);
        // A disk that was put back from a snapshot has forgotten runs that receivers remember. They would take all that
        // follows for duplicates, unless the clock leads past those.
        long run = Math.max(
                lastRun + 1, Math.min(LAST_RUN_BY_CLOCK, seams.clock().now().getEpochSecond() / SECONDS_PER_RUN));
        DurableFiles.replace(disk, path, RUN_FORMAT.seal(out -> {
            id.write(out);
            out.writeVarLong(run);
        }));
        firstOfRun = run << COUNTER_BITS;
        return new Run(id, run << COUNTER_BITS);
    }

    Path path(long file) {
        return directory.resolve(Long.toString(file));
    }

    Path progressPath() {
        return directory.resolve("progress");
    }

    Path choicePath(Destination destination) {
        return directory.resolve(CHOICE_PREFIX + destination.key());
    }

    /** A choice of replica counts too, since it vouches for every delivery before its first. */
    private long lastSequenceOnDisk() {
        return disk.list(directory).stream()
                .filter(name -> name.matches(CHOICE_PREFIX + "[0-9a-f]{32}"))
                .flatMap(name -> ChosenReplica.read(disk, directory.resolve(name)).stream())
                .mapToLong(ChosenReplica::since)
                .reduce(Math.max(lastRecovered(), broken.lastSequence()), Math::max);
    }

    private static LongStream sequences(List<String> names) {
        return names.stream().filter(name -> name.matches("[0-9]{1,18}")).mapToLong(Long::parseLong);
    }
}
