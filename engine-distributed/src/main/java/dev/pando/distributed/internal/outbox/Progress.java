package dev.pando.distributed.internal.outbox;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.Envelope;
import dev.pando.core.internal.file.DurableFiles;
import dev.pando.core.internal.seam.Disk;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * How far each queue has got. It is written before delivered files are deleted, so a file that is missing beyond it
 * was lost. No delivery depends on it: without it, files are sent again and receivers ignore them.
 *
 * @param trustedAfter up to this sequence a missing file may have been delivered, since an earlier record was lost
 */
record Progress(long trustedAfter, Map<Destination, Backlog> backlogs) {
    private static final Logger LOG = LoggerFactory.getLogger(Progress.class);
    private static final Envelope FORMAT = new Envelope("PPRG", 1);

    static Optional<Progress> read(Disk disk, Path path) {
        if (!disk.exists(path)) {
            return Optional.empty();
        }
        byte[] bytes = DurableFiles.read(disk, path);
        if (!Envelope.isIntact(bytes)) {
            LOG.warn("{} is damaged; every file of the outbox is offered again", path);
            return Optional.empty();
        }
        ByteReader in = FORMAT.open(bytes, path);
        long trustedAfter = in.readVarLong();
        Map<Destination, Backlog> backlogs = new LinkedHashMap<>();
        Destination.readAll(in)
                .forEach(destination -> backlogs.put(destination, new Backlog(Position.read(in), Position.read(in))));
        return Optional.of(new Progress(trustedAfter, backlogs));
    }

    void write(Disk disk, Path path) {
        DurableFiles.replace(disk, path, FORMAT.seal(out -> {
            out.writeVarLong(trustedAfter);
            Destination.writeAll(out, List.copyOf(backlogs.keySet()));
            backlogs.values().forEach(backlog -> {
                backlog.done().write(out);
                backlog.last().write(out);
            });
        }));
    }
}
