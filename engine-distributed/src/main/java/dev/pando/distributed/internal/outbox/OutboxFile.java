package dev.pando.distributed.internal.outbox;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Envelope;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.seam.Disk;
import dev.pando.core.internal.storage.Insert;
import dev.pando.distributed.internal.wire.InsertHeader;
import java.nio.file.Path;
import java.util.List;

/**
 * One inserted block on disk: the length of a directory in 4 bytes, the directory in an envelope, then each shard's rows.
 *
 * @param outboxId with a destination, it names the queue whose sequence the receiver remembers
 */
record OutboxFile(Hash128 outboxId, InsertHeader header, List<Section> sections, int directoryBytes) {
    private static final Envelope FORMAT = new Envelope("POUT", 1);

    /** One shard's rows, which follow those of the section before. */
    record Section(List<Destination> destinations, int length, int checksum) {}

    static void write(Disk disk, Path path, Hash128 outboxId, InsertHeader header, List<Outbox.ShardRows> shards) {
        byte[] directory = FORMAT.seal(out -> {
            outboxId.write(out);
            header.write(out);
            out.writeList(shards, shard -> {
                out.writeList(shard.destinations(), destination -> destination.write(out));
                out.writeVarLong(shard.encoded().length);
                out.writeInt(Envelope.checksum(shard.encoded(), 0, shard.encoded().length));
            });
        });
        ByteWriter start = new ByteWriter();
        start.writeInt(directory.length);
        start.write(directory);
        try (Disk.WritableFile file = disk.create(path)) {
            file.write(start.array(), 0, start.size());
            shards.forEach(shard -> file.write(shard.encoded(), 0, shard.encoded().length));
            file.sync();
        }
    }

    static OutboxFile read(Disk disk, Path path) {
        try (Disk.ReadableFile file = disk.open(path)) {
            int length = new ByteReader(read(file, 0, Integer.BYTES, path)).readInt();
            ByteReader in = FORMAT.open(read(file, Integer.BYTES, length, path), path);
            return new OutboxFile(
                    Hash128.read(in),
                    InsertHeader.read(in),
                    in.readList(
                            () -> new Section(in.readList(() -> Destination.read(in)), in.readVarInt(), in.readInt())),
                    Integer.BYTES + length);
        }
    }

    List<Destination> destinations() {
        return sections.stream()
                .flatMap(section -> section.destinations().stream())
                .toList();
    }

    Insert.Delivery delivery(Destination destination, long sequence) {
        ByteWriter queue = new ByteWriter();
        outboxId.write(queue);
        destination.write(queue);
        return new Insert.Delivery(Hash128.of(queue.toByteArray()), sequence);
    }

    byte[] readRows(Disk disk, Path path, Destination destination) {
        long position = directoryBytes;
        for (Section section : sections) {
            if (section.destinations().contains(destination)) {
                try (Disk.ReadableFile file = disk.open(path)) {
                    byte[] rows = read(file, position, section.length(), path);
                    if (Envelope.checksum(rows, 0, rows.length) != section.checksum()) {
                        throw new PandoException(
                                ErrorCode.CHECKSUM_DOESNT_MATCH,
                                "The rows for %s in %s are damaged".formatted(destination, path));
                    }
                    return rows;
                }
            }
            position += section.length();
        }
        throw new IllegalArgumentException(path + " has no rows for " + destination);
    }

    private static byte[] read(Disk.ReadableFile file, long position, int length, Path path) {
        if (length < 0 || position + length > file.size()) {
            throw new PandoException(ErrorCode.CORRUPTED_DATA, path + " is cut short");
        }
        byte[] bytes = new byte[length];
        file.read(position, bytes, 0, length);
        return bytes;
    }
}
