package dev.pando.distributed.internal.outbox;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Envelope;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.seam.Disk;
import dev.pando.distributed.internal.wire.InsertHeader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The directory of one file of the outbox. A file holds the rows of inserts that were synced together, then this in an
 * envelope, then the envelope's length in 4 bytes.
 *
 * @param first the sequence of the first insert, and the file's name
 */
record OutboxFile(long first, Hash128 outboxId, List<Entry> entries) {
    private static final Envelope FORMAT = new Envelope("POUT", 1);

    /** One inserted block. */
    record Entry(InsertHeader header, Optional<Hash128> identity, List<Section> sections) {}

    /** One shard's rows, which follow those of the section before, and their place in each queue that gets them. */
    record Section(int length, int checksum, Map<Destination, Position> positions) {}

    /** What one destination gets of one insert. */
    record Delivery(OutboxFile file, Entry entry, Section section, long offset, Position position) {}

    long lastSequence() {
        return first + entries.size() - 1;
    }

    /** Returns each destination's last delivery. */
    Map<Destination, Position> lastPositions() {
        Map<Destination, Position> last = new LinkedHashMap<>();
        entries.forEach(entry -> entry.sections.forEach(section -> last.putAll(section.positions)));
        return last;
    }

    List<Delivery> deliveriesFor(Destination destination) {
        List<Delivery> deliveries = new ArrayList<>();
        long offset = 0;
        for (Entry entry : entries) {
            for (Section section : entry.sections) {
                Position position = section.positions.get(destination);
                if (position != null) {
                    deliveries.add(new Delivery(this, entry, section, offset, position));
                }
                offset += section.length;
            }
        }
        return deliveries;
    }

    /** Returns the bytes that follow the rows. */
    byte[] encode() {
        List<Destination> destinations = List.copyOf(lastPositions().keySet());
        byte[] directory = FORMAT.seal(out -> {
            out.writeVarLong(first);
            outboxId.write(out);
            Destination.writeAll(out, destinations);
            out.writeList(entries, entry -> {
                entry.header.write(out);
                out.writeOptional(entry.identity, identity -> identity.write(out));
                out.writeList(entry.sections, section -> {
                    out.writeVarLong(section.length);
                    out.writeInt(section.checksum);
                    out.writeMap(
                            section.positions,
                            destination -> out.writeVarLong(destinations.indexOf(destination)),
                            position -> position.write(out));
                });
            });
        });
        ByteWriter end = new ByteWriter(directory.length + Integer.BYTES);
        end.write(directory);
        end.writeInt(directory.length);
        return end.array();
    }

    static OutboxFile read(Disk disk, Path path) {
        try (Disk.ReadableFile file = disk.open(path)) {
            long end = file.size() - Integer.BYTES;
            int length = new ByteReader(read(file, end, Integer.BYTES, path)).readInt();
            ByteReader in = FORMAT.open(read(file, end - length, length, path), path);
            long first = in.readVarLong();
            Hash128 outboxId = Hash128.read(in);
            List<Destination> destinations = Destination.readAll(in);
            Supplier<Section> section = () -> new Section(
                    in.readVarInt(),
                    in.readInt(),
                    in.readMap(() -> destinations.get(in.readVarInt()), () -> Position.read(in)));
            return new OutboxFile(
                    first,
                    outboxId,
                    in.readList(() -> new Entry(
                            InsertHeader.read(in), in.readOptional(() -> Hash128.read(in)), in.readList(section))));
        }
    }

    static byte[] readRows(Disk disk, Path path, Delivery delivery) {
        try (Disk.ReadableFile file = disk.open(path)) {
            byte[] rows = read(file, delivery.offset, delivery.section.length, path);
            if (Envelope.checksum(rows, 0, rows.length) != delivery.section.checksum) {
                throw new PandoException(ErrorCode.CHECKSUM_DOESNT_MATCH, "Rows in %s are damaged".formatted(path));
            }
            return rows;
        }
    }

    /** Returns whether an error of reading says that the file is spoiled or gone, so that trying again is no use. */
    static boolean isDamage(PandoException error) {
        return error.code() == ErrorCode.CORRUPTED_DATA
                || error.code() == ErrorCode.CHECKSUM_DOESNT_MATCH
                || error.code() == ErrorCode.FILE_DOESNT_EXIST;
    }

    private static byte[] read(Disk.ReadableFile file, long position, int length, Path path) {
        if (length < 0 || position < 0 || position + length > file.size()) {
            throw new PandoException(ErrorCode.CORRUPTED_DATA, path + " is cut short");
        }
        byte[] bytes = new byte[length];
        file.read(position, bytes, 0, length);
        return bytes;
    }
}
