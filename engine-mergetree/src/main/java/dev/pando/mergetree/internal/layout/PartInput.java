package dev.pando.mergetree.internal.layout;

/** The files that a layout wrote. Any thread may read them, and nothing needs closing. */
public interface PartInput {
    /** Returns a whole file, after verifying that it is the very one that was written. */
    byte[] readVerified(String name);

    /** Reads a stretch of a file. The caller verifies it, against a checksum from a {@link #readVerified} file. */
    void read(String name, long position, byte[] into, int length);

    /** Returns where a file is on the disk, for an error message. */
    String describe(String name);
}
