package dev.pando.query.internal.aggregate.sketch;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;

/** A summary of values that can be merged. Equal input in equal order gives an equal summary. */
public interface Sketch<S> {
    /** Takes numbers, hashes or the bits of doubles, from {@code from} up to, and without, {@code to}. */
    void add(long[] values, int from, int to);

    void merge(S other);

    void write(ByteWriter out);

    /** Fills an empty sketch with what {@link #write} wrote. */
    void read(ByteReader in);

    long bytes();
}
