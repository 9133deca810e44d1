package dev.pando.replicated.internal.state;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;

/**
 * One run of a replica.
 *
 * @param epoch drawn at random each time the replica starts; once a later start is in the log, this run's items are void
 */
public record Author(String replica, long epoch) {
    static Author read(ByteReader in) {
        return new Author(in.readString(), in.readLong());
    }

    void write(ByteWriter out) {
        out.writeString(replica);
        out.writeLong(epoch);
    }
}
