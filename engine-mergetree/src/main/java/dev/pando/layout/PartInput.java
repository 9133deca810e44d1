package dev.pando.layout;

import java.nio.ByteBuffer;

/** The files that a layout wrote. Any thread may read them, and nothing needs closing. */
public interface PartInput {
    /** Returns a whole file, after verifying that it is the very one that was written. */
    byte[] readVerified(String name);

    /** Reads a stretch of a file. The caller verifies it, against a checksum from a {@link #readVerified} file. */
    void read(String name, long position, byte[] into, int length);

    long size(String name);

    /** Returns the file that {@link PartOutput#createChunks} wrote, with so many chunks. Nothing is read yet. */
    Chunks openChunks(String stem, int count);

    /** A file of chunks, which all threads share. */
    interface Chunks {
        ChunkSource newSource();
    }

    /** Reads and verifies chunks on one thread. */
    interface ChunkSource {
        /** Returns a chunk, which is valid until the next call. Short chunks before {@code expectedEnd} are fetched with it. */
        ByteBuffer read(int chunk, int expectedEnd);
    }

    /** Returns where a file is on the disk, for an error message. */
    String describe(String name);
}
