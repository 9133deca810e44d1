package dev.pando.distributed.internal.outbox;

import dev.pando.core.Address;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.Envelope;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.file.DurableFiles;
import dev.pando.core.internal.seam.Disk;
import java.nio.file.Path;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The replica that gets a shard's deliveries, as it is written down.
 *
 * @param since the first delivery that was sent to it; earlier ones have reached another
 */
record ChosenReplica(Address replica, Optional<Hash128> sharedLog, long since) {
    private static final Logger LOG = LoggerFactory.getLogger(ChosenReplica.class);
    private static final Envelope FORMAT = new Envelope("PPIN", 1);

    /** Takes a damaged file for none, or else no delivery to the shard could ever be made again. */
    static Optional<ChosenReplica> read(Disk disk, Path path) {
        if (!disk.exists(path)) {
            return Optional.empty();
        }
        byte[] bytes = DurableFiles.read(disk, path);
        if (!Envelope.isIntact(bytes)) {
            LOG.error("{} is damaged; replicas that share no log may each get a delivery that was in doubt", path);
            return Optional.empty();
        }
        ByteReader in = FORMAT.open(bytes, path);
        return Optional.of(new ChosenReplica(
                Address.parse(in.readString()), in.readOptional(() -> Hash128.read(in)), in.readVarLong()));
    }

    void write(Disk disk, Path path) {
        DurableFiles.replace(disk, path, FORMAT.seal(out -> {
            out.writeString(replica.toString());
            out.writeOptional(sharedLog, known -> known.write(out));
            out.writeVarLong(since);
        }));
    }
}
