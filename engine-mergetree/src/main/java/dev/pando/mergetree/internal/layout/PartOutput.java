package dev.pando.mergetree.internal.layout;

/** Where a layout writes. Whoever provides it buffers, hashes, syncs and closes the files. */
public interface PartOutput {
    /** Starts a file, whose name is made of lower-case letters, digits, dots and underscores. */
    Sink create(String name);

    /** One file, written by one thread at a time. */
    interface Sink {
        void write(byte[] bytes, int offset, int length);
    }
}
