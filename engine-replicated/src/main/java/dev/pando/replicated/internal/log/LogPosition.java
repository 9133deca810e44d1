package dev.pando.replicated.internal.log;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Hash128;

/** The last entry that a reader has. Its hash covers every entry before it, and the log's incarnation. */
public record LogPosition(long index, Hash128 hash) {
    public static LogPosition read(ByteReader in) {
        return new LogPosition(in.readVarLong(), Hash128.read(in));
    }

    public void write(ByteWriter out) {
        out.writeVarLong(index);
        hash.write(out);
    }
}
