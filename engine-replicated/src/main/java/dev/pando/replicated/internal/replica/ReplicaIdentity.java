package dev.pando.replicated.internal.replica;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.replicated.internal.exchange.PartExchange;

/**
 * Which replica of which log a directory is.
 *
 * @param instance drawn at random when the directory is created
 */
record ReplicaIdentity(String path, String name, Hash128 incarnation, Hash128 instance) {
    static ReplicaIdentity read(ByteReader in) {
        return new ReplicaIdentity(in.readString(), in.readString(), Hash128.read(in), Hash128.read(in));
    }

    void write(ByteWriter out) {
        out.writeString(path);
        out.writeString(name);
        incarnation.write(out);
        instance.write(out);
    }

    PartExchange.Source source(String replica) {
        return new PartExchange.Source(incarnation, replica);
    }
}
