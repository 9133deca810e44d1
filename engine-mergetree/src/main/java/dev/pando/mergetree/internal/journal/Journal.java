package dev.pando.mergetree.internal.journal;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Envelope;
import dev.pando.core.internal.file.DurableFiles;
import dev.pando.core.internal.seam.Disk;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A file that holds a checkpoint and the numbered records after it. It belongs to one thread at a time.
 *
 * <p>A power cut may tear the end of the file, and that end is dropped on opening. So that a file which lost or spoiled
 * acknowledged records cannot pass for a torn one, the name of an empty witness file holds the number of the last record
 * that was synced. The witness is renamed after each sync, and is not synced itself: it may lag, but never leads.
 */
public final class Journal implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Journal.class);
    private static final Envelope RECORD = new Envelope("PJRN", 1);
    private static final String FILE_NAME = "journal";
    private static final String WITNESS_PREFIX = "journal-synced-";
    private static final long LEAST_BYTES_TO_COMPACT = 64 * 1024;

    private final Disk disk;
    private final Path directory;
    private final Path path;
    private long lastIndex;
    private long checkpointBytes;
    private long length;
    private @Nullable Path witness;
    private Disk.@Nullable WritableFile file;

    /** Takes a journal's contents, oldest first. */
    public interface Replay {
        void checkpoint(ByteReader contents);

        void record(ByteReader contents);
    }

    private Journal(Disk disk, Path directory) {
        this.disk = disk;
        this.directory = directory;
        this.path = directory.resolve(FILE_NAME);
    }

    /** Writes a journal that holds only a checkpoint, in place of any that the directory has. */
    public static void create(Disk disk, Path directory, Consumer<ByteWriter> checkpoint) {
        disk.list(directory).stream()
                .filter(name -> name.startsWith(WITNESS_PREFIX))
                .forEach(name -> disk.delete(directory.resolve(name)));
        // An old witness must not outlast a power cut beside the new journal.
        disk.syncDirectory(directory);
        new Journal(disk, directory).compact(checkpoint);
    }

    /** Reads a journal and leaves it as it is. If acknowledged records are missing or damaged, the error names the file. */
    public static Journal open(Disk disk, Path directory, Replay replay) {
        Journal journal = new Journal(disk, directory);
        journal.replay(replay);
        DurableFiles.deleteLeftover(disk, journal.path);
        return journal;
    }

    /**
     * Adds records, and syncs them together.
     *
     * @throws PandoException UNKNOWN_STATUS_OF_INSERT if they may be found after a restart; with any other code, they
     *     are certainly absent
     */
    public void append(List<Consumer<ByteWriter>> records) {
        ByteWriter frames = new ByteWriter();
        for (int i = 0; i < records.size(); i++) {
            frames.write(frame(lastIndex + 1 + i, records.get(i)));
        }
        Disk.WritableFile target = writable();
        try {
            target.write(frames.array(), 0, frames.size());
            target.sync();
        } catch (PandoException e) {
            throw takeBack(e);
        }
        length += frames.size();
        lastIndex += records.size();
        moveWitness();
    }

    /**
     * Replaces the records by a checkpoint of the state that they led to, once they outweigh the last checkpoint. So the
     * cost of checkpoints, spread over the records, does not grow with the state. A failure only postpones it.
     */
    public void compactIfDue(Consumer<ByteWriter> checkpoint) {
        if (length - checkpointBytes < Math.max(LEAST_BYTES_TO_COMPACT, checkpointBytes)) {
            return;
        }
        try {
            compact(checkpoint);
        } catch (PandoException e) {
            LOG.warn("Cannot compact {}", path, e);
        }
    }

    /** Makes sure that every record which was read on opening survives a power cut. */
    public void sync() {
        writable().sync();
    }

    @Override
    public void close() {
        Disk.WritableFile open = file;
        file = null;
        if (open != null) {
            open.close();
        }
    }

    /** Replaces all that the journal holds by a checkpoint. */
    public void compact(Consumer<ByteWriter> checkpoint) {
        byte[] frame = frame(lastIndex, checkpoint);
        close();
        DurableFiles.prepare(disk, path, frame);
        DurableFiles.publish(disk, path);
        checkpointBytes = frame.length;
        length = frame.length;
        disk.syncDirectory(directory);
    }

    /** Opens the file if need be, and cuts off whatever follows the last good record. */
    private Disk.WritableFile writable() {
        if (file == null) {
            // A compaction's rename must be durable before records are acknowledged in the new file.
            disk.syncDirectory(directory);
            file = disk.append(path, length);
        }
        return file;
    }

    private PandoException takeBack(PandoException failure) {
        try {
            close();
            writable().sync();
            return failure;
        } catch (PandoException second) {
            failure.addSuppressed(second);
            return new PandoException(
                    ErrorCode.UNKNOWN_STATUS_OF_INSERT,
                    "Cannot tell whether a change is in %s: %s".formatted(path, failure.reason()),
                    failure);
        }
    }

    private void moveWitness() {
        Path next = directory.resolve(WITNESS_PREFIX + lastIndex);
        try {
            if (witness == null) {
                disk.create(next).close();
            } else {
                disk.rename(witness, next);
            }
            witness = next;
        } catch (PandoException e) {
            // The records are durable, and a witness that lags is safe.
            LOG.warn("Cannot write {}", next, e);
        }
    }

    private static byte[] frame(long index, Consumer<ByteWriter> contents) {
        byte[] record = RECORD.seal(out -> {
            out.writeVarLong(index);
            contents.accept(out);
        });
        ByteWriter frame = new ByteWriter(Integer.BYTES + record.length);
        frame.writeInt(record.length);
        frame.write(record);
        return frame.toByteArray();
    }

    private void replay(Replay replay) {
        long witnessed = findWitness();
        byte[] bytes = DurableFiles.read(disk, path);
        ByteReader frames = new ByteReader(bytes);
        ByteReader checkpoint = nextRecord(frames).orElseThrow(() -> damaged("its checkpoint is unreadable"));
        lastIndex = checkpoint.readVarLong();
        replay.checkpoint(checkpoint);
        checkpointBytes = (long) bytes.length - frames.remaining();
        length = checkpointBytes;
        for (Optional<ByteReader> next = nextRecord(frames); next.isPresent(); next = nextRecord(frames)) {
            if (next.get().readVarLong() != lastIndex + 1) {
                break;
            }
            replay.record(next.get());
            lastIndex++;
            length = (long) bytes.length - frames.remaining();
        }
        if (lastIndex < witnessed) {
            throw damaged(
                    "record %d is unreadable, but those up to %d were written".formatted(lastIndex + 1, witnessed));
        }
    }

    /** Returns nothing at the end, and for a record that is torn or spoiled. */
    private Optional<ByteReader> nextRecord(ByteReader frames) {
        int size = frames.remaining() < Integer.BYTES ? -1 : frames.readInt();
        if (size < 0 || size > frames.remaining()) {
            return Optional.empty();
        }
        int start = frames.skip(size);
        byte[] record = Arrays.copyOfRange(frames.array(), start, start + size);
        return Envelope.isIntact(record) ? Optional.of(RECORD.open(record, path)) : Optional.empty();
    }

    private long findWitness() {
        long witnessed = -1;
        for (String name : disk.list(directory)) {
            long index = name.matches(WITNESS_PREFIX + "[0-9]{1,18}")
                    ? Long.parseLong(name.substring(WITNESS_PREFIX.length()))
                    : -1;
            if (index > witnessed) {
                witnessed = index;
                witness = directory.resolve(name);
            }
        }
        return witnessed;
    }

    private PandoException damaged(String problem) {
        return new PandoException(ErrorCode.CORRUPTED_DATA, "%s is damaged: %s".formatted(path, problem));
    }
}
