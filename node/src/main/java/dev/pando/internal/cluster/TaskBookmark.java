package dev.pando.internal.cluster;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.Envelope;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.file.DurableFiles;
import dev.pando.core.internal.seam.Disk;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * How far this node has got in a log of tasks, as it is kept on disk. It is what keeps a task from running twice.
 *
 * @param begun the number of the last task that was begun; past {@code ended} only while it runs, or if it was cut short
 * @param latest when the latest of the tasks that have ended was given
 * @param unrecorded the results that the log may not have
 */
record TaskBookmark(Hash128 incarnation, long begun, long ended, Instant latest, Map<Hash128, HostResult> unrecorded) {
    private static final Logger LOG = LoggerFactory.getLogger(TaskBookmark.class);
    private static final Envelope FORMAT = new Envelope("PBMK", 1);

    /** Returns a log's bookmark, which is at its start if the file is missing, damaged or another log's. */
    static TaskBookmark read(Disk disk, Path path, Hash128 incarnation) {
        TaskBookmark start = new TaskBookmark(incarnation, 0, 0, Instant.EPOCH, Map.of());
        if (!disk.exists(path)) {
            return start;
        }
        byte[] bytes = DurableFiles.read(disk, path);
        if (!Envelope.isIntact(bytes)) {
            LOG.error("{} is damaged; an ON CLUSTER statement whose result is not in ZooKeeper runs again", path);
            return start;
        }
        ByteReader in = FORMAT.open(bytes, path);
        return Hash128.read(in).equals(incarnation)
                ? new TaskBookmark(
                        incarnation,
                        in.readVarLong(),
                        in.readVarLong(),
                        in.readInstant(),
                        in.readMap(() -> Hash128.read(in), () -> HostResult.read(in)))
                : start;
    }

    /** Returns false if the disk is full, which must not hold up the statements that would free it. */
    boolean write(Disk disk, Path path) {
        try {
            DurableFiles.replace(disk, path, FORMAT.seal(out -> {
                incarnation.write(out);
                out.writeVarLong(begun);
                out.writeVarLong(ended);
                out.writeInstant(latest);
                out.writeMap(unrecorded, id -> id.write(out), result -> result.write(out));
            }));
            return true;
        } catch (PandoException e) {
            if (e.code() != ErrorCode.NOT_ENOUGH_SPACE) {
                throw e;
            }
            LOG.warn("There is no room for {}; a crash now could make an ON CLUSTER statement run twice", path);
            return false;
        }
    }
}
