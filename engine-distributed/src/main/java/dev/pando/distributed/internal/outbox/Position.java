package dev.pando.distributed.internal.outbox;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;

/**
 * A delivery's place in its queue. The totals include it, so a backlog is the difference of two positions, and a
 * missing file shows as a jump.
 *
 * @param file the name of the file that holds it
 */
record Position(long file, long sequence, long deliveries, long bytes) {
    static final Position START = new Position(0, 0, 0, 0);

    Position next(long nextFile, long nextSequence, int length) {
        return new Position(nextFile, nextSequence, deliveries + 1, bytes + length);
    }

    /** Returns the place of a queue that has everything before this delivery behind it. */
    Position before(int length) {
        return new Position(file, sequence - 1, deliveries - 1, bytes - length);
    }

    static Position read(ByteReader in) {
        return new Position(in.readVarLong(), in.readVarLong(), in.readVarLong(), in.readVarLong());
    }

    void write(ByteWriter out) {
        out.writeVarLong(file);
        out.writeVarLong(sequence);
        out.writeVarLong(deliveries);
        out.writeVarLong(bytes);
    }
}
