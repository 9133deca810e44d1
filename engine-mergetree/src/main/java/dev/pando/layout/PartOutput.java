package dev.pando.layout;

/** Where a layout writes. Pando buffers, hashes, syncs and closes the files. A name has letters, digits, dots, % and _. */
public interface PartOutput {
    /** Starts a file. If it stays short it is kept inside the part's one file, which saves a sync. */
    Sink create(String name);

    /** Starts a file that is always one of its own in the part's folder, for another program to find. */
    Sink createVisible(String name);

    /**
     * Starts a file in which each write is a chunk, with a checksum, that {@link PartInput#openChunks} can read alone. It takes the
     * names {@code stem.data} and {@code stem.marks}.
     */
    Sink createChunks(String stem);

    /** One file, written by one thread at a time. */
    interface Sink {
        void write(byte[] bytes, int offset, int length);

        default void write(byte[] bytes) {
            write(bytes, 0, bytes.length);
        }
    }
}
