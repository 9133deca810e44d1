package dev.pando.query.internal.aggregate;

import dev.pando.core.column.Block;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.query.internal.function.kernel.Vectors;
import java.util.Arrays;
import java.util.function.BiConsumer;

/** States of a few doubles each, over one or two arguments that are read as doubles. */
final class DoubleStates extends GroupStates {
    private final Recipe recipe;
    private final double[] scratch;
    private double[] states = new double[0];

    /** Folds one row into the state that starts at {@code at}. With one argument, x and y are both that. */
    interface Adder {
        void add(double[] states, int at, double x, double y);
    }

    /** Folds another state into the one that starts at {@code at}. */
    interface Merger {
        void merge(double[] states, int at, double[] other);
    }

    /** @param width how many doubles a state has */
    record Recipe(int width, Adder adder, Merger merger) {
        /** Returns a recipe whose doubles are all sums. */
        static Recipe ofSums(int width, Adder adder) {
            return new Recipe(width, adder, (states, at, other) -> {
                for (int i = 0; i < width; i++) {
                    states[at + i] += other[i];
                }
            });
        }
    }

    private final BiConsumer<double[], ColumnBuilder> finisher;

    DoubleStates(Recipe recipe, BiConsumer<double[], ColumnBuilder> finisher) {
        this.recipe = recipe;
        this.finisher = finisher;
        this.scratch = new double[recipe.width()];
    }

    @Override
    void resize(int capacity) {
        states = Arrays.copyOf(states, Math.multiplyExact(capacity, scratch.length));
    }

    @Override
    void add(int[] groups, Block arguments) {
        double[] x = Vectors.toDoubles(arguments.column(0).flat());
        double[] y = arguments.columnCount() == 1
                ? x
                : Vectors.toDoubles(arguments.column(1).flat());
        for (int row = 0; row < arguments.rowCount(); row++) {
            recipe.adder().add(states, groups[row] * scratch.length, x[row], y[row]);
        }
    }

    private double[] copyOf(int group) {
        System.arraycopy(states, group * scratch.length, scratch, 0, scratch.length);
        return scratch;
    }

    @Override
    void write(int group, ByteWriter out) {
        for (double value : copyOf(group)) {
            out.writeLong(Double.doubleToLongBits(value));
        }
    }

    @Override
    void merge(int group, ByteReader in) {
        Arrays.setAll(scratch, i -> Double.longBitsToDouble(in.readLong()));
        recipe.merger().merge(states, group * scratch.length, scratch);
    }

    @Override
    void absorb(int group, GroupStates other, int otherGroup) {
        recipe.merger().merge(states, group * scratch.length, ((DoubleStates) other).copyOf(otherGroup));
    }

    @Override
    void appendResult(int group, ColumnBuilder results) {
        finisher.accept(copyOf(group), results);
    }

    @Override
    long variableBytes() {
        return (long) Double.BYTES * states.length;
    }
}
