package dev.pando.query.internal.aggregate;

import dev.pando.core.column.Block;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps a summary of bounded size for each group that has seen a row. */
final class SketchStates<S extends SketchStates.Sketch<S>> extends GroupStates {
    /** Version 1 of uniq and quantile held every value. */
    private static final int VERSION = 2;

    private final Supplier<S> newSketch;
    private final Function<Block, long[]> input;
    private final BiConsumer<S, ColumnBuilder> finisher;
    private final List<@Nullable S> sketches = new ArrayList<>();
    private long bytes;

    /** A summary of values that can be merged. Equal input in equal order gives an equal summary. */
    interface Sketch<S> {
        /** Takes a hash, or the bits of a double. */
        void add(long value);

        void merge(S other);

        void write(ByteWriter out);

        /** Fills an empty sketch with what {@link #write} wrote. */
        void read(ByteReader in);

        long bytes();
    }

    SketchStates(Supplier<S> newSketch, Function<Block, long[]> input, BiConsumer<S, ColumnBuilder> finisher) {
        this.newSketch = newSketch;
        this.input = input;
        this.finisher = finisher;
    }

    private S sketch(int group) {
        S sketch = sketches.get(group);
        if (sketch == null) {
            sketch = newSketch.get();
            sketches.set(group, sketch);
            bytes += sketch.bytes();
        }
        return sketch;
    }

    @Override
    void resize(int capacity) {
        sketches.addAll(Collections.nCopies(capacity - sketches.size(), null));
    }

    @Override
    void add(int[] groups, Block arguments) {
        long[] values = input.apply(arguments);
        for (int row = 0; row < arguments.rowCount(); row++) {
            S sketch = sketch(groups[row]);
            bytes -= sketch.bytes();
            sketch.add(values[row]);
            bytes += sketch.bytes();
        }
    }

    @Override
    void addAll(int group, Block arguments) {
        long[] values = input.apply(arguments);
        S sketch = sketch(group);
        bytes -= sketch.bytes();
        for (int row = 0; row < arguments.rowCount(); row++) {
            sketch.add(values[row]);
        }
        bytes += sketch.bytes();
    }

    @Override
    void write(int group, ByteWriter out) {
        sketch(group).write(out);
    }

    @Override
    void merge(int group, ByteReader in) {
        S read = newSketch.get();
        read.read(in);
        merge(group, read);
    }

    @Override
    @SuppressWarnings("unchecked") // The other states are of the same function.
    void absorb(int group, GroupStates other, int otherGroup) {
        merge(group, ((SketchStates<S>) other).sketch(otherGroup));
    }

    private void merge(int group, S other) {
        S sketch = sketches.get(group);
        if (sketch == null) {
            sketches.set(group, other);
            bytes += other.bytes();
        } else {
            bytes -= sketch.bytes();
            sketch.merge(other);
            bytes += sketch.bytes();
        }
    }

    @Override
    void appendResult(int group, ColumnBuilder results) {
        finisher.accept(sketch(group), results);
    }

    @Override
    long variableBytes() {
        return bytes;
    }

    @Override
    int version() {
        return VERSION;
    }
}
