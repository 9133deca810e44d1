package dev.pando.replicated.internal.exchange;

import dev.pando.core.Address;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.Envelope;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.seam.Disk;
import dev.pando.core.internal.seam.Registration;
import dev.pando.core.internal.seam.Seams;
import dev.pando.core.internal.seam.Transport;
import dev.pando.core.internal.text.Quoting;
import dev.pando.mergetree.internal.state.WrittenPart;
import dev.pando.mergetree.internal.store.PartStore;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;

/**
 * Serves the parts of a node's replicas, and fetches those of others. A reply lists the number of files, and then each
 * file's name, size and bytes. Any thread may use it.
 */
public final class PartExchange implements AutoCloseable {
    private static final String ROUTE = "parts/fetch";
    private static final Envelope REQUEST = new Envelope("PFET", 1);
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(15);
    private static final int BUFFER_BYTES = 256 * 1024;

    private final Disk disk;
    private final Transport transport;
    private final Map<Source, PartStore> offered = new ConcurrentHashMap<>();
    private final Registration route;

    /** A replica of one incarnation of a table. */
    public record Source(Hash128 incarnation, String replica) {}

    public PartExchange(Seams seams) {
        this.disk = seams.disk();
        this.transport = seams.transport();
        this.route = transport.serve(ROUTE, this::send);
    }

    /** Lets peers fetch the parts of a replica of this node. */
    public Registration offer(Source source, PartStore store) {
        offered.put(source, store);
        return () -> offered.remove(source, store);
    }

    public boolean isOnThisNode(Source source) {
        return offered.containsKey(source);
    }

    /**
     * Copies a part's files into an empty directory, and syncs them. The caller verifies them.
     *
     * @param cancelled asked between buffers; once it is true the call fails with ABORTED
     */
    public void fetch(
            Source source, Optional<Address> address, WrittenPart part, Path directory, BooleanSupplier cancelled) {
        if (isOnThisNode(source)) {
            try (PartStore.Snapshot snapshot = storeOf(source).snapshot()) {
                Path original = heldDirectory(source, snapshot, part.id());
                disk.list(original).forEach(name -> disk.link(original.resolve(name), directory.resolve(name)));
            }
        } else {
            Address peer = address.orElseThrow(() -> new PandoException(
                    ErrorCode.ALL_CONNECTION_TRIES_FAILED, "Replica %s has no HTTP port".formatted(source.replica())));
            byte[] request = REQUEST.seal(out -> {
                source.incarnation().write(out);
                out.writeString(source.replica());
                part.id().write(out);
            });
            try (DataInputStream reply = new DataInputStream(transport.call(peer, ROUTE, request, LONGEST_SILENCE))) {
                receive(reply, part, directory, cancelled);
            } catch (IOException e) {
                throw new PandoException(
                        ErrorCode.NETWORK_ERROR, "The part from %s was cut short: %s".formatted(peer, e), e);
            }
        }
        disk.syncDirectory(directory);
    }

    @Override
    public void close() {
        route.close();
    }

    private void receive(DataInputStream reply, WrittenPart part, Path directory, BooleanSupplier cancelled)
            throws IOException {
        byte[] buffer = new byte[(int) Math.min(BUFFER_BYTES, part.bytesOnDisk())];
        long allowed = part.bytesOnDisk();
        for (int files = reply.readInt(); files > 0; files--) {
            String name = reply.readUTF();
            long size = reply.readLong();
            allowed -= size;
            if (!name.matches("[A-Za-z0-9_][A-Za-z0-9_.%-]*") || size < 0 || allowed < 0) {
                throw new PandoException(
                        ErrorCode.CORRUPTED_DATA,
                        "A part of %d bytes cannot have the file %s of %d"
                                .formatted(part.bytesOnDisk(), Quoting.string(name), size));
            }
            try (Disk.WritableFile file = disk.create(directory.resolve(name))) {
                for (long left = size; left > 0; left -= buffer.length) {
                    if (cancelled.getAsBoolean()) {
                        throw new PandoException(ErrorCode.ABORTED, "The fetch was cancelled");
                    }
                    int count = (int) Math.min(left, buffer.length);
                    reply.readFully(buffer, 0, count);
                    file.write(buffer, 0, count);
                }
                file.sync();
            }
        }
        // Reading the end lets the transport check it, and use the connection again.
        if (reply.read() >= 0) {
            throw new PandoException(ErrorCode.CORRUPTED_DATA, "The reply goes on after the part's last file");
        }
    }

    private void send(byte[] request, OutputStream stream) throws IOException {
        ByteReader in = REQUEST.open(request, "A request for a part");
        Source source = new Source(Hash128.read(in), in.readString());
        try (PartStore.Snapshot snapshot = storeOf(source).snapshot()) {
            Path directory = heldDirectory(source, snapshot, Hash128.read(in));
            List<String> names = disk.list(directory);
            DataOutputStream reply = new DataOutputStream(stream);
            reply.writeInt(names.size());
            for (String name : names) {
                reply.writeUTF(name);
                sendFile(directory.resolve(name), reply);
            }
        }
    }

    private void sendFile(Path path, DataOutputStream reply) throws IOException {
        try (Disk.ReadableFile file = disk.open(path)) {
            long size = file.size();
            reply.writeLong(size);
            byte[] buffer = new byte[(int) Math.min(BUFFER_BYTES, size)];
            for (long position = 0; position < size; position += buffer.length) {
                int count = (int) Math.min(size - position, buffer.length);
                file.read(position, buffer, 0, count);
                reply.write(buffer, 0, count);
            }
        }
    }

    private PartStore storeOf(Source source) {
        PartStore store = offered.get(source);
        if (store == null) {
            throw new PandoException(
                    ErrorCode.UNKNOWN_TABLE, "Replica %s is not open on its node".formatted(source.replica()));
        }
        return store;
    }

    private Path heldDirectory(Source source, PartStore.Snapshot snapshot, Hash128 id) {
        if (!snapshot.holds(id)) {
            throw new PandoException(
                    ErrorCode.NO_SUCH_DATA_PART, "Replica %s does not have the part".formatted(source.replica()));
        }
        return storeOf(source).directory(id);
    }
}
