package dev.pando.replicated.internal.exchange;

import dev.pando.core.Address;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.seam.Disk;
import dev.pando.core.internal.text.Quoting;
import dev.pando.mergetree.internal.data.PartOperations;
import dev.pando.mergetree.internal.state.WrittenPart;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Fetches parts from other replicas, as {@link PartSender} sends them. Any thread may use it. */
public record PartReceiver(Peers peers, Disk disk, PartOperations operations, Throttle throttle) {
    private static final Logger LOG = LoggerFactory.getLogger(PartReceiver.class);
    private static final Pattern FILE_NAME = Pattern.compile("[A-Za-z0-9_][A-Za-z0-9_.%-]*");
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(15);

    /**
     * Copies parts to directories that do not exist yet, syncs them and verifies them.
     *
     * @param checkpoint called between buffers, to throw if the fetch is to stop
     * @return those that have arrived whole; the directories of the others may hold anything
     */
    public List<WrittenPart> fetch(
            Peers.Source source,
            Optional<Address> address,
            List<WrittenPart> parts,
            Function<WrittenPart, Path> directories,
            Runnable checkpoint) {
        boolean isOnThisNode = peers.isOnThisNode(source);
        List<WrittenPart> received = peers.ask(
                source,
                address,
                Peers.Question.FETCH,
                out -> {
                    out.writeBoolean(isOnThisNode);
                    out.writeList(parts, part -> part.id().write(out));
                },
                LONGEST_SILENCE,
                reply -> {
                    List<WrittenPart> present = new ArrayList<>();
                    for (WrittenPart part : parts) {
                        if (receive(reply, part, directories.apply(part), isOnThisNode, checkpoint)) {
                            present.add(part);
                        }
                    }
                    return present;
                });
        return received.stream()
                .filter(part -> isIntact(part, directories.apply(part), source, address))
                .toList();
    }

    private boolean receive(
            DataInputStream reply, WrittenPart part, Path directory, boolean isOnThisNode, Runnable checkpoint)
            throws IOException {
        int files = reply.readInt();
        if (files == PartSender.ABSENT) {
            return false;
        }
        disk.createDirectory(directory);
        long allowed = part.bytesOnDisk();
        for (int i = 0; i < files; i++) {
            String name = reply.readUTF();
            if (!FILE_NAME.matcher(name).matches()) {
                throw new PandoException(
                        ErrorCode.CORRUPTED_DATA, "A part cannot have the file " + Quoting.string(name));
            }
            if (isOnThisNode) {
                disk.link(directory.resolve(reply.readUTF()).resolve(name), directory.resolve(name));
                continue;
            }
            long size = reply.readLong();
            allowed -= size;
            if (size < 0 || allowed < 0) {
                // More than the log says, so the sender's copy is damaged. It is passed over and fails the check.
                reply.skipNBytes(size);
            } else {
                copy(reply, size, directory.resolve(name), checkpoint);
            }
        }
        disk.syncDirectory(directory);
        return true;
    }

    private void copy(DataInputStream reply, long size, Path path, Runnable checkpoint) throws IOException {
        byte[] buffer = new byte[(int) Math.min(PartSender.BUFFER_BYTES, size)];
        try (Disk.WritableFile file = disk.create(path)) {
            for (long left = size; left > 0; ) {
                checkpoint.run();
                int count = throttle.admit((int) Math.min(left, buffer.length));
                reply.readFully(buffer, 0, count);
                file.write(buffer, 0, count);
                left -= count;
            }
            file.sync();
        }
    }

    private boolean isIntact(WrittenPart part, Path directory, Peers.Source source, Optional<Address> address) {
        try {
            operations.verify(part, directory);
            return true;
        } catch (PandoException damage) {
            LOG.warn("Replica {} sent a damaged part: {}", source.replica(), damage.reason());
            // It may never read the part itself, and until it knows, the log counts it as a holder.
            return peers.ask(source, address, Peers.Question.CHECK, part.id()::write, LONGEST_SILENCE, reply -> false);
        }
    }
}
