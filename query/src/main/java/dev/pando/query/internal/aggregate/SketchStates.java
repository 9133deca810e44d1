package dev.pando.query.internal.aggregate;

import dev.pando.core.column.Block;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.query.internal.aggregate.sketch.Sketch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps a summary for each group that has seen a row. */
final class SketchStates<S extends Sketch<S>> extends GroupStates {
    /** With this many rows to a group, sorting a block by group costs less than a call for each row. */
    private static final int LEAST_ROWS_PER_GROUP_TO_SORT = 8;

    private final Supplier<S> newSketch;
    private final Function<Block, long[]> input;
    private final BiConsumer<S, ColumnBuilder> finisher;
    private final List<@Nullable S> sketches = new ArrayList<>();
    private long bytes;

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
        int rows = arguments.rowCount();
        if (sketches.size() > rows / LEAST_ROWS_PER_GROUP_TO_SORT) {
            for (int row = 0; row < rows; row++) {
                add(groups[row], values, row, row + 1);
            }
            return;
        }
        int[] ends = new int[sketches.size() + 1];
        long[] sorted = sortByGroup(groups, values, rows, ends);
        for (int group = 0, start = 0; start < rows; start = ends[group++]) {
            add(group, sorted, start, ends[group]);
        }
    }

    /** Keeps the order within each group, and writes where each ends. */
    private static long[] sortByGroup(int[] groups, long[] values, int rows, int[] ends) {
        for (int row = 0; row < rows; row++) {
            ends[groups[row] + 1]++;
        }
        for (int group = 1; group < ends.length; group++) {
            ends[group] += ends[group - 1];
        }
        long[] sorted = new long[rows];
        for (int row = 0; row < rows; row++) {
            sorted[ends[groups[row]]++] = values[row];
        }
        return sorted;
    }

    @Override
    void addAll(int group, Block arguments) {
        add(group, input.apply(arguments), 0, arguments.rowCount());
    }

    private void add(int group, long[] values, int from, int to) {
        if (from < to) {
            S sketch = sketch(group);
            bytes -= sketch.bytes();
            sketch.add(values, from, to);
            bytes += sketch.bytes();
        }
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
}
