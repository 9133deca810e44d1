package dev.pando.replicated.internal.exchange;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.seam.Disk;
import dev.pando.core.internal.seam.Registration;
import dev.pando.mergetree.internal.state.WrittenPart;
import dev.pando.mergetree.internal.store.PartStore;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * Answers requests for one replica's parts. For each part, a reply has the number of its files, or -1 if the replica
 * lacks it, and then each file's name, size and bytes. A replica on the same node is told the directory instead.
 */
public final class PartSender {
    static final int ABSENT = -1;
    static final int BUFFER_BYTES = 256 * 1024;

    private final Disk disk;
    private final PartStore store;
    private final Throttle throttle;
    private final Consumer<Hash128> onUnreadable;

    /** Parts that are written and not known here to be committed. Peers stage them, or may hear of the commit first. */
    private final Set<Hash128> uncommitted = ConcurrentHashMap.newKeySet();

    private volatile boolean isStopped;

    public PartSender(Disk disk, PartStore store, Throttle throttle, Consumer<Hash128> onUnreadable) {
        this.disk = disk;
        this.store = store;
        this.throttle = throttle;
        this.onUnreadable = onUnreadable;
    }

    public void setStopped(boolean stopped) {
        isStopped = stopped;
    }

    public Registration offerUncommitted(List<WrittenPart> parts) {
        List<Hash128> ids = parts.stream().map(WrittenPart::id).toList();
        uncommitted.addAll(ids);
        return () -> ids.forEach(uncommitted::remove);
    }

    public void send(ByteReader request, OutputStream stream) throws IOException {
        if (isStopped) {
            throw new PandoException(ErrorCode.ALL_CONNECTION_TRIES_FAILED, "The replica's sends are stopped");
        }
        boolean isOnSameNode = request.readBoolean();
        DataOutputStream reply = new DataOutputStream(stream);
        List<Hash128> ids = request.readList(() -> Hash128.read(request));
        // Before the snapshot, so that a part which is being committed is in one or the other.
        List<Hash128> offered = ids.stream().filter(uncommitted::contains).toList();
        try (PartStore.Snapshot snapshot = store.snapshot()) {
            for (Hash128 id : ids) {
                Path directory = store.directory(id);
                if (!snapshot.holds(id) && !offered.contains(id)) {
                    reply.writeInt(ABSENT);
                    continue;
                }
                List<String> names = disk.list(directory);
                if (names.isEmpty()) {
                    onUnreadable.accept(id);
                }
                reply.writeInt(names.size());
                for (String name : names) {
                    reply.writeUTF(name);
                    if (isOnSameNode) {
                        reply.writeUTF(directory.toString());
                    } else {
                        sendFile(directory.resolve(name), reply);
                    }
                }
            }
        }
    }

    private void sendFile(Path path, DataOutputStream reply) throws IOException {
        try (Disk.ReadableFile file = disk.open(path)) {
            long size = file.size();
            reply.writeLong(size);
            byte[] buffer = new byte[(int) Math.min(BUFFER_BYTES, size)];
            for (long position = 0; position < size; ) {
                int wanted = (int) Math.min(size - position, buffer.length);
                int count = throttle.admit(wanted);
                file.read(position, buffer, 0, count);
                reply.write(buffer, 0, count);
                if (count < wanted) {
                    reply.flush();
                }
                position += count;
            }
        }
    }
}
