package dev.pando.mergetree.internal.part;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Hash128;

/** What a part's metadata says about one of its files. */
record FileEntry(String name, long size, Hash128 hash, boolean isEmbedded) {
    /** The longest file that is kept inside the part file. */
    static final int MOST_EMBEDDED_BYTES = 128 * 1024;

    static FileEntry read(ByteReader in) {
        return new FileEntry(in.readString(), in.readVarLong(), Hash128.read(in), in.readBoolean());
    }

    void write(ByteWriter out) {
        out.writeString(name);
        out.writeVarLong(size);
        hash.write(out);
        out.writeBoolean(isEmbedded);
    }
}
